#pragma once

#include "fogbow/player/player.hpp"
#include "fogbow/search/alpha_beta.hpp"

namespace fogbow {

/// The engine in one game of standard chess.
class StandardPlayer final : public Player {
public:
    /// The evaluator must outlive the player.
    explicit StandardPlayer(Evaluator& evaluator) : search_(evaluator) {}

    std::optional<Move> choose(const Seat& seat, const MoveLimits& limits) override;

private:
    AlphaBeta search_;
    std::optional<Game> game_;
};

}  // namespace fogbow
