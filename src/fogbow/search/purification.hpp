#pragma once

#include <span>
#include <vector>

namespace fogbow {

/// The mix to play from the solver's last strategy.
///
/// Under Resolve it is the likeliest move alone. Under Maxmargin the likeliest is mixed with the stable
/// moves, three moves at most, and it takes the weight of the rest.
std::vector<float> purify(std::span<const float> strategy, const std::vector<bool>& stable,
                          bool under_resolve);

}  // namespace fogbow
