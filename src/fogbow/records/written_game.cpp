#include "fogbow/records/written_game.hpp"

#include "fogbow/base/text.hpp"
#include "fogbow/chess/moves.hpp"
#include "fogbow/chess/notation.hpp"
#include "fogbow/records/comment.hpp"
#include "fogbow/records/readings.hpp"

namespace fogbow {
namespace {

std::string move_place(const Setup& start, std::size_t index) {
    const std::size_t from_white = index + start.position.side_to_move();
    return fmt::format("move {}, ply {}", static_cast<std::size_t>(start.fullmove_number) + (from_white / 2),
                       index + 1);
}

void settle_result(WrittenGame& game, const Position& end, const Warn& warn) {
    GameRecord& record = game.record;
    const bool mated = record.rules == Rules::Standard && end.pieces().king_attacked(end.side_to_move()) &&
                       legal_moves(end, Rules::Standard).empty();
    if (!mated && !end.king_taken()) return;
    const Result on_board = win_for(opposite(end.side_to_move()));
    if (record.result != Result::Unfinished && record.result != on_board) {
        warn(game.place(0, fmt::format("its result is given as {}, but the board shows {}, which counts",
                                       name_of(record.result), name_of(on_board))));
    }
    record.result = on_board;
}

}  // namespace

std::string WrittenGame::place(std::size_t at_line, std::string_view cause) const {
    if (at_line == 0) at_line = line;
    return fmt::format("{}{}{}", at_line == 0 ? "" : fmt::format("line {}: ", at_line),
                       record.name.empty() ? "" : fmt::format("game {}: ", quote(record.name)), cause);
}

bool is_end_mark(std::string_view word) {
    return !word.empty() && word.size() <= 2 && word.find_first_not_of("RTSP#") == std::string_view::npos;
}

void WrittenGame::take_end_marks() {
    for (; !moves.empty() && is_end_mark(moves.back().text); moves.pop_back()) {
        const char mark = moves.back().text[0];
        if ((mark == 'R' || mark == 'T') && record.tags["Termination"].empty()) {
            record.tags.set("Termination",
                            termination_of(mark == 'R' ? Ending::Resignation : Ending::Timeout));
        }
    }
    if (record.notes.size() > moves.size()) record.notes.resize(moves.size());
}

GameRecord resolve(WrittenGame game, const Warn& warn) {
    GameRecord& record = game.record;
    if (game.moves.size() > GameRecord::max_plies) {
        game.fail(fmt::format("it has more than {} plies", GameRecord::max_plies));
    }

    Readings readings(record.start.position, record.rules, game.dialect);
    for (std::size_t index = 0; index < game.moves.size(); ++index) {
        const WrittenMove& move = game.moves[index];
        try {
            if (is_end_mark(move.text)) {
                throw InputError("{} marks the game's end, but moves follow", quote(move.text));
            }
            readings.add(move.text);
        } catch (const InputError& error) {
            game.fail(fmt::format("{}: {}", move_place(record.start, index), error.what()), move.line);
        }
    }
    record.moves = readings.moves();

    if (const std::optional<Readings::Fork> fork = readings.first_fork()) {
        const WrittenMove& move = game.moves[fork->index];
        const std::string doubt =
            fmt::format("{} is ambiguous: the game replays with {}, which is taken, and with {} too",
                        quote(move.text), to_uci(record.moves[fork->index]), to_uci(fork->other));
        warn(game.place(move.line, fmt::format("{}: {}", move_place(record.start, fork->index), doubt)));
        game.in_place([&] { add_comment(record.edit_note(fork->index), doubt + "."); }, move.line);
    }
    settle_result(game, readings.position(), warn);
    while (!record.notes.empty() && record.notes.back() == MoveNote()) record.notes.pop_back();
    return std::move(record);
}

}  // namespace fogbow
