#pragma once

#include <vector>

#include "fogbow/fog/view.hpp"

namespace fogbow {

/// A game from one side's chair: the start that both know, and all that this side has been told since.
struct Seat {
    Setup start;
    Color side = White;
    Rules rules = Rules::Fog;
    std::vector<Observation> observations;  ///< one for each ply
    MoveList legal_moves;                   ///< empty unless it is this side's turn

    /// The latest view.
    View view() const {
        return observations.empty() ? View::under(rules, start.position, side) : observations.back().view;
    }

    /// Adds what the side learns from the move that led to `after`. It keeps nothing else of that board.
    void witness(const Position& after, Move move) {
        const bool is_own = after.side_to_move() != side;
        observations.push_back(
            {View::under(rules, after, side), is_own ? std::optional(move) : std::nullopt});
    }
};

}  // namespace fogbow
