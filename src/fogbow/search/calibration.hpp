#pragma once

#include <vector>

#include "fogbow/search/subgame.hpp"

namespace fogbow {

/// Lets the boards learn from each other. What the search finds about one of the engine's moves on some
/// boards, beyond their first values, is added to that move's value on the boards where it is still a leaf.
/// A move can then be judged long before it has been expanded on all of them.
class Calibration {
public:
    /// `doubt` is how many boards that showed nothing new are counted in, to damp the first findings.
    Calibration(Subgame& subgame, float doubt) : subgame_(subgame), doubt_(doubt) {}

    /// Takes in any new roots, and sets the leaves.
    void apply();

private:
    struct Board {
        cfr::NodeId node;
        std::size_t group;
        float chance;
        std::size_t first_value;
    };

    struct Finding {
        float shift = 0;
        float weight = 0;
        float boards = 0;
    };

    void take_in_new_roots();

    Subgame& subgame_;
    float doubt_;
    std::size_t groups_seen_ = 0;
    std::vector<Board> boards_;
    std::vector<float> first_values_;  // by board and move; `unknown` where there is nothing to learn
    std::vector<Finding> findings_;
};

}  // namespace fogbow
