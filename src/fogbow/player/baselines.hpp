#pragma once

#include "fogbow/eval/evaluator.hpp"
#include "fogbow/player/knowledge.hpp"
#include "fogbow/player/player.hpp"

namespace fogbow {

class RandomPlayer final : public Player {
public:
    explicit RandomPlayer(std::uint64_t seed) : random_(seed) {}
    std::optional<Move> choose(const Seat& seat, const MoveLimits& limits) override;

private:
    Random random_;
};

/// Takes the dearest piece in sight, and otherwise moves at random.
class GreedyPlayer final : public Player {
public:
    explicit GreedyPlayer(std::uint64_t seed) : random_(seed) {}
    std::optional<Move> choose(const Seat& seat, const MoveLimits& limits) override;

private:
    Random random_;
};

/// A defender for endings, which never changes. It takes a king if it can, and otherwise plays at random
/// among the moves that leave its own to be taken on the fewest boards of its belief, captures first.
class CautiousPlayer final : public Player {
public:
    /// The updater must outlive the player.
    CautiousPlayer(Updater& updater, const BeliefOptions& options)
        : updater_(updater), options_(options), random_(options.seed) {}
    std::optional<Move> choose(const Seat& seat, const MoveLimits& limits) override;

private:
    Updater& updater_;
    BeliefOptions options_;
    Random random_;
    std::optional<Knowledge> knowledge_;
};

/// Plays the move with the best mean value over 64 boards of its belief. It does not search.
class AveragePlayer final : public Player {
public:
    /// The evaluator and the updater must outlive the player.
    AveragePlayer(Evaluator& evaluator, Updater& updater, const BeliefOptions& options)
        : evaluator_(evaluator), updater_(updater), options_(options), random_(options.seed) {}

    std::optional<Move> choose(const Seat& seat, const MoveLimits& limits) override;

private:
    Evaluator& evaluator_;
    Updater& updater_;
    BeliefOptions options_;
    Random random_;
    std::optional<Knowledge> knowledge_;
};

}  // namespace fogbow
