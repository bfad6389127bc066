#include "fogbow/player/time_manager.hpp"

#include <algorithm>

namespace fogbow {

TimeBudget plan_time(const MoveLimits& limits) {
    constexpr Milliseconds untimed(5000);
    constexpr Milliseconds least(1);

    Milliseconds usual = limits.think_time.value_or(limits.clock ? limits.clock->remaining : untimed);
    Milliseconds most = 4 * usual;
    if (limits.clock) {
        // The reserve pays for the host's delays, and for moves that are made when all else is spent.
        constexpr Milliseconds reserve(400);
        constexpr double moves_to_go = 28;
        const Milliseconds spendable = limits.clock->remaining - reserve;
        most = std::min(most, spendable / 3);
        usual = std::min(usual, (spendable / moves_to_go) + (0.8 * limits.clock->increment));
    }
    if (limits.deadline) {
        most = std::min(most, *limits.deadline - std::min(*limits.deadline / 25, Milliseconds(400)));
    }
    most = std::max(most, least);
    return {std::clamp(usual, least, most), most};
}

}  // namespace fogbow
