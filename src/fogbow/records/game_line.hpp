#pragma once

#include <filesystem>
#include <fstream>
#include <istream>
#include <optional>
#include <string>
#include <vector>

#include "fogbow/chess/game.hpp"

namespace fogbow {

/// A stored game. Its moves are legal, but may run past a draw: some sites end a game only on a claim.
struct GameRecord {
    static constexpr std::size_t max_plies = 20'000;

    std::string name;
    Result result = Result::Unfinished;
    Rules rules = Rules::Fog;
    Setup start;
    std::vector<Move> moves;

    static GameRecord of(const Game& game, std::string name);
    friend bool operator==(const GameRecord&, const GameRecord&) = default;
};

/// `name result [rules=standard] [fen=FEN_with_underscores] move move ...`, with moves in UCI.
std::string to_game_line(const GameRecord& record);

/// Moves may be in SAN too. Throws InputError with the ply and the cause.
GameRecord parse_game_line(std::string_view line);

/// Reads a file of game lines, one at a time.
class GameLineReader {
public:
    static constexpr std::size_t max_line_bytes = std::size_t{1} << 20;

    /// `-` is the standard input. Throws InputError if the file cannot be read.
    explicit GameLineReader(const std::string& path);

    /// `source` names the input in errors. The stream must outlive the reader.
    GameLineReader(std::istream& input, std::string source) : input_(&input), source_(std::move(source)) {}

    /// Nothing at the end. A bad line throws InputError with its place, and the next call goes on after it.
    std::optional<GameRecord> next();

private:
    void check_first_line(std::string& line);

    std::ifstream file_;
    std::istream* input_;
    std::string source_;
    std::size_t line_number_ = 0;
    bool refused_ = false;
};

/// Appends games to a file, each as soon as it is given. A new file appears with its first game.
class GameLineWriter {
public:
    /// Throws InputError if the file cannot be written, or holds something other than game lines.
    explicit GameLineWriter(std::filesystem::path path);

    void write(const GameRecord& record);

private:
    std::filesystem::path path_;
    std::string preamble_;  // what must come before the first game
};

}  // namespace fogbow
