#include "fogbow/belief/draw.hpp"

#include <algorithm>
#include <functional>

#include "fogbow/base/even_draw.hpp"

namespace fogbow {

std::vector<DrawnBoard> pool_boards(const Belief& belief, std::size_t most, double by_weight,
                                    Random& random) {
    const Chances chances(belief, by_weight);
    std::vector<DrawnBoard> pool;
    pool.reserve(std::min(most, belief.size()) + 1);
    draw_evenly(chances, belief.size(), 1, most, random, [&](std::size_t board, double chance) {
        pool.push_back({belief.board(board), static_cast<float>(chance), chances[board]});
    });
    // Rounding can put a single point past the end.
    if (pool.empty()) pool.push_back({belief.board(0), 1, chances[0]});
    return pool;
}

// Priority sampling (Duffield, Lund and Thorup, 2007).
std::vector<DrawnBoard> draw_boards(std::span<const DrawnBoard> pool, std::size_t wanted, Random& random) {
    std::vector<std::pair<float, std::size_t>> priorities;
    priorities.reserve(pool.size());
    for (std::size_t i = 0; i < pool.size(); ++i) {
        priorities.emplace_back(pool[i].chance / (1 - random.unit()), i);
    }
    float threshold = 0;
    if (priorities.size() > wanted) {
        const auto first_loser = priorities.begin() + static_cast<std::ptrdiff_t>(wanted);
        std::nth_element(priorities.begin(), first_loser, priorities.end(), std::greater());
        threshold = first_loser->first;
        priorities.resize(wanted);
    }
    std::sort(priorities.begin(), priorities.end(), std::greater());

    std::vector<DrawnBoard> drawn;
    drawn.reserve(priorities.size());
    for (const auto& [priority, index] : priorities) {
        drawn.push_back(pool[index]);
        drawn.back().chance = std::max(pool[index].chance, threshold);
    }
    return drawn;
}

}  // namespace fogbow
