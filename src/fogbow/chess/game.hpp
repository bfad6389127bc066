#pragma once

#include <string_view>
#include <vector>

#include "fogbow/chess/outcome.hpp"
#include "fogbow/chess/position.hpp"

namespace fogbow {

/// The plies without a capture or a pawn move that end a game in a draw.
inline constexpr int draw_clock_limit = 100;

/// A game with nothing hidden: its moves, and the rules that end it.
class Game {
public:
    explicit Game(const Setup& start = {}, Rules rules = Rules::Fog);

    Rules rules() const { return rules_; }
    const Setup& start() const { return start_; }
    const Setup& current() const { return current_; }
    const Position& position() const { return current_.position; }
    const std::vector<Move>& moves() const { return moves_; }
    Outcome outcome() const { return outcome_; }

    /// None once the game is over.
    MoveList legal_moves() const;

    /// Throws InputError, and changes nothing, unless the move is legal.
    void play(Move move);

    /// Without the check, for a move that was taken from `legal_moves`.
    void play_listed(Move move);

    /// Plays moves in UCI or SAN, skipping move numbers and a closing result. Errors name the ply.
    void play_text(std::string_view text);

    /// Throws InputError if it is over, for a game that is to be played from here.
    void require_open() const;

    /// Ends a running game as a loss that the board does not show.
    void forfeit(Color loser, Ending ending) { conclude({win_for(opposite(loser)), ending}); }

    /// The same for any outcome, such as an agreed draw.
    void conclude(Outcome outcome);

private:
    void require_running(std::string_view move) const;
    void judge();

    Rules rules_;
    Setup start_;
    Setup current_;
    std::vector<Move> moves_;
    std::vector<Position> repeatable_;  // since the last capture or pawn move
    Outcome outcome_;
};

/// Whether no sequence of moves can mate, by material alone. Only standard chess ends there.
bool insufficient_material(const Placement& pieces);

}  // namespace fogbow
