#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "fogbow/base/deadline.hpp"
#include "fogbow/cfr/explorer.hpp"

namespace fogbow {

/// What the next search keeps of this one's tree.
enum class Carry : std::uint8_t {
    Nothing,
    Strategies,  ///< the subtrees, with both sides' strategies
    Regrets,     ///< their regrets too
};

struct SearchSettings {
    std::size_t roots = 0;         ///< boards of the belief to start from
    double weighted_roots = 0.85;  ///< the share of them that is drawn by weight
    cfr::RootRule root_rule = cfr::RootRule::Blend;
    Carry carry = Carry::Regrets;
    bool carries_all = false;  ///< whether every node that fits becomes a root, and all weigh alike
    float trust = 0.35F;  ///< the share of the prior that follows the opponent's strategy in the last tree
    float doubt = 3;      ///< see `Calibration`; none at zero
    float tempo = -0.015F;
    double root_scale = 0.7;
    float tilt = 10;
    std::size_t pool = 1;
    float ambush = 0.4F;
    bool guards = true;  ///< whether the belief is scanned for rare dangers
    bool settles = true;
    bool presses_on =
        true;  ///< whether an advantage fades with the halfmove clock, and with moves that may repeat
    cfr::Exploration exploration{.strength = 0.15F};

    /// The solver walks this many nodes for each leaf that is expanded.
    std::size_t solver_effort = 100;

    std::size_t tree_bytes = std::size_t{400} << 20;

    std::size_t roots_for(double nodes) const {
        return roots > 0 ? roots : 4 + static_cast<std::size_t>(root_scale * std::sqrt(nodes));
    }
};

/// When a search ends. With a node budget and no deadline it repeats exactly.
struct SearchLimits {
    Deadline deadline;
    std::optional<std::uint64_t> nodes;  ///< children valued
    bool saves_time = false;             ///< whether to stop early once the choice has settled
};

}  // namespace fogbow
