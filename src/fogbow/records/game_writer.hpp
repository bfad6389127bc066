#pragma once

#include <string>

#include "fogbow/records/game_record.hpp"

namespace fogbow {

enum class GameFormat : std::uint8_t { Pgn, JsonLines, Uci };

/// `pgn`, `json` or `uci`. Throws InputError.
GameFormat parse_game_format(std::string_view name);

/// With its line end, so that games can follow each other.
std::string to_text(const GameRecord& record, GameFormat format);

}  // namespace fogbow
