#pragma once

#include <vector>

#include "fogbow/cfr/gadget.hpp"
#include "fogbow/cfr/tree.hpp"

namespace fogbow::cfr {

/// Predictive CFR+ with alternating updates. The tree's strategies are the last iterate; there is no
/// average. The tree and the gadget may grow between iterations.
class Solver {
public:
    /// The tree must not have met another solver.
    Solver(Tree& tree, Gadget& gadget) : tree_(tree), gadget_(gadget) {}

    /// A pass for Max, a pass for Min, then the gadget's update.
    void iterate();

    std::uint32_t iterations() const { return pass_ / 2; }

    /// How many nodes the last iteration walked.
    std::size_t last_work() const { return work_; }

    /// Whether the node was in the tree during the last iteration.
    bool has_seen(NodeId node) const { return node < nodes_seen_; }

private:
    struct Visit {
        Infoset* infoset;
        float* upstream;  // the utility of the player's previous action
    };

    template <Player Updating>
    void run_pass();

    template <Player Updating>
    void walk(NodeId id, float reach, float* upstream);

    void add_leaves(const Node& node, Infoset& set, float reach, float* upstream);

    Tree& tree_;
    Gadget& gadget_;
    std::vector<float> group_values_;
    std::vector<Visit> visits_;
    std::uint32_t pass_ = 0;
    std::size_t work_ = 0;
    std::size_t nodes_seen_ = 0;
};

}  // namespace fogbow::cfr
