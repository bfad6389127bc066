#pragma once

#include <functional>

#include "fogbow/arena/openings.hpp"
#include "fogbow/arena/player_spec.hpp"
#include "fogbow/arena/standings.hpp"

namespace fogbow {

enum class Tournament : std::uint8_t {
    RoundRobin,  ///< everyone meets everyone
    Gauntlet,    ///< the first player meets each of the others
};

struct MatchSettings {
    std::vector<PlayerSpec> players;
    Tournament tournament = Tournament::RoundRobin;
    Openings openings;
    MoveLimits limits;
    std::size_t games = 2;  ///< between each two players that meet
    bool swaps_colours = true;
    std::optional<Sprt> sprt;  ///< ends a match of two players once it decides
    int concurrency = 1;
    std::uint64_t seed = 1;

    std::size_t total_games() const;

    /// One line of JSON with all that decides what each game is. The number of games does not.
    std::string terms() const;
};

using GameListener = std::function<void(const PlayedGame&, const GameRecord&, const Standings&)>;

/// Plays the games that are not among the earlier ones, round by round. In a round each two players play one
/// opening twice, the earlier player as White first. `on_game` is called after each game, from one thread
/// at a time. A stop request drops the unfinished ones. Throws LostTruth if an exact belief fails its audit.
Standings run_match(const MatchSettings& settings, const GameListener& on_game,
                    std::span<const PlayedGame> earlier = {});

}  // namespace fogbow
