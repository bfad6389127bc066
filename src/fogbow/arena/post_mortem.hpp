#pragma once

#include <string_view>

#include "fogbow/records/game_record.hpp"

namespace fogbow {

/// Why a side lost: `time`, `forfeit`, or, by where the true board was at the move that cost most on it,
/// `belief`, `sample` or `decision`. It is `other` for a player that the referee cannot look into.
std::string_view cause_of_loss(const GameRecord& game, Ending ending, Color loser);

}  // namespace fogbow
