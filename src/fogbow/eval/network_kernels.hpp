#pragma once

#include <cstdint>

#include "fogbow/eval/network.hpp"

namespace fogbow {

/// One side's half of a step through the network: `sums = base + added - removed - captured`.
struct RowUpdate {
    const std::int16_t* base;
    const std::int16_t* added;
    const std::int16_t* removed;
    const std::int16_t* captured;  ///< null for both sides, or for neither
    const std::int16_t* output_weights;
    std::int16_t* sums;
};

/// The network's vector code for one instruction set. It is all in integers, so every set agrees.
struct NetworkKernels {
    /// Updates both sides' sums, and returns the weighted sum of their squared, clipped values.
    std::int32_t (*advance)(const std::array<RowUpdate, 2>& updates);

    /// Adds a row to the sums.
    void (*add)(std::int16_t* sums, const std::int16_t* row);

    /// For the code path in use.
    static NetworkKernels current();
};

}  // namespace fogbow
