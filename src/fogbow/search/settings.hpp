#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "fogbow/base/deadline.hpp"
#include "fogbow/cfr/explorer.hpp"
#include "fogbow/eval/board_model.hpp"

namespace fogbow {

/// What the next search keeps of this one's tree.
enum class Carry : std::uint8_t {
    Nothing,
    Strategies,  ///< the subtrees, with both sides' strategies
    Regrets,     ///< their regrets too
};

struct SearchSettings {
    std::size_t roots = 0;     ///< boards of the belief to start from; at zero, as many as `root_scale` says
    double root_scale = 0.4;   ///< roots for each unit of the square root of the nodes to come
    double pool_share = 0.04;  ///< boards that are judged and scanned, for each node to come

    /// The share of a board's chance that follows its weight.
    double weighted_roots = Chances::usual_by_weight;
    std::shared_ptr<const BoardModel> board_model;  ///< null for the built-in one
    float tilt = 1;                                 ///< the power to which the board model's odds count

    bool guards = true;  ///< whether the pool is scanned for rare dangers
    cfr::RootRule root_rule = cfr::RootRule::Blend;

    Carry carry = Carry::Regrets;
    bool carries_all = false;  ///< whether every node that fits becomes a root, and all weigh alike
    float trust = 0.35F;       ///< the share of the prior that follows the opponent's last strategy

    bool presses_on = true;  ///< whether an advantage fades with quiet plies and possible repetitions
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
};

}  // namespace fogbow
