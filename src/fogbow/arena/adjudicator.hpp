#pragma once

#include "fogbow/eval/network_evaluator.hpp"
#include "fogbow/fog/referee.hpp"

namespace fogbow {

/// Ends a game that is as good as decided. It judges the true board as ordinary chess, so the players' own
/// opinions play no part.
class Adjudicator {
public:
    static constexpr int plies_to_hold = 6;

    explicit Adjudicator(int winning_centipawns) : winning_centipawns_(winning_centipawns) {}

    /// To be called after each ply.
    void inspect(Referee& referee) {
        if (referee.outcome().is_over()) return;
        const int score = evaluator_.centipawns(referee.truth().reveal().position());
        const Color leader = score > 0 ? referee.side_to_move() : opposite(referee.side_to_move());
        plies_held_ = std::abs(score) < winning_centipawns_ ? 0 : (leader == leader_ ? plies_held_ : 0) + 1;
        leader_ = leader;
        if (plies_held_ >= plies_to_hold) referee.forfeit(opposite(leader), Ending::Adjudication);
    }

private:
    NetworkEvaluator evaluator_;
    int winning_centipawns_;
    Color leader_ = White;
    int plies_held_ = 0;
};

}  // namespace fogbow
