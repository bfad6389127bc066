#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include <fmt/core.h>

namespace fogbow {

/// Input that cannot be used. The message names the place and the cause, in a user's words.
class InputError : public std::runtime_error {
public:
    template <class... Args>
    explicit InputError(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Runs `action`, and puts `place` in front of any InputError that it throws.
template <class Action>
decltype(auto) at_place(std::string_view place, Action&& action) {
    try {
        return std::forward<Action>(action)();
    } catch (const InputError& error) {
        throw InputError("{}: {}", place, error.what());
    }
}

}  // namespace fogbow
