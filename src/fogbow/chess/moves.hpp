#pragma once

#include <cstdint>

#include "fogbow/chess/position.hpp"

namespace fogbow {

/// The moves of the side to move. There are none once a king has been taken.
MoveList legal_moves(const Position& position, Rules rules = Rules::Fog);

/// The moves under fog, even on a board that lacks a king.
MoveList pseudo_legal_moves(const Position& position);

/// The position as standard chess identifies it: an en passant square counts only if taking is legal.
Position standard_form(const Position& position);

/// The number of move sequences of that length. Draw rules play no part; a taken king ends a line.
std::uint64_t perft(const Position& position, int depth, Rules rules);

}  // namespace fogbow
