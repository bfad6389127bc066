#include "fogbow/chess/game.hpp"

#include "fogbow/base/error.hpp"
#include "fogbow/base/text.hpp"
#include "fogbow/chess/moves.hpp"
#include "fogbow/chess/notation.hpp"

namespace fogbow {
namespace {

/// "12.", "12..." and the front of "12.Nf3".
std::string_view without_move_number(std::string_view word) {
    const std::size_t digits = word.find_first_not_of("0123456789");
    if (digits == std::string_view::npos || word[digits] != '.') return word;
    return word.substr(std::min(word.size(), word.find_first_not_of('.', digits)));
}

bool has_moves(const Position& position, Rules rules) {
    // Under fog a king may step onto any square but its own side's.
    const Color side = position.side_to_move();
    const Bitboard steps = king_attacks(position.pieces().king(side)) & ~position.pieces().of(side);
    return (rules == Rules::Fog && steps != 0) || !legal_moves(position, rules).empty();
}

/// Of the last position. It takes four plies to come back to one.
bool stands_a_third_time(const std::vector<Position>& positions) {
    int times = 1;
    for (std::size_t back = 4; back < positions.size() && positions.size() > 8; back += 2) {
        times += positions[positions.size() - 1 - back] == positions.back() ? 1 : 0;
    }
    return times >= 3;
}

}  // namespace

bool insufficient_material(const Placement& pieces) {
    const Bitboard bishops = pieces.of(Bishop);
    const Bitboard others = pieces.occupied() & ~pieces.of(King);
    if (others == pieces.of(Knight)) return !several(others);
    return others == bishops && ((bishops & light_squares) == 0 || (bishops & ~light_squares) == 0);
}

Game::Game(const Setup& start, Rules rules) : rules_(rules), start_(start), current_(start) {
    judge();
}

MoveList Game::legal_moves() const {
    return outcome_.is_over() ? MoveList() : fogbow::legal_moves(position(), rules_);
}

void Game::require_running(std::string_view move) const {
    if (outcome_.is_over()) {
        throw InputError("{} comes after the game's end, {}", quote(move), describe(outcome_));
    }
}

void Game::require_open() const {
    if (outcome_.is_over()) throw InputError("that game is already over, {}", describe(outcome_));
}

void Game::play(Move move) {
    if (outcome_.is_over()) require_running(to_uci(move));
    if (!legal_moves().contains(move)) throw InputError("'{}' is not a legal move here", to_uci(move));
    play_listed(move);
}

void Game::play_listed(Move move) {
    current_ = current_.after(move);
    moves_.push_back(move);
    judge();
}

void Game::play_text(std::string_view text) {
    std::vector<std::string_view> words = split_words(text);
    if (!words.empty() && parse_result(words.back())) words.pop_back();
    for (const std::string_view word : words) {
        const std::string_view move = without_move_number(word);
        if (move.empty()) continue;
        at_place(fmt::format("ply {}", moves_.size() + 1), [&] {
            require_running(move);
            play(parse_move(position(), move, rules_));
        });
    }
}

void Game::conclude(Outcome outcome) {
    if (!outcome_.is_over()) outcome_ = outcome;
}

void Game::judge() {
    const bool standard = rules_ == Rules::Standard;
    const Color to_move = position().side_to_move();
    if (current_.halfmove_clock == 0) repeatable_.clear();
    repeatable_.push_back(standard ? standard_form(position()) : position());

    if (position().king_taken()) {
        outcome_ = {win_for(opposite(to_move)), Ending::KingTaken};
    } else if (!has_moves(position(), rules_)) {
        const bool mated = standard && position().pieces().king_attacked(to_move);
        outcome_ = mated ? Outcome{win_for(opposite(to_move)), Ending::Checkmate}
                         : Outcome{Result::Draw, Ending::NoMoves};
    } else if (standard && insufficient_material(position().pieces())) {
        outcome_ = {Result::Draw, Ending::InsufficientMaterial};
    } else if (current_.halfmove_clock >= draw_clock_limit) {
        outcome_ = {Result::Draw, Ending::FiftyMoves};
    } else if (stands_a_third_time(repeatable_)) {
        outcome_ = {Result::Draw, Ending::Repetition};
    }
}

}  // namespace fogbow
