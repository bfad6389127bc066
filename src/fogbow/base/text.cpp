#include "fogbow/base/text.hpp"

#include <algorithm>
#include <system_error>

#include <utf8.h>

#include <fmt/core.h>

namespace fogbow {
namespace {

std::size_t leading_space_bytes(std::string_view text) {
    if (text.starts_with("\xC2\xA0")) return 2;
    return std::string_view(" \t\r\n\v\f").find(text.front()) != std::string_view::npos ? 1 : 0;
}

}  // namespace

std::vector<std::string_view> split_words(std::string_view text) {
    std::vector<std::string_view> words;
    std::size_t start = 0;
    for (std::size_t at = 0; at <= text.size();) {
        const std::size_t gap = at == text.size() ? 1 : leading_space_bytes(text.substr(at));
        if (gap == 0) {
            ++at;
            continue;
        }
        if (at > start) words.push_back(text.substr(start, at - start));
        at += gap;
        start = at;
    }
    return words;
}

std::vector<std::string_view> split_at(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
        end = text.find(separator, start);
        parts.push_back(text.substr(start, end - start));
    }
    return parts;
}

bool equal_but_for_case(std::string_view a, std::string_view b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](char x, char y) { return to_lower(x) == to_lower(y); });
}

std::string letters_of(std::string_view text) {
    std::string letters;
    for (const char letter : text) {
        if (is_letter(letter) || is_digit(letter)) letters += to_lower(letter);
    }
    return letters;
}

bool is_blank_character(char32_t character) {
    if (character < 0x2000) return character <= ' ' || (character >= 0x7F && character <= 0xA0);
    constexpr std::u32string_view others = U"\u2028\u2029\u202F\u205F\u2060\u3000\uFEFF\uFFFE\uFFFF";
    return character <= 0x200B || others.find(character) != std::u32string_view::npos;
}

std::string one_line(std::string_view text) {
    std::string repaired;
    if (!utf8::is_valid(text.begin(), text.end())) {
        // The spaces end any character that is cut short, which the library would throw for.
        const std::string padded = std::string(text) + "   ";
        utf8::replace_invalid(padded.begin(), padded.end(), std::back_inserter(repaired));
        text = repaired;
    }
    std::string line;
    line.reserve(text.size());
    for (const char* at = text.data(); at != text.data() + text.size();) {
        const char* const start = at;
        if (!is_blank_character(utf8::unchecked::next(at))) {
            line.append(start, at);
        } else if (!line.empty() && line.back() != ' ') {
            line += ' ';
        }
    }
    if (line.ends_with(' ')) line.pop_back();
    return line;
}

std::string escape_markup(std::string_view text) {
    std::string escaped;
    for (const char letter : one_line(text)) {
        const bool is_special = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
        escaped += is_special ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
    }
    return escaped;
}

std::string last_system_error() {
    return std::generic_category().message(errno);
}

std::string quote(std::string_view text) {
    constexpr std::size_t max_shown = 100;
    std::string shown = "'";
    for (const char letter : text.substr(0, max_shown)) {
        const auto byte = static_cast<unsigned char>(letter);
        shown += byte < 0x20 || byte >= 0x7F ? fmt::format("\\x{:02x}", byte) : std::string(1, letter);
    }
    return shown + (text.size() > max_shown ? "...'" : "'");
}

std::string with_commas(std::size_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, 1, ',');
    return digits;
}

std::size_t parse_choice(std::string_view text, const std::vector<std::string_view>& choices) {
    std::string list;
    for (std::size_t i = 0; i < choices.size(); ++i) {
        if (text == choices[i]) return i;
        list += fmt::format("{}{}", i == 0 ? "" : ", ", choices[i]);
    }
    throw InputError("{} is not one of: {}", quote(text), list);
}

LineRead read_line(std::istream& input, std::string& line, std::size_t limit) {
    line.clear();
    bool too_long = false;
    std::streambuf& source = *input.rdbuf();
    for (int byte = source.sbumpc(); byte != '\n'; byte = source.sbumpc()) {
        if (byte == std::char_traits<char>::eof()) {
            if (line.empty()) return LineRead::End;
            break;
        }
        too_long = too_long || line.size() == limit;
        if (!too_long) line.push_back(static_cast<char>(byte));
    }
    return too_long ? LineRead::TooLong : LineRead::Ok;
}

}  // namespace fogbow
