#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "fogbow/base/random.hpp"
#include "fogbow/belief/frame.hpp"
#include "fogbow/belief/updater.hpp"

namespace fogbow {

/// How much of the set of consistent boards a belief holds.
enum class Certainty : std::uint8_t {
    Exact,    ///< all of them, so the true board too
    Sampled,  ///< some of them
    Guessed,  ///< boards that fit the view and the material, but perhaps not the whole past
};

std::string_view name_of(Certainty certainty);

struct BeliefOptions {
    static constexpr std::size_t default_max_boards = 24'000'000;

    std::size_t max_boards = default_max_boards;
    std::uint64_t seed = 0;
};

/// The boards that fit all that one side has observed. It is never empty, and never larger than its cap.
class Belief {
public:
    /// The updater must outlive the belief.
    Belief(const Position& start, Color observer, Updater& updater, const BeliefOptions& options = {});

    /// Follows one ply. Past the cap or the deadline it keeps a sample.
    /// Throws Contradiction, and stays as it was, if no board can fit.
    void observe(const Observation& observation, Deadline deadline = {});

    const Frame& frame() const { return frame_; }
    std::size_t plies() const { return plies_; }
    std::size_t size() const { return set_.size(); }
    Certainty certainty() const { return certainty_; }
    bool is_exact() const { return certainty_ == Certainty::Exact; }

    Position board(std::size_t index) const { return frame_.unpack(set_.boards[index]); }
    const BoardSet& packed() const { return set_; }
    bool contains(const Position& position) const;

    /// Up to `wanted` different boards, each as likely as any other to be drawn, in random order.
    std::vector<Position> sample(std::size_t wanted, Random& random) const;

    /// How many successors fitted the last observation, before duplicates were merged.
    std::size_t last_successors() const { return last_successors_; }

    std::size_t resident_bytes() const { return set_.resident_bytes(); }

    /// Hands back the memory that was needed only when the belief was larger.
    void shrink() {
        set_.boards.shrink_to_fit();
        set_.weights.shrink_to_fit();
    }

private:
    UpdateLimits limits(Deadline deadline);

    Updater* updater_;
    BeliefOptions options_;
    Random random_;
    Frame frame_;
    BoardSet set_;
    Certainty certainty_ = Certainty::Exact;
    std::size_t plies_ = 0;
    std::size_t last_successors_ = 0;
};

}  // namespace fogbow
