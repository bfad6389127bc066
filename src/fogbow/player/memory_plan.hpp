#pragma once

#include <cstddef>

namespace fogbow {

/// How a bound on the whole process's memory is shared out.
struct MemoryPlan {
    static constexpr std::size_t default_megabytes = 2048;
    static constexpr std::size_t least_megabytes = 128;
    static constexpr std::size_t most_megabytes = 32768;

    std::size_t max_boards;  ///< of the belief that is being updated, whose buffers count too
    std::size_t max_replay_boards;
    std::size_t tree_bytes;    ///< of the search that is running
    std::size_t parked_bytes;  ///< of a worker's other games, together

    static constexpr MemoryPlan for_megabytes(std::size_t megabytes) {
        constexpr std::size_t program_megabytes = 48;
        // Ten boards take 200 bytes, and 300 in the updater's buffer. A replay has one board for every
        // ten in its start, and two in its own set once the belief's sample has joined that.
        constexpr std::size_t bytes_per_ten_boards = 575;
        const std::size_t percent = ((megabytes - program_megabytes) << 20) / 100;
        const std::size_t tens = 66 * percent / bytes_per_ten_boards;
        return {10 * tens, tens, 20 * percent, 14 * percent};
    }
};

}  // namespace fogbow
