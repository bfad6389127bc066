#include "fogbow/records/game_writer.hpp"

#include <nlohmann/json.hpp>

#include "fogbow/base/text.hpp"
#include "fogbow/records/game_line.hpp"
#include "fogbow/records/json_game.hpp"
#include "fogbow/records/pgn_writer.hpp"

namespace fogbow {

GameFormat parse_game_format(std::string_view name) {
    return static_cast<GameFormat>(parse_choice(name, {"pgn", "json", "uci"}));
}

std::string to_text(const GameRecord& record, GameFormat format) {
    if (format == GameFormat::Pgn) return to_pgn(record);
    return (format == GameFormat::JsonLines ? to_json_line(to_json(record)) : to_game_line(record)) + '\n';
}

}  // namespace fogbow
