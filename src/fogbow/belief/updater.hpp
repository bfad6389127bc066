#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "fogbow/base/deadline.hpp"
#include "fogbow/base/thread_pool.hpp"
#include "fogbow/belief/board_set.hpp"
#include "fogbow/belief/bucket_merge.hpp"
#include "fogbow/belief/thinning.hpp"

namespace fogbow {

/// A map from boards to their successors.
struct Expansion {
    /// Writes the successors of boards [first, last), at most `max_moves` each, and returns their number.
    std::function<std::size_t(const BoardSet&, std::size_t first, std::size_t last, Candidate* out)> apply;
    bool may_merge;  ///< if not, no board has more than one successor and no two have the same

    /// Each board is its own successor.
    static Expansion identity(bool may_merge);
};

struct UpdateLimits {
    std::size_t max_boards = 0;
    Deadline deadline;
    Thinning thinning;
};

struct UpdateReport {
    std::size_t successors = 0;  ///< before duplicates were merged
    std::size_t kept = 0;
    bool complete = true;  ///< false if the cap or the deadline cost a board
};

/// Applies an expansion to a set of boards on all threads. It keeps its buffers, because fresh pages are
/// slow, and any number of beliefs can take turns with one.
///
/// Successors are scattered by hash into buckets that fit the cache, and each bucket is merged alone.
/// When the buckets fill up they are merged and filled again, so the buffer never needs to hold them all.
/// If the deadline will not allow for all parents, the likeliest are expanded.
class Updater {
public:
    explicit Updater(ThreadPool& threads);

    /// `out` may be `parents`. If no board is kept, `out` is left as it was.
    UpdateReport run(const BoardSet& parents, const Expansion& expansion, const UpdateLimits& limits,
                     BoardSet& out);

    /// About how many boards can go through one of the opponent's moves in that time, on this machine.
    std::size_t affordable_boards(Seconds time) const;

    /// The buffer's size, in candidates, for sets of up to `max_boards`.
    static std::size_t buffer_size_for(std::size_t max_boards);

private:
    /// The free part of one thread's share of one bucket.
    struct Lane {
        Candidate* next;
        Candidate* end;
    };

    struct alignas(64) Worker {
        BoardSet chosen;
        PageBuffer<Candidate> staged;
        std::size_t scattered = 0;  // of the staged candidates
        std::size_t parents = 0;
        std::size_t successors = 0;
        std::vector<Lane> lanes;
        std::vector<std::span<Candidate>> parts;
        BucketMerge merge;
        Thinning::Ranks ranks;
    };

    /// A stretch of the buffer that starts with `kept` finished candidates.
    struct Bucket {
        Candidate* begin;
        std::size_t kept;
    };

    class Job;

    ThreadPool& threads_;
    PageBuffer<Candidate> buffer_;
    std::vector<Worker> workers_;
    std::vector<Bucket> buckets_;
    Seconds time_per_step_;  // a running mean; a board and each of its successors are a step
};

}  // namespace fogbow
