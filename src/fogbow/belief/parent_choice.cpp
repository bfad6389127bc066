#include "fogbow/belief/parent_choice.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <vector>

namespace fogbow {

ParentChoice::ParentChoice(const BoardSet& parents, double share, double likely_share)
    : parents_(parents),
      share_(std::max(share, static_cast<double>(least_parents) / static_cast<double>(parents.size()))),
      least_weight_(std::numeric_limits<float>::max()),
      stride_(static_cast<std::size_t>(std::ceil(1 / std::max(share_ * (1 - likely_share), 1e-9)))) {
    if (likely_share == 0) return;
    std::vector<float> weights(least_parents);
    for (std::size_t i = 0; i < least_parents; ++i) {
        weights[i] = parents.weights[i * parents.size() / least_parents];
    }
    std::sort(weights.begin(), weights.end(), std::greater());
    least_weight_ = weights[static_cast<std::size_t>(share_ * likely_share * least_parents)];
}

std::size_t ParentChoice::copy(std::size_t first, std::size_t last, BoardSet& chosen) const {
    chosen.boards.resize(last - first);
    chosen.weights.resize(last - first);
    // The mean weight must be that of all parents, since successors are scaled by it.
    chosen.total_weight =
        parents_.total_weight * static_cast<double>(last - first) / static_cast<double>(parents_.size());

    std::size_t size = 0;
    std::size_t next_spaced = first + ((stride_ - (first % stride_)) % stride_);
    for (std::size_t i = first; i < last; ++i) {
        chosen.boards[size] = parents_.boards[i];
        chosen.weights[size] = parents_.weights[i];
        size += static_cast<std::size_t>(parents_.weights[i] > least_weight_) |
                static_cast<std::size_t>(i == next_spaced);
        next_spaced += i == next_spaced ? stride_ : 0;
    }
    return size;
}

}  // namespace fogbow
