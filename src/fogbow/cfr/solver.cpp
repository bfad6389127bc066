#include "fogbow/cfr/solver.hpp"

namespace fogbow::cfr {
namespace {

/// Less reach than this counts as none, before it sinks into the denormal numbers, which are slow.
constexpr float least_reach = 1e-15F;

}  // namespace

void Solver::iterate() {
    work_ = 0;
    group_values_.resize(gadget_.groups().size());
    nodes_seen_ = tree_.node_count();
    run_pass<Max>();
    run_pass<Min>();
    for (float& value : group_values_) value = -value;
    gadget_.update(group_values_);
}

template <Player Updating>
void Solver::run_pass() {
    ++pass_;
    for (std::size_t i = 0; i < group_values_.size(); ++i) {
        // A group's weight is Min's own reach, so it scales only Max's pass.
        const float weight = Updating == Max ? gadget_.weights()[i] : 1;
        const RootGroup& group = gadget_.groups()[i];
        group_values_[i] = 0;
        for (const Root& root : tree_.roots().subspan(group.first_root, group.root_count)) {
            const float reach = weight * root.chance;
            if (!is_node(root.link)) {
                group_values_[i] += sign_for(Updating) * reach * root.payoff;
            } else if (reach > least_reach) {
                walk<Updating>(root.link, reach, &group_values_[i]);
            }
        }
    }
    // With perfect recall an infoset is first met after the one above it, so this order is deepest first.
    for (; !visits_.empty(); visits_.pop_back()) {
        Infoset& set = *visits_.back().infoset;
        const RegretStep step = minimise_regret(tree_.strategy(set), tree_.regrets(set), tree_.utilities(set),
                                                padded(set.actions));
        *visits_.back().upstream += step.value;
        if (step.changed) tree_.list_played(set);
    }
}

inline void Solver::add_leaves(const Node& node, Infoset& set, float reach, float* upstream) {
    const float* const payoffs = tree_.payoffs(node);
    float* const utilities = tree_.utilities(set);
    const std::size_t width = padded(set.actions);
    const float scale = sign_for(set.player) * reach;
    if (set.last_pass == pass_) {
        set.reach += reach;
        for (std::size_t i = 0; i < width; i += 4) quad_at(utilities, i) += scale * quad_at(payoffs, i);
        return;
    }
    set.last_pass = pass_;
    set.reach = reach;
    visits_.push_back({&set, upstream});
    for (std::size_t i = 0; i < width; i += 4) quad_at(utilities, i) = scale * quad_at(payoffs, i);
    static constexpr std::array<float, 7> padding{0, 0, 0, 0, never, never, never};
    quad_at(utilities, width - 4) += quad_at(padding.data(), width - set.actions);
}

template <Player Updating>
void Solver::walk(NodeId id, float reach, float* upstream) {
    ++work_;
    const Node& node = tree_.node(id);
    Infoset& set = tree_.infoset(node.infoset);
    if (set.player == Updating) {
        if (is_node(node.first_child)) __builtin_prefetch(&tree_.node(node.first_child));
        add_leaves(node, set, reach, upstream);
        float* const utilities = tree_.utilities(set);
        for (NodeId child = node.first_child; is_node(child); child = tree_.node(child).next_sibling) {
            walk<Updating>(child, reach, utilities + tree_.node(child).action);
        }
        return;
    }
    if (set.played == 1) {
        const NodeId child = is_node(node.first_child) ? tree_.links(node)[set.first_played] : open_leaf;
        if (is_node(child)) return walk<Updating>(child, reach, upstream);
        *upstream += sign_for(Updating) * reach * tree_.payoffs(node)[set.first_played];
        return;
    }
    const float* const strategy = tree_.strategy(set);
    float leaves = 0;
    for (const std::uint16_t action : tree_.played(set)) {
        const NodeId child = tree_.links(node)[action];
        if (!is_node(child)) {
            leaves += strategy[action] * tree_.payoffs(node)[action];
        } else if (const float onward = reach * strategy[action]; onward > least_reach) {
            walk<Updating>(child, onward, upstream);
        }
    }
    *upstream += sign_for(Updating) * reach * leaves;
}

}  // namespace fogbow::cfr
