#include "fogbow/belief/king_risk.hpp"

#include <algorithm>

namespace fogbow {

KingRisk king_risk(const Belief& belief, Move move) {
    const BoardSet& set = belief.packed();
    KingRisk risk;
    for (std::size_t i = 0; i < set.size(); ++i) {
        const Position after = belief.board(i).after(move);
        if (after.king_taken() || !after.can_take_king()) continue;
        risk.share += 1;
        risk.chance += static_cast<double>(set.weights[i]);
    }
    return {risk.share / static_cast<double>(set.size()), std::min(1.0, risk.chance / set.total_weight)};
}

}  // namespace fogbow
