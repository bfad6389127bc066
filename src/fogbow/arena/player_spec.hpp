#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "fogbow/player/engine.hpp"

namespace fogbow {

/// A player as a user names it: `KIND` or `KIND:option=value,option=value`.
struct PlayerSpec {
    enum class Kind : std::uint8_t { Engine, Random, Greedy, Average, Seer };

    std::string text;
    Kind kind = Kind::Engine;
    EngineSettings engine;
    int depth = 1;                     ///< of Stockfish, for the baselines that use it
    std::optional<MoveLimits> limits;  ///< this player's own, for matches at odds

    /// `defaults` are the settings that the options change. Throws InputError with the option at fault.
    static PlayerSpec parse(std::string_view text, const EngineSettings& defaults = {});

    /// For people. It says so if the player cheats.
    std::string label() const { return kind == Kind::Seer ? text + " (cheating)" : text; }
};

}  // namespace fogbow
