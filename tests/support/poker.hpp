#pragma once

#include <map>
#include <string>
#include <vector>

#include "fogbow/cfr/tree.hpp"

namespace fogbow::test {

/// Kuhn and Leduc poker in the engine's tree. All cards are dealt at the roots, and shown when the rules say.
class Poker {
public:
    static Poker kuhn() { return Poker(1, {1}, 1); }
    static Poker leduc() { return Poker(2, {2, 4}, 2); }

    cfr::Tree& tree() { return tree_; }
    std::size_t infoset_count() const { return infosets_.size(); }

    /// The first player's expected winnings under the tree's strategies.
    double value() const;

    /// What the two best responses win together, which is zero at an equilibrium.
    double exploitability() const { return best_response(cfr::Max) + best_response(cfr::Min); }

private:
    struct Hand {
        std::vector<int> ranks;  // the players', then the public card's
        std::string history;
        std::array<int, 2> paid{1, 1};
        std::size_t round = 0;
        int actions = 0;  // in this round
        int raises = 0;
        bool over = false;
        float payoff = 0;

        std::size_t mover() const { return static_cast<std::size_t>(actions % 2); }
    };

    struct Reached {
        cfr::Edge edge;
        double reach;
    };

    Poker(int suits, std::vector<int> bets, int max_raises);

    std::vector<Hand> options(const Hand& hand) const;
    void build(cfr::Edge edge, const Hand& hand);
    double best_response(cfr::Player player) const;
    double best_response(cfr::Player player, std::vector<Reached> frontier) const;

    std::vector<int> bets_;
    int max_raises_;
    cfr::Tree tree_;
    std::map<std::string, cfr::InfosetId> infosets_;
};

}  // namespace fogbow::test
