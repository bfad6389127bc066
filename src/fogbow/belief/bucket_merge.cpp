#include "fogbow/belief/bucket_merge.hpp"

#include <bit>

namespace fogbow {

std::size_t BucketMerge::run(std::span<Candidate> merged, std::span<const std::span<Candidate>> parts) {
    std::size_t candidates = merged.size();
    for (const std::span<Candidate> part : parts) candidates += part.size();
    const std::size_t mask = std::bit_ceil((4 * candidates) + 2) - 1;
    table_.assign(mask + 1, 0);
    std::uint32_t* const table = table_.data();

    const auto first_slot = [&](const Candidate& candidate) {
        __builtin_prefetch(reinterpret_cast<const char*>(&candidate) + 2048);
        return (candidate.board().hash() >> 28) & mask;
    };
    Candidate* const front = merged.data();
    std::uint32_t distinct = 0;
    for (const Candidate& candidate : merged) {
        std::size_t slot = first_slot(candidate);
        while (table[slot] != 0) slot = (slot + 1) & mask;
        table[slot] = ++distinct;
    }

    // Whether a candidate is new cannot be predicted, so only collisions branch: each is written behind
    // the distinct ones with no weight, and then adds its weight to that copy or to its earlier twin.
    for (const std::span<Candidate> part : parts) {
        for (const Candidate& candidate : part) {
            std::size_t slot = first_slot(candidate);
            const PackedBoard board = candidate.board();
            const float weight = candidate.weight;
            front[distinct] = Candidate::of(board, 0);
            for (;; slot = (slot + 1) & mask) {
                const std::uint32_t is_new = table[slot] == 0 ? 1 : 0;
                const std::uint32_t entry = table[slot] | ((distinct + 1) & (0 - is_new));
                Candidate& known = front[entry - 1];
                if (((known.occupied ^ board.occupied) | (known.kinds ^ board.kinds)) != 0) continue;
                known.weight += weight;
                table[slot] = entry;
                distinct += is_new;
                break;
            }
        }
    }
    return distinct;
}

}  // namespace fogbow
