#include "bindings/long_call.hpp"

#include <csignal>

#include "fogbow/base/deadline.hpp"

namespace fogbow::python {
namespace {

int calls_running = 0;
bool handler_is_ours = false;
struct sigaction pythons_action{};

bool is_main_thread() {
    const nb::object ident = nb::module_::import_("threading").attr("main_thread")().attr("ident");
    return nb::cast<unsigned long>(ident) == PyThread_get_thread_ident();
}

}  // namespace

// Only the main thread's calls listen, as only that thread gets a KeyboardInterrupt in Python.
Interruptible::Interruptible() {
    if (!handler_is_ours && is_main_thread()) {
        sigaction(SIGINT, nullptr, &pythons_action);
        catches_signal_ = handler_is_ours =
            pythons_action.sa_handler != SIG_IGN && pythons_action.sa_handler != SIG_DFL;
    }
    if (catches_signal_) {
        struct sigaction action{};
        action.sa_handler = [](int signal) {
            stop_requested = true;
            PyErr_SetInterruptEx(signal);
        };
        sigaction(SIGINT, &action, nullptr);
    }
    ++calls_running;
}

Interruptible::~Interruptible() {
    if (catches_signal_) {
        sigaction(SIGINT, &pythons_action, nullptr);
        handler_is_ours = false;
    }
    if (--calls_running == 0) stop_requested = false;
}

void Interruptible::check() {
    if (!stop_requested) return;
    if (PyErr_CheckSignals() == 0) PyErr_SetNone(PyExc_KeyboardInterrupt);
    throw nb::python_error();
}

}  // namespace fogbow::python
