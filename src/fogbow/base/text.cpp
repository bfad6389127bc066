#include "fogbow/base/text.hpp"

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
