#pragma once

#include "fogbow/fog/seat.hpp"
#include "fogbow/search/draw_knowledge.hpp"

namespace fogbow {

/// What one side has worked out from its seat: the belief, and the state of the draw rules.
class Knowledge {
public:
    Knowledge(const Seat& seat, Updater& updater, const BeliefOptions& options);

    /// Follows the plies that are new, sharing the time among them. Throws InputError with the ply if they
    /// contradict each other.
    void catch_up(const Seat& seat, Deadline deadline);

    const Belief& belief() const { return belief_; }
    const DrawKnowledge& draws() const { return draws_; }

    void shrink() { belief_.shrink(); }

private:
    void leap_ahead(const Seat& seat, Deadline deadline);

    Belief belief_;
    DrawKnowledge draws_;
};

}  // namespace fogbow
