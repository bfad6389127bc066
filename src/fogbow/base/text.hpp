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

/// The text between the separators, empty parts included.
std::vector<std::string_view> split_at(std::string_view text, char separator);

constexpr bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

constexpr char to_lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Of ASCII.
constexpr bool is_letter(char letter) {
    return to_lower(letter) >= 'a' && to_lower(letter) <= 'z';
}

bool equal_but_for_case(std::string_view a, std::string_view b);

/// Only the letters and digits, in lower case: "Fog-of-War" gives "fogofwar".
std::string letters_of(std::string_view text);

/// A user's text made safe for a message: in quotes, cut short, with control bytes escaped.
std::string quote(std::string_view text);

/// Valid UTF-8 with one plain space for each run of white space or control characters, and none at the ends.
std::string one_line(std::string_view text);

/// Whether a character shows as a space or as nothing, as the no-break space and the byte order mark do.
bool is_blank_character(char32_t character);

/// Text for an XML or HTML element or attribute.
std::string escape_markup(std::string_view text);

/// The words for `errno`.
std::string last_system_error();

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
