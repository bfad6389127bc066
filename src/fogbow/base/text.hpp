#pragma once

#include <charconv>
#include <cstddef>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fogbow/base/error.hpp"

namespace fogbow {

/// The runs of text between white space, no-break spaces included. They point into `text`.
std::vector<std::string_view> split_words(std::string_view text);

/// A user's text made safe for a message: in quotes, cut short, with control bytes escaped.
std::string quote(std::string_view text);

/// 1234567 as "1,234,567".
std::string with_commas(std::size_t number);

/// The whole of `text` as a decimal number, if it is one that fits.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
    Number value{};
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || stop != text.data() + text.size()) return std::nullopt;
    return value;
}

/// Like `parse_number`, but throws InputError unless it is a number in that range.
template <class Number>
Number parse_in_range(std::string_view text, Number least, Number most) {
    const std::optional<Number> value = parse_number<Number>(text);
    if (value && *value >= least && *value <= most) return *value;
    throw InputError("{} is not a {}number from {} to {}", quote(text),
                     std::is_integral_v<Number> ? "whole " : "", least, most);
}

/// The index of `text` among the choices. Throws InputError, which lists them.
std::size_t parse_choice(std::string_view text, const std::vector<std::string_view>& choices);

enum class LineRead { Ok, TooLong, End };

/// Reads up to the next line feed. A line of more than `limit` bytes is skipped, never held whole.
LineRead read_line(std::istream& input, std::string& line, std::size_t limit);

}  // namespace fogbow
