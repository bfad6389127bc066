#pragma once

#include "fogbow/arena/match_settings.hpp"
#include "fogbow/arena/standings.hpp"
#include "fogbow/base/json_field.hpp"

namespace fogbow {

/// A game's entry in a match's file.
Json played_game_json(const PlayedGame& game);

/// Throws InputError unless it is such an entry, of a match with that many players.
PlayedGame read_played_game(const JsonField& json, std::size_t players);

/// The report that docs/matches.md describes, without the file's name.
Json standings_json(const MatchSettings& settings, const Standings& standings);

}  // namespace fogbow
