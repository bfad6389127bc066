#include "fogbow/search/purification.hpp"

#include <algorithm>
#include <numeric>

namespace fogbow {

std::vector<float> purify(std::span<const float> strategy, const std::vector<bool>& stable,
                          bool under_resolve) {
    constexpr std::size_t most_moves = 3;
    std::vector<std::size_t> order(strategy.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t a, std::size_t b) { return strategy[a] > strategy[b]; });

    std::vector<float> mix(strategy.size());
    mix[order[0]] = 1;
    for (std::size_t rank = 1, kept = 1; rank < order.size() && kept < most_moves && !under_resolve; ++rank) {
        const std::size_t move = order[rank];
        if (!stable[move]) continue;
        mix[move] = strategy[move];
        mix[order[0]] -= strategy[move];
        ++kept;
    }
    return mix;
}

}  // namespace fogbow
