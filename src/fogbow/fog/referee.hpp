#pragma once

#include <array>

#include "fogbow/chess/game.hpp"
#include "fogbow/fog/seat.hpp"

namespace fogbow {

/// The truth of a refereed game. No belief, search or player takes this type.
class TrueBoard {
public:
    const Game& reveal() const { return game_; }

private:
    friend class Referee;
    TrueBoard(const Setup& start, Rules rules) : game_(start, rules) {}

    Game game_;
};

/// Holds the true board, tells each side only its own observations, and ends the game.
class Referee {
public:
    explicit Referee(const Setup& start = {}, Rules rules = Rules::Fog);

    /// The referee of a game that has been played this far.
    static Referee following(const Game& game);

    const Seat& seat(Color side) const { return seats_[side]; }
    Color side_to_move() const { return truth_.game_.position().side_to_move(); }
    Outcome outcome() const { return truth_.game_.outcome(); }

    /// For audits, for the reveal after the game, and for the baseline that is labelled as cheating.
    const TrueBoard& truth() const { return truth_; }

    /// Throws InputError, and changes nothing, unless the move is legal.
    void play(Move move);

    void forfeit(Color loser, Ending ending) { conclude({win_for(opposite(loser)), ending}); }
    void conclude(Outcome outcome);

private:
    void deal_moves();

    TrueBoard truth_;
    std::array<Seat, 2> seats_;
};

}  // namespace fogbow
