#pragma once

#include <type_traits>

#include "bindings/bindings.hpp"

namespace fogbow::python {

/// While it lasts, Ctrl-C requests a stop of the library's work. That request is for the whole process, so it
/// stands until the calls on all threads have ended. The GIL must be held to make, check and end it.
class Interruptible {
public:
    Interruptible();
    Interruptible(const Interruptible&) = delete;
    Interruptible& operator=(const Interruptible&) = delete;
    ~Interruptible();

    /// Raises KeyboardInterrupt, or what Python's own handler raises, if the work may have been cut short.
    static void check();

private:
    bool catches_signal_ = false;
};

/// Runs `work` without the GIL. Work that Ctrl-C cut short gives no result.
template <class Work>
auto long_call(const Work& work) {
    const Interruptible interruptible;
    try {
        auto result = [&] {
            const nb::gil_scoped_release release;
            return work();
        }();
        Interruptible::check();
        return result;
    } catch (const InputError&) {
        Interruptible::check();
        throw;
    }
}

/// An object that works without the GIL, and so must refuse a second thread meanwhile.
class OneAtATime {
protected:
    void require_idle() const {
        if (is_busy_) throw std::runtime_error("this object is in the middle of another call");
    }

    template <class Work>
    auto alone(const Work& work) {
        require_idle();
        is_busy_ = true;
        const std::unique_ptr<bool, void (*)(bool*)> finally(&is_busy_, [](bool* flag) { *flag = false; });
        return long_call(work);
    }

private:
    bool is_busy_ = false;
};

}  // namespace fogbow::python
