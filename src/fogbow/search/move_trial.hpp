#pragma once

#include <span>
#include <vector>

#include "fogbow/search/settings.hpp"
#include "fogbow/search/situation.hpp"
#include "fogbow/search/subgame.hpp"
#include "fogbow/search/workforce.hpp"

namespace fogbow {

/// How a move fared on one board.
struct TrialOutcome {
    float value = 0;
    std::optional<Move> reply;  ///< the opponent's likeliest, if the search went on from there
};

/// Solves the game that follows one move, whatever the search thinks of it. Moves that are tried on the
/// same boards with the same limits can be compared; those of one search cannot, since it neglects the
/// ones that it dislikes.
class MoveTrial {
public:
    /// The workforce must outlive this.
    MoveTrial(const SearchSettings& settings, Workforce& workforce);

    /// The outcome on each board, when the mover goes on without knowing which it is. The boards
    /// must differ and have the same moves, and their weights must sum to one.
    std::vector<TrialOutcome> run(const Situation& situation, Move move, std::span<const Position> boards,
                                  std::span<const float> weights, const SearchLimits& limits,
                                  std::uint64_t seed);

private:
    SearchSettings settings_;
    Workforce& workforce_;
    Subgame subgame_;
};

}  // namespace fogbow
