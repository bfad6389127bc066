#pragma once

#include <array>

#include "fogbow/belief/belief.hpp"

namespace fogbow {

/// Where the opponent's pieces may be: by PieceType and square, the share of a belief's weight that has one
/// there.
using PieceOdds = std::array<std::array<double, 64>, 7>;

PieceOdds piece_odds(const Belief& belief);

struct HiddenPiece {
    Square square;
    PieceType type;
    double chance;
};

/// The heat map: the odds on the dark squares, by square, without those below half a percent.
std::vector<HiddenPiece> hidden_pieces(const Belief& belief);

}  // namespace fogbow
