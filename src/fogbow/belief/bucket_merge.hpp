#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fogbow/belief/board_set.hpp"

namespace fogbow {

/// Merges the duplicates of a bucket that fits the cache, and sums their weights.
class BucketMerge {
public:
    /// Adds the parts to `merged`, which has no duplicates and lies before them, and returns its new size.
    /// It grows over the parts, which must be in ascending order.
    std::size_t run(std::span<Candidate> merged, std::span<const std::span<Candidate>> parts);

private:
    std::vector<std::uint32_t> table_;  // an index into the distinct boards, plus one
};

}  // namespace fogbow
