#include "support/poker.hpp"

#include <algorithm>
#include <limits>

namespace fogbow::test {

Poker::Poker(int suits, std::vector<int> bets, int max_raises)
    : bets_(std::move(bets)), max_raises_(max_raises) {
    const int cards = 3 * suits;
    std::vector<Hand> deals;
    for (int first = 0; first < cards; ++first) {
        for (int second = 0; second < cards; ++second) {
            if (first == second) continue;
            if (bets_.size() == 1) deals.push_back({.ranks = {first % 3, second % 3, -1}});
            for (int open = 0; open < cards && bets_.size() > 1; ++open) {
                if (open != first && open != second) {
                    deals.push_back({.ranks = {first % 3, second % 3, open % 3}});
                }
            }
        }
    }
    for (const Hand& deal : deals) {
        build(cfr::Edge::root(tree_.add_root(1 / static_cast<float>(deals.size()), 0)), deal);
    }
}

std::vector<Poker::Hand> Poker::options(const Hand& hand) const {
    const std::size_t mover = hand.mover();
    const auto after = [&](char action, int extra) {
        Hand next = hand;
        next.history += action;
        next.paid[mover] = hand.paid[1 - mover] + extra;
        ++next.actions;
        return next;
    };
    std::vector<Hand> hands{after('c', 0)};
    if (Hand& called = hands[0]; called.actions > 1) {
        const auto strength = [&](std::size_t player) {
            return hand.ranks[player] == hand.ranks[2] ? 9 : hand.ranks[player];
        };
        called.over = ++called.round == bets_.size();
        called.actions = called.raises = 0;
        called.payoff = static_cast<float>(std::clamp(strength(0) - strength(1), -1, 1) * called.paid[0]);
    }
    if (hand.raises < max_raises_) ++hands.emplace_back(after('r', bets_[hand.round])).raises;
    if (hand.raises > 0) {
        hands.push_back(
            {.over = true, .payoff = static_cast<float>(mover == 0 ? -hand.paid[0] : hand.paid[1])});
    }
    return hands;
}

void Poker::build(cfr::Edge edge, const Hand& hand) {
    const std::vector<Hand> children = options(hand);
    std::vector<float> payoffs;
    payoffs.reserve(children.size());
    for (const Hand& child : children) payoffs.push_back(child.over ? child.payoff : 0);

    const std::string known = std::to_string(hand.ranks[hand.mover()]) + hand.history +
                              (hand.round > 0 ? std::to_string(hand.ranks[2]) : "");
    if (!infosets_.contains(known)) {
        infosets_[known] = tree_.add_infoset(hand.mover() == 0 ? cfr::Max : cfr::Min, payoffs);
    }
    const cfr::NodeId node = tree_.expand(edge, infosets_[known], payoffs);
    for (std::uint32_t action = 0; action < children.size(); ++action) {
        if (!children[action].over) build({node, action}, children[action]);
    }
}

double Poker::value() const {
    double total = 0;
    for (std::size_t i = 0; i < tree_.roots().size(); ++i) {
        total += tree_.roots()[i].chance * tree_.value(cfr::Edge::root(i));
    }
    return total;
}

double Poker::best_response(cfr::Player player) const {
    std::vector<Reached> roots;
    roots.reserve(tree_.roots().size());
    for (std::size_t i = 0; i < tree_.roots().size(); ++i) {
        roots.push_back({cfr::Edge::root(i), tree_.roots()[i].chance});
    }
    return best_response(player, roots);
}

/// The frontier holds all histories that follow one sequence of the player's own actions.
double Poker::best_response(cfr::Player player, std::vector<Reached> frontier) const {
    double total = 0;
    std::map<cfr::InfosetId, std::vector<Reached>> decisions;
    for (std::size_t i = 0; i < frontier.size(); ++i) {
        const auto [edge, reach] = frontier[i];
        const cfr::NodeId node = tree_.link(edge);
        if (!cfr::is_node(node)) {
            total += reach * cfr::sign_for(player) * tree_.value(edge);
        } else if (const cfr::Infoset& set = tree_.infoset_of(node); set.player == player) {
            decisions[tree_.node(node).infoset].push_back({{node, 0}, reach});
        } else {
            for (std::uint32_t action = 0; action < set.actions; ++action) {
                frontier.push_back({{node, action}, reach * tree_.strategy(set)[action]});
            }
        }
    }
    for (auto& [infoset, nodes] : decisions) {
        double best = std::numeric_limits<double>::lowest();
        for (std::uint32_t action = 0; action < tree_.infoset(infoset).actions; ++action) {
            for (Reached& node : nodes) node.edge.action = action;
            best = std::max(best, best_response(player, nodes));
        }
        total += best;
    }
    return total;
}

}  // namespace fogbow::test
