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

    /// The latest view. Under standard rules it is the whole board.
    View view() const {
        if (!observations.empty()) return observations.back().view;
        return rules == Rules::Fog ? View::of(start.position, side)
                                   : View(side, all_squares, start.position.pieces());
    }
};

}  // namespace fogbow
