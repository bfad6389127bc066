#include "fogbow/belief/draw.hpp"

#include <algorithm>
#include <functional>

namespace fogbow {

// Priority sampling (Duffield, Lund and Thorup, 2007).
std::vector<DrawnBoard> draw_boards(const Belief& belief, std::size_t wanted, double by_weight,
                                    Random& random) {
    const Chances chances(belief, by_weight);
    std::vector<std::pair<float, std::size_t>> leaders;
    float threshold = 0;
    const auto keep_the_best = [&] {
        if (leaders.size() <= wanted) return;
        const auto first_loser = leaders.begin() + static_cast<std::ptrdiff_t>(wanted);
        std::nth_element(leaders.begin(), first_loser, leaders.end(), std::greater());
        threshold = first_loser->first;
        leaders.resize(wanted);
    };
    for (std::size_t board = 0; board < belief.size(); ++board) {
        const float luck = 1 - random.unit();
        if (chances[board] < threshold * luck) continue;
        leaders.emplace_back(chances[board] / luck, board);
        if (leaders.size() > 2 * wanted) keep_the_best();
    }
    keep_the_best();
    std::sort(leaders.begin(), leaders.end(), std::greater());

    std::vector<DrawnBoard> drawn;
    drawn.reserve(leaders.size());
    for (const auto& [priority, board] : leaders) {
        drawn.push_back({belief.board(board), std::max(chances[board], threshold)});
    }
    return drawn;
}

}  // namespace fogbow
