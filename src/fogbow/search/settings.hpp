#pragma once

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
    std::size_t roots = 256;    ///< boards of the belief to start from
    double weighted_roots = 0;  ///< the share of them that is drawn by weight
    cfr::RootRule root_rule = cfr::RootRule::Blend;
    Carry carry = Carry::Regrets;
    bool carry_leaves = true;  ///< whether unexpanded nodes, which the opponent never chose, become roots too
    bool presses_on =
        true;  ///< whether an advantage fades with the halfmove clock, and with moves that may repeat
    cfr::Exploration exploration;

    /// The solver walks this many nodes for each leaf that is expanded.
    std::size_t solver_effort = 100;

    std::size_t tree_bytes = std::size_t{400} << 20;
};

/// When a search ends. With a node budget and no deadline it repeats exactly.
struct SearchLimits {
    Deadline deadline;
    std::optional<std::uint64_t> nodes;  ///< children valued
};

}  // namespace fogbow
