#pragma once

#include "fogbow/player/level.hpp"
#include "fogbow/player/player.hpp"
#include "fogbow/search/alpha_beta.hpp"

namespace fogbow {

/// The engine in one game of standard chess.
class StandardPlayer final : public Player {
public:
    /// The evaluator must outlive the player.
    explicit StandardPlayer(Evaluator& evaluator, const Level& level = {}, std::uint64_t seed = 0)
        : evaluator_(evaluator), level_(level), seed_(seed) {}

    std::optional<Move> choose(const Seat& seat, const MoveLimits& limits) override;

private:
    Evaluator& evaluator_;
    Level level_;
    std::uint64_t seed_;
    std::optional<AlphaBeta> search_;
    std::optional<Game> game_;
};

}  // namespace fogbow
