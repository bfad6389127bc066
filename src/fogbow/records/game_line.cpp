#include "fogbow/records/game_line.hpp"

#include <algorithm>
#include <cerrno>
#include <iostream>
#include <system_error>

#include "fogbow/base/error.hpp"
#include "fogbow/base/text.hpp"
#include "fogbow/chess/fen.hpp"
#include "fogbow/chess/notation.hpp"

namespace fogbow {
namespace {

constexpr std::string_view header_word = "#fogbow-games";
constexpr std::string_view format_version = "1";

std::string replaced(std::string text, char from, char to) {
    std::replace(text.begin(), text.end(), from, to);
    return text;
}

std::string last_system_error() {
    return std::generic_category().message(errno);
}

}  // namespace

GameRecord GameRecord::of(const Game& game, std::string name) {
    return {std::move(name), game.outcome().result, game.rules(), game.start(), game.moves()};
}

std::string to_game_line(const GameRecord& record) {
    std::string line;
    for (const std::string_view word : split_words(record.name)) {
        line += fmt::format("{}{}", line.empty() ? "" : "_", word);
    }
    if (line.empty() || line[0] == '#') line = "game" + line;
    line += fmt::format(" {}", name_of(record.result));
    if (record.rules != Rules::Fog) line += fmt::format(" rules={}", name_of(record.rules));
    if (record.start != Setup()) line += " fen=" + replaced(to_fen(record.start), ' ', '_');
    for (const Move move : record.moves) line += " " + to_uci(move);
    return line;
}

GameRecord parse_game_line(std::string_view line) {
    const std::vector<std::string_view> words = split_words(line);
    const std::optional<Result> result = words.size() < 2 ? std::nullopt : parse_result(words[1]);
    if (!result) {
        throw InputError(
            "a game line is 'name result move move ...', and its result is 1-0, 0-1, 1/2-1/2 or *; found {}",
            words.size() < 2 ? "no result" : quote(words[1]));
    }
    GameRecord record{.name = std::string(words[0]), .result = *result};
    at_place("game " + quote(record.name), [&] {
        auto word = words.begin() + 2;
        if (word != words.end() && word->starts_with("rules=")) {
            const std::optional<Rules> rules = parse_rules(word->substr(6));
            if (!rules) throw InputError("{} names neither fog nor standard", quote(*word));
            record.rules = *rules;
            ++word;
        }
        if (word != words.end() && word->starts_with("fen=")) {
            record.start = parse_fen(replaced(std::string(word->substr(4)), '_', ' '), record.rules);
            ++word;
        }
        if (static_cast<std::size_t>(words.end() - word) > GameRecord::max_plies) {
            throw InputError("it has more than {} plies", GameRecord::max_plies);
        }
        for (Position position = record.start.position; word != words.end(); ++word) {
            at_place(fmt::format("ply {}", record.moves.size() + 1), [&] {
                if (position.king_taken()) throw InputError("{} comes after a king was taken", quote(*word));
                record.moves.push_back(parse_move(position, *word, record.rules));
            });
            position = position.after(record.moves.back());
        }
    });
    return record;
}

GameLineReader::GameLineReader(const std::string& path) : input_(&std::cin), source_("standard input") {
    if (path == "-") return;
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) {
        throw InputError("cannot read {}: it is a folder", quote(path));
    }
    file_.open(path, std::ios::binary);
    if (!file_) throw InputError("cannot read {}: {}", quote(path), last_system_error());
    input_ = &file_;
    source_ = path;
}

void GameLineReader::check_first_line(std::string& line) {
    if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
    const std::vector<std::string_view> words = split_words(line);
    const bool is_wide = line.find('\0') != std::string::npos;
    refused_ = is_wide || (words.size() > 1 && words[0] == header_word && words[1] != format_version);
    if (is_wide) throw InputError("the file is UTF-16 or not text; save it as UTF-8");
    if (refused_) {
        throw InputError("the file has format version {}, and this program reads {}", quote(words[1]),
                         format_version);
    }
}

std::optional<GameRecord> GameLineReader::next() {
    std::string line;
    for (LineRead status{};
         !refused_ && (status = read_line(*input_, line, max_line_bytes)) != LineRead::End;) {
        std::optional<GameRecord> record;
        at_place(fmt::format("{}, line {}", source_, ++line_number_), [&] {
            if (line_number_ == 1) check_first_line(line);
            if (status == LineRead::TooLong) {
                throw InputError("the line is longer than {} bytes", max_line_bytes);
            }
            const std::vector<std::string_view> words = split_words(line);
            if (!words.empty() && !words[0].starts_with('#')) record = parse_game_line(line);
        });
        if (record) return record;
    }
    return std::nullopt;
}

GameLineWriter::GameLineWriter(std::filesystem::path path) : path_(std::move(path)) {
    // Trying now spares a user from learning after a whole game that it cannot be saved.
    std::error_code ignored;
    const bool existed = std::filesystem::exists(std::filesystem::symlink_status(path_, ignored));
    if (!std::ofstream(path_, std::ios::app)) {
        throw InputError("cannot write {}: {}", quote(path_.string()), last_system_error());
    }
    if (!existed) std::filesystem::remove(path_, ignored);

    if (!std::filesystem::is_regular_file(path_, ignored) ||
        std::filesystem::file_size(path_, ignored) == 0) {
        preamble_ = fmt::format("{} {}\n", header_word, format_version);
        return;
    }
    at_place("cannot add games to a file that holds something else",
             [&] { GameLineReader(path_.string()).next(); });
    if (std::ifstream(path_, std::ios::binary).seekg(-1, std::ios::end).get() != '\n') preamble_ = "\n";
}

void GameLineWriter::write(const GameRecord& record) {
    std::ofstream file(path_, std::ios::app);
    if (!(file << preamble_ + to_game_line(record) + "\n" << std::flush)) {
        throw InputError("cannot write {}: {}", quote(path_.string()), last_system_error());
    }
    preamble_.clear();
}

}  // namespace fogbow
