#include "fogbow/records/comment.hpp"

#include <algorithm>
#include <cmath>

#include "fogbow/base/text.hpp"

namespace fogbow {
namespace {

constexpr std::string_view clock_command = "[%clk ";
constexpr std::string_view truth_command = "[%truth ";
constexpr std::string_view value_command = "[%value ";

bool opens_command(std::string_view text) {
    constexpr std::array commands{clock_command, truth_command, value_command};
    return text.starts_with('[') &&
           std::any_of(commands.begin(), commands.end(), [&](std::string_view command) {
               return text.starts_with(command.substr(0, command.size() - 1));
           });
}

/// `H:MM:SS`, with any fraction.
std::optional<std::int64_t> parse_clock_time(std::string_view text) {
    if (std::count(text.begin(), text.end(), ':') != 2) return std::nullopt;
    double seconds = 0;
    for (int field = 0; field < 3; ++field) {
        const std::size_t end = std::min(text.find(':'), text.size());
        const std::optional<double> number = parse_number<double>(text.substr(0, end));
        if (!number || !is_digit(text[0])) return std::nullopt;
        seconds = (60 * seconds) + *number;
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    if (1000 * seconds > static_cast<double>(MoveNote::max_clock_ms)) return std::nullopt;
    return std::llround(1000 * seconds);
}

/// `command` runs from its bracket up to the closing one.
bool take_command(MoveNote& note, std::string_view command) {
    const std::vector<std::string_view> words = split_words(command);
    if (words.size() != 2) return false;
    const auto clock = command.starts_with(clock_command) ? parse_clock_time(words[1]) : std::nullopt;
    const auto truth = command.starts_with(truth_command) ? parse_truth_held(words[1]) : std::nullopt;
    const auto value = command.starts_with(value_command) ? parse_search_value(words[1]) : std::nullopt;
    if (value) note.value = value;
    if (clock) note.clock_ms = clock;
    if (truth) note.truth = truth;
    return clock || truth || value;
}

}  // namespace

std::optional<int> parse_search_value(std::string_view text) {
    const std::optional<int> value = parse_number<int>(text);
    return value && *value >= -MoveNote::won && *value <= MoveNote::won ? value : std::nullopt;
}

void add_text(std::string& comment, std::string_view text) {
    const std::string line = one_line(text);
    if (line.empty()) return;
    if (!comment.empty()) comment += ' ';
    comment += line;
    if (comment.size() > max_comment_bytes) {
        throw InputError("a comment is longer than {} bytes", max_comment_bytes);
    }
}

void add_comment(MoveNote& note, std::string_view text) {
    constexpr std::size_t longest_command = 40;
    const std::string line = one_line(text);
    std::string rest;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const std::string_view tail = std::string_view(line).substr(at, longest_command);
        if (!opens_command(tail)) {
            rest += line[at];
        } else if (const std::size_t end = tail.find(']');
                   end != std::string_view::npos && take_command(note, tail.substr(0, end))) {
            rest += ' ';
            at += end;
        } else {
            rest += "[ ";  // so that it cannot become a command once the text around it has changed
        }
    }
    add_text(note.comment, rest);
}

std::string commands_of(const MoveNote& note) {
    std::string text;
    if (note.clock_ms) {
        const std::int64_t seconds = *note.clock_ms / 1000;
        std::string fraction = fmt::format(".{:03}", *note.clock_ms % 1000);
        fraction.erase(fraction.find_last_not_of(".0") + 1);
        text = fmt::format("{}{}:{:02}:{:02}{}]", clock_command, seconds / 3600, seconds / 60 % 60,
                           seconds % 60, fraction);
    }
    if (note.truth) {
        text += fmt::format("{}{}{}]", text.empty() ? "" : " ", truth_command, name_of(*note.truth));
    }
    if (note.value) text += fmt::format("{}{}{}]", text.empty() ? "" : " ", value_command, *note.value);
    return text;
}

void add_glyph(MoveNote& note, std::uint8_t glyph) {
    const bool is_new = std::find(note.glyphs.begin(), note.glyphs.end(), glyph) == note.glyphs.end();
    if (is_new && note.glyphs.size() < MoveNote::max_glyphs) note.glyphs.push_back(glyph);
}

}  // namespace fogbow
