#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "fogbow/records/written_game.hpp"

namespace fogbow {

inline constexpr std::size_t max_game_line_bytes = std::size_t{1} << 20;

/// The first line of a file of game lines, and the comments that may stand above a game of the engine's.
inline constexpr std::string_view game_lines_header = "#fogbow-games";
inline constexpr std::string_view game_lines_version = "1";
inline constexpr std::string_view truth_line_word = "#truth";
inline constexpr std::string_view value_line_word = "#value";

/// `name result [rules=standard] [fen=FEN_with_underscores] move move ...`, with moves in UCI.
std::string to_game_line(const GameRecord& record);

/// Whether a line opens with a name and a result, and is not move text that ends early.
bool is_game_line(std::string_view line);

/// Moves may be in SAN too. Throws InputError with the line and the cause.
WrittenGame read_game_line(std::string_view line, std::size_t line_number);

/// The same, resolved, with warnings dropped.
GameRecord parse_game_line(std::string_view line);

/// Gives each ply its letter of a `#truth` line: `l`, `b`, `r`, or `-` for none. Throws InputError.
void apply_truth_letters(WrittenGame& game, std::string_view letters);

/// Gives each ply its number of a `#value` line, in which commas part the plies. Throws InputError.
void apply_values(WrittenGame& game, std::string_view values);

/// Appends games to a file, each as soon as it is given. A new file appears with its first game.
class GameLineWriter {
public:
    /// Throws InputError if the file cannot be written, or holds something other than game lines.
    explicit GameLineWriter(std::filesystem::path path);

    /// `comments` are whole lines that start with `#`, which go above it.
    void write(const GameRecord& record, const std::string& comments = "");

private:
    std::filesystem::path path_;
    std::string preamble_;  // what must come before the first game
};

}  // namespace fogbow
