#pragma once

#include <array>
#include <functional>
#include <map>

#include "fogbow/arena/game_runner.hpp"
#include "fogbow/arena/player_spec.hpp"
#include "fogbow/arena/score.hpp"
#include "fogbow/records/game_record.hpp"

namespace fogbow {

struct MatchSettings {
    std::array<PlayerSpec, 2> players;
    Setup start;
    Rules rules = Rules::Fog;
    MoveLimits limits;
    std::size_t games = 2;
    int concurrency = 1;
    std::uint64_t seed = 1;
};

struct MatchReport {
    Score score;
    std::array<Conduct, 2> conduct;  ///< by player
    std::map<Ending, std::size_t> endings;
};

/// Plays the games, with the first player as White in the first and colours swapped each time. After each
/// finished game it calls `on_game`, from one thread at a time. A stop request drops the unfinished ones.
MatchReport run_match(const MatchSettings& settings,
                      const std::function<void(const GameRecord&, const MatchReport&)>& on_game);

}  // namespace fogbow
