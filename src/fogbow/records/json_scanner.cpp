#include "fogbow/records/json_scanner.hpp"

#include "fogbow/base/json_field.hpp"
#include "fogbow/base/text.hpp"

namespace fogbow {
namespace {

constexpr std::size_t json_glance = 512;

/// Whether an object so far ends with the key of a list of games.
bool awaits_games(std::string_view text) {
    const auto trimmed = [](std::string_view part) {
        return part.substr(0, part.find_last_not_of(" \n") + 1);
    };
    text = trimmed(text);
    return text.ends_with(':') && trimmed(text.substr(0, text.size() - 1)).ends_with("\"games\"");
}

}  // namespace

bool starts_with_game_json(std::string_view text) {
    text = text.substr(0, json_glance);
    const std::size_t brace = text.find_first_not_of("[ \n");
    if (brace == std::string_view::npos || text[brace] != '{') return false;
    const std::size_t key = text.find_first_not_of(" \n", brace + 1);
    if (key == std::string_view::npos || text[key] != '"') return false;
    const std::size_t key_end = text.find('"', key + 1);
    const std::size_t colon =
        key_end == std::string_view::npos ? key_end : text.find_first_not_of(" \n", key_end + 1);
    return colon != std::string_view::npos && text[colon] == ':';
}

/// Takes the rest of a string. False if its line ends first.
bool JsonScanner::take_string(std::string& text) {
    for (bool escaped = false;;) {
        const char letter = source_.peek();
        if (letter == '\0' || letter == '\n') return false;
        if (text.size() <= max_object_bytes) text += letter;
        source_.skip(1);
        if (letter == '"' && !escaped) return true;
        escaped = letter == '\\' && !escaped;
    }
}

/// In a file with an object on each line, a line that was cut short must not swallow the next ones.
bool JsonScanner::starts_sibling(std::string_view object) {
    const std::size_t first_key_end = object.substr(0, json_glance).find(':');
    return first_key_end != std::string_view::npos && object.ends_with('\n') &&
           source_.ahead(json_glance).starts_with(object.substr(0, first_key_end));
}

std::optional<JsonScanner::Object> JsonScanner::take_object(Object object, int depth) {
    std::string& text = object.text;
    do {
        const char letter = source_.peek();
        if (letter == '\0' || (letter == '{' && starts_sibling(text))) {
            if (letter == '\0') open_lists_.clear();
            throw InputError("line {}: the JSON that starts here is cut short", object.line);
        }
        source_.skip(1);
        if (letter == '[' && depth == 1 && !in_list() && text.size() < max_object_bytes &&
            awaits_games(text)) {
            open_lists_.push_back(List::UnderKey);
            return std::nullopt;
        }
        if (text.size() <= max_object_bytes) text += letter;
        if (letter == '"' && !take_string(text)) {
            throw InputError("line {}: a JSON string is not closed", source_.line());
        }
        depth += static_cast<int>(letter == '{' || letter == '[') -
                 static_cast<int>(letter == '}' || letter == ']');
        if (depth > max_json_depth) {
            const std::size_t line = source_.line();
            source_.skip_line();
            throw InputError("line {}: the JSON nests deeper than {}", line, max_json_depth);
        }
    } while (depth > 0);
    if (text.size() > max_object_bytes) {
        throw InputError("line {}: a JSON object is longer than {} bytes", object.line, max_object_bytes);
    }
    return object;
}

std::optional<JsonScanner::Object> JsonScanner::step() {
    source_.skip_blanks();
    const std::size_t line = source_.line();
    const char letter = source_.peek();
    if (letter == '{') return take_object({"", line}, 0);
    if (letter == ',' || (letter == '[' && open_lists_.size() < max_json_depth)) {
        source_.skip(1);
        if (letter == '[') open_lists_.push_back(List::Bare);
        return std::nullopt;
    }
    if (letter == ']' && in_list()) {
        source_.skip(1);
        const List closed = open_lists_.back();
        open_lists_.pop_back();
        if (closed == List::UnderKey) take_object({"", line}, 1);  // the keys after the list
        return std::nullopt;
    }
    open_lists_.clear();
    if (letter == '\0') throw InputError("line {}: the JSON ends inside a list", line);
    const std::string found = quote(source_.until('\n', json_glance));
    source_.skip_line();
    if (letter == '[') throw InputError("line {}: the JSON nests deeper than {}", line, max_json_depth);
    throw InputError("line {}: a JSON list must hold games or events, not {}", line, found);
}

}  // namespace fogbow
