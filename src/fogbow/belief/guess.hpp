#pragma once

#include "fogbow/base/random.hpp"
#include "fogbow/belief/board_set.hpp"
#include "fogbow/belief/transition.hpp"

namespace fogbow {

/// The last resort, when no board has a successor that fits: up to `wanted` distinct boards made from
/// `parents` by moving as few pieces as it takes. They fit the view and the known material.
/// Empty only if the view shows more than the opponent can have.
BoardSet guess_boards(const BoardSet& parents, const Transition& transition, std::size_t wanted,
                      Random& random);

}  // namespace fogbow
