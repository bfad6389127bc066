#pragma once

#include "fogbow/belief/board_set.hpp"

namespace fogbow {

/// Which boards to expand when there is no time for all: the heavy ones, and evenly spaced others.
class ParentChoice {
public:
    /// A set no larger than this is always expanded whole.
    static constexpr std::size_t least_parents = 512;

    /// Chooses about `share` of the boards, which must be less than 1, and `likely_share` of those by weight.
    ParentChoice(const BoardSet& parents, double share, double likely_share);

    double share() const { return share_; }

    /// Puts the chosen among boards [first, last) at the front of `chosen`, and returns their number.
    std::size_t copy(std::size_t first, std::size_t last, BoardSet& chosen) const;

private:
    const BoardSet& parents_;
    double share_;
    float least_weight_;
    std::size_t stride_;
};

}  // namespace fogbow
