#pragma once

#include <span>

#include "fogbow/search/draw_knowledge.hpp"

namespace fogbow {

/// All that a search may know: one side's belief, and its observations.
struct Situation {
    const Belief& belief;
    const DrawKnowledge& draws;
    std::span<const Observation> observations;
    const MoveList& allowed;  ///< the moves that the host accepts; not empty
};

}  // namespace fogbow
