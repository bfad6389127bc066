#include "fogbow/belief/thinning.hpp"

#include <algorithm>

namespace fogbow {

void Thinning::apply(std::span<Candidate> candidates, std::size_t room) const {
    const auto likely = static_cast<std::size_t>(likely_share * static_cast<double>(room));
    if (likely > 0) {
        std::nth_element(candidates.begin(), candidates.begin() + static_cast<std::ptrdiff_t>(likely),
                         candidates.end(),
                         [](const Candidate& a, const Candidate& b) { return a.weight > b.weight; });
    }
    Random random(salt ^ candidates.front().board().hash());
    for (std::size_t i = likely; i < room; ++i) {
        std::swap(candidates[i], candidates[i + random.below(candidates.size() - i)]);
    }
}

}  // namespace fogbow
