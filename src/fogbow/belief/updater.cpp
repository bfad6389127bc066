#include "fogbow/belief/updater.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <numeric>

#include "fogbow/chess/move.hpp"

namespace fogbow {
namespace {

constexpr std::size_t parents_per_chunk = 128;
constexpr std::size_t parents_per_block = 16384;
constexpr std::size_t candidates_per_bucket = 24576;
constexpr std::size_t max_buckets = 2048;
constexpr std::size_t least_work_to_share = 8192;

/// A size that a bucket with this mean exceeds about once in a billion times.
std::size_t with_slack(std::size_t mean) {
    return mean + static_cast<std::size_t>(6 * std::sqrt(static_cast<double>(mean))) + 32;
}

/// Adds the candidates of a bucket to its distinct ones, which it compacts at the front of the bucket.
class BucketMerge {
public:
    BucketMerge(Candidate* front, std::size_t candidates, std::vector<std::uint32_t>& table)
        : front_(front), mask_(std::bit_ceil((2 * candidates) + 2) - 1) {
        table.assign(mask_ + 1, 0);
        table_ = table.data();
    }

    std::size_t size() const { return size_; }

    /// Whether a candidate is new cannot be predicted, so only collisions branch.
    void add(const Candidate* first, const Candidate* last) {
        std::uint32_t size = size_;
        for (; first != last; ++first) {
            const Candidate candidate = *first;
            front_[size] = Candidate::of(candidate.board(), 0);
            for (std::size_t slot = (candidate.board().hash() >> 24) & mask_;; slot = (slot + 1) & mask_) {
                const std::uint32_t is_new = table_[slot] == 0 ? 1 : 0;
                const std::uint32_t entry = table_[slot] | ((size + 1) & (0 - is_new));
                Candidate& known = front_[entry - 1];
                if (((known.occupied ^ candidate.occupied) | (known.kinds ^ candidate.kinds)) != 0) continue;
                known.weight += candidate.weight;
                table_[slot] = entry;
                size += is_new;
                break;
            }
        }
        size_ = size;
    }

private:
    Candidate* front_;
    std::size_t mask_;
    std::uint32_t* table_;  // an index into the front, plus one
    std::uint32_t size_ = 0;
};

}  // namespace

/// One update.
class Updater::Job {
public:
    Job(Updater& updater, const BoardSet& parents, const Expansion& expansion, const UpdateLimits& limits)
        : updater_(updater),
          buckets_(updater.buckets_),
          parents_(parents),
          expansion_(expansion),
          limits_(limits) {}

    UpdateReport run(BoardSet& out) {
        if (expansion_.may_merge) {
            for (std::size_t expected = estimate_successors(); !merge_all(expected);)
                expected = (2 * expected) + 1;
        } else {
            filter_all();
        }
        if (successors_ > 0) collect(out);
        return {successors_, complete_};
    }

private:
    /// Calls `task(worker, i)` for each i below `tasks`.
    template <class Task>
    void share_out(std::size_t tasks, const Task& task) {
        std::atomic<std::size_t> next{0};
        updater_.threads_.run(workers_.size(), [&](std::size_t worker) {
            for (std::size_t i = next++; i < tasks; i = next++) task(workers_[worker], i);
        });
    }

    void hire_workers(std::size_t work) {
        workers_ =
            std::span(updater_.workers_).first(work < least_work_to_share ? 1 : updater_.workers_.size());
    }

    void filter_all() {
        hire_workers(parents_.size() / 4);
        updater_.buffer_.reset(parents_.size());
        buckets_.resize((parents_.size() + parents_per_block - 1) / parents_per_block);
        const Deadline deadline = limits_.deadline.portion(0.5);
        share_out(buckets_.size(), [&](Worker& /*worker*/, std::size_t block) {
            const std::size_t first = block * parents_per_block;
            Bucket& bucket = buckets_[block] = {updater_.buffer_.data() + first, 0};
            if (block > 0 && deadline.passed()) {
                complete_ = false;
                return;
            }
            bucket.kept = expansion_.apply(
                parents_, first, std::min(first + parents_per_block, parents_.size()), bucket.begin);
        });
        successors_ = total_kept();
        if (successors_ > limits_.max_boards) thin_all();
    }

    std::size_t estimate_successors() {
        constexpr std::size_t samples = 512;
        if (parents_.size() <= 2 * samples) return 24 * parents_.size();
        Candidate* const scratch = updater_.workers_[0].staged.data();
        std::size_t found = 0;
        for (std::size_t i = 0; i < samples; ++i) {
            const std::size_t parent = i * parents_.size() / samples;
            found += expansion_.apply(parents_, parent, parent + 1, scratch);
        }
        return (with_slack(found) + (found / 8)) * parents_.size() / samples;
    }

    /// False if the estimate was so low that the buckets cannot hold the distinct boards.
    bool merge_all(std::size_t expected) {
        lay_out_buckets(expected);
        while (true) {
            open_lanes();
            // Merging and collecting take longer than scattering.
            const Deadline deadline = limits_.deadline.portion(0.35);
            updater_.threads_.run(workers_.size(),
                                  [&](std::size_t worker) { scatter(workers_[worker], deadline); });
            share_out(buckets_.size(), [&](Worker& worker, std::size_t bucket) { merge(worker, bucket); });

            const bool unfinished =
                next_parent_ < parents_.size() ||
                std::any_of(
                    workers_.begin(), workers_.end(),
                    [](const Worker& worker) { return worker.scattered < worker.staged.size(); });
            if (!unfinished) break;
            if (out_of_time_ || limits_.deadline.passed()) {
                complete_ = false;
                break;
            }
            const auto crowded = [&](const Bucket& bucket) {
                return bucket.kept + workers_.size() > bucket_size_ * 7 / 8;
            };
            if (std::any_of(buckets_.begin(), buckets_.end(), crowded)) return false;
        }
        for (const Worker& worker : workers_) successors_ += worker.successors;
        if (total_kept() > limits_.max_boards) thin_all();
        return true;
    }

    void lay_out_buckets(std::size_t expected) {
        hire_workers(expected);
        const std::size_t room = std::min(expected, buffer_size_for(limits_.max_boards));
        const std::size_t wanted =
            std::max(room / candidates_per_bucket, workers_.size() > 1 ? 4 * workers_.size() : 1);
        // Each bucket is thinned alone, which is fair only while each keeps many boards.
        const std::size_t most =
            std::clamp<std::size_t>(std::bit_floor(limits_.max_boards / 64), 1, max_buckets);
        buckets_.resize(std::min(std::bit_ceil(wanted), most));
        bucket_size_ = with_slack(room / buckets_.size() / workers_.size()) * workers_.size();
        updater_.buffer_.reset(bucket_size_ * buckets_.size());
        for (std::size_t i = 0; i < buckets_.size(); ++i)
            buckets_[i] = {updater_.buffer_.data() + (i * bucket_size_), 0};
        for (Worker& worker : workers_) {
            worker.staged.clear();
            worker.scattered = worker.successors = 0;
        }
        next_parent_ = 0;
        complete_ = true;
    }

    Candidate* lane_start(const Bucket& bucket, std::size_t worker) const {
        return bucket.begin + bucket.kept + ((bucket_size_ - bucket.kept) * worker / workers_.size());
    }

    void open_lanes() {
        for (std::size_t worker = 0; worker < workers_.size(); ++worker) {
            std::vector<Lane>& lanes = workers_[worker].lanes;
            lanes.clear();
            for (const Bucket& bucket : buckets_)
                lanes.push_back({lane_start(bucket, worker), lane_start(bucket, worker + 1)});
        }
    }

    /// Goes on until the parents or the time run out, or one of the worker's lanes is full.
    void scatter(Worker& worker, Deadline deadline) {
        const int shift = 32 - std::countr_zero(buckets_.size());
        Lane* const lanes = worker.lanes.data();
        while (true) {
            const Candidate* const staged = worker.staged.data();
            for (std::size_t i = worker.scattered, end = worker.staged.size(); i < end; ++i) {
                Lane& lane = lanes[(staged[i].board().hash() >> 32) >> shift];
                if (lane.next == lane.end) [[unlikely]] {
                    worker.scattered = i;
                    return;
                }
                __builtin_prefetch(reinterpret_cast<const char*>(lane.next) + 128, 1);
                *lane.next++ = staged[i];
            }
            worker.scattered = worker.staged.size();
            if (next_parent_ > 0 && next_parent_ < parents_.size() && deadline.passed()) {
                out_of_time_ = true;
                return;
            }
            const std::size_t first = next_parent_.fetch_add(parents_per_chunk);
            if (first >= parents_.size()) return;
            const std::size_t last = std::min(first + parents_per_chunk, parents_.size());
            worker.staged.resize(expansion_.apply(parents_, first, last, worker.staged.data()));
            worker.scattered = 0;
            worker.successors += worker.staged.size();
        }
    }

    void merge(Worker& merger, std::size_t index) {
        Bucket& bucket = buckets_[index];
        std::size_t candidates = bucket.kept;
        for (std::size_t worker = 0; worker < workers_.size(); ++worker) {
            candidates +=
                static_cast<std::size_t>(workers_[worker].lanes[index].next - lane_start(bucket, worker));
        }
        BucketMerge distinct(bucket.begin, candidates, merger.table);
        distinct.add(bucket.begin, bucket.begin + bucket.kept);
        for (std::size_t worker = 0; worker < workers_.size(); ++worker) {
            distinct.add(lane_start(bucket, worker), workers_[worker].lanes[index].next);
        }
        bucket.kept = distinct.size();
        const std::size_t quota = limits_.max_boards / buckets_.size();
        if (bucket.kept > with_slack(quota)) thin(bucket, quota);
    }

    void thin(Bucket& bucket, std::size_t room) {
        if (bucket.kept <= room) return;
        limits_.thinning.apply({bucket.begin, bucket.kept}, room);
        bucket.kept = room;
        complete_ = false;
    }

    void thin_all() {
        const std::size_t total = total_kept();
        if (total == 0) return;
        // Rounding on the running sum shares out the room exactly, however small it is.
        std::vector<std::size_t> rooms;
        rooms.reserve(buckets_.size());
        std::size_t before = 0;
        for (const Bucket& bucket : buckets_) {
            rooms.push_back(((before + bucket.kept) * limits_.max_boards / total) -
                            (before * limits_.max_boards / total));
            before += bucket.kept;
        }
        share_out(buckets_.size(), [&](Worker& /*worker*/, std::size_t i) { thin(buckets_[i], rooms[i]); });
    }

    std::size_t total_kept() const {
        std::size_t total = 0;
        for (const Bucket& bucket : buckets_) total += bucket.kept;
        return total;
    }

    void collect(BoardSet& out) {
        std::vector<std::size_t> starts{0};
        for (const Bucket& bucket : buckets_) starts.push_back(starts.back() + bucket.kept);
        out.boards.reset(starts.back());
        out.weights.reset(starts.back());
        std::vector<double> sums(buckets_.size());
        share_out(buckets_.size(), [&](Worker& /*worker*/, std::size_t index) {
            const Bucket bucket = buckets_[index];
            PackedBoard* const boards = out.boards.data() + starts[index];
            float* const weights = out.weights.data() + starts[index];
            double sum = 0;
            for (std::size_t i = 0; i < bucket.kept; ++i) {
                boards[i] = bucket.begin[i].board();
                weights[i] = bucket.begin[i].weight;
                sum += static_cast<double>(weights[i]);
            }
            sums[index] = sum;
        });
        out.total_weight = std::accumulate(sums.begin(), sums.end(), 0.0);
    }

    Updater& updater_;
    std::vector<Bucket>& buckets_;
    const BoardSet& parents_;
    const Expansion& expansion_;
    const UpdateLimits& limits_;
    std::span<Worker> workers_;
    std::size_t bucket_size_ = 0;
    std::size_t successors_ = 0;
    std::atomic<bool> complete_{true};
    std::atomic<bool> out_of_time_{false};
    alignas(64) std::atomic<std::size_t> next_parent_{0};
};

Updater::Updater(ThreadPool& threads) : threads_(threads), workers_(threads.size()) {
    for (Worker& worker : workers_) worker.staged.reserve(parents_per_chunk * max_moves);
}

std::size_t Updater::buffer_size_for(std::size_t max_boards) {
    constexpr std::size_t always_affordable = std::size_t{1} << 20;
    return std::max(max_boards + (max_boards / 2), always_affordable);
}

UpdateReport Updater::run(const BoardSet& parents, const Expansion& expansion, const UpdateLimits& limits,
                          BoardSet& out) {
    return Job(*this, parents, expansion, limits).run(out);
}

}  // namespace fogbow
