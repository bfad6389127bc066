#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "fogbow/base/deadline.hpp"
#include "fogbow/base/thread_pool.hpp"
#include "fogbow/belief/board_set.hpp"
#include "fogbow/belief/thinning.hpp"

namespace fogbow {

/// A map from boards to their successors, in the form of `Transition::apply`.
struct Expansion {
    std::function<std::size_t(const BoardSet&, std::size_t first, std::size_t last, Candidate* out)> apply;
    bool may_merge;  ///< if not, no board has more than one successor and no two have the same
};

struct UpdateLimits {
    std::size_t max_boards = 0;
    Deadline deadline;
    Thinning thinning;
};

struct UpdateReport {
    std::size_t successors = 0;  ///< before duplicates were merged
    bool complete = true;        ///< false if the cap or the deadline cost a board
};

/// Applies an expansion to a set of boards on all threads. It keeps its buffers, because fresh pages are
/// slow, and any number of beliefs can take turns with one.
///
/// Successors are scattered by hash into buckets that fit the cache, and each bucket is merged alone.
/// When the buckets fill up they are merged and filled again, so the buffer never needs to hold them all.
class Updater {
public:
    explicit Updater(ThreadPool& threads);

    /// `out` may be `parents`. If no successor is found, `out` is left as it was.
    UpdateReport run(const BoardSet& parents, const Expansion& expansion, const UpdateLimits& limits,
                     BoardSet& out);

    /// The buffer's size, in candidates, for sets of up to `max_boards`.
    static std::size_t buffer_size_for(std::size_t max_boards);

private:
    /// The free part of one thread's share of one bucket.
    struct Lane {
        Candidate* next;
        Candidate* end;
    };

    struct alignas(64) Worker {
        PageBuffer<Candidate> staged;
        std::size_t scattered = 0;  // of the staged candidates
        std::size_t successors = 0;
        std::vector<Lane> lanes;
        std::vector<std::uint32_t> table;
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
};

}  // namespace fogbow
