#include "fogbow/player/knowledge.hpp"

namespace fogbow {

Knowledge::Knowledge(const Seat& seat, Updater& updater, const BeliefOptions& options)
    : belief_(seat.start.position, seat.side, updater, options), draws_(seat.start, belief_) {}

void Knowledge::catch_up(const Seat& seat, Deadline deadline) {
    while (belief_.plies() < seat.observations.size()) {
        // Most plies are cheap, so each may take more than an even share.
        const std::size_t ply = belief_.plies();
        const auto left = static_cast<double>(seat.observations.size() - ply);
        const double share = left == 1 ? 1 : std::min(0.5, 4 / left);
        at_place(fmt::format("ply {}", ply + 1),
                 [&] { belief_.observe(seat.observations[ply], deadline.portion(share)); });
        draws_.note(belief_);
    }
}

}  // namespace fogbow
