#pragma once

#include <cstdint>
#include <span>

#include "fogbow/belief/board_set.hpp"

namespace fogbow {

/// How to choose among more boards than there is room for.
struct Thinning {
    double likely_share = 0;  ///< of the room, for the heaviest boards; a uniform sample fills the rest
    std::uint64_t salt = 0;   ///< decides the uniform sample

    /// Moves the `room` boards to keep to the front.
    void apply(std::span<Candidate> candidates, std::size_t room) const;
};

}  // namespace fogbow
