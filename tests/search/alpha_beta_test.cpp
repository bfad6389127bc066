#include <gmock/gmock.h>

#include "fogbow/chess/notation.hpp"
#include "fogbow/eval/network_evaluator.hpp"
#include "fogbow/search/alpha_beta.hpp"
#include "support/games.hpp"

namespace fogbow::test {
namespace {

AlphaBeta::Result best_in(std::string_view fen, std::string_view moves = "") {
    NetworkEvaluator evaluator;
    return AlphaBeta(evaluator).search(game_of(fen, moves, Rules::Standard), {.nodes = 100'000});
}

TEST(AlphaBeta, FindsAMateThatBeginsWithASacrifice) {
    const AlphaBeta::Result result = best_in("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1");
    EXPECT_EQ(to_uci(result.move), "a1a6");
    EXPECT_NEAR(result.value, Evaluator::win_in(5), 1e-4);
}

TEST(AlphaBeta, AvoidsStalemate) {
    const Game game = game_of("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1",
                              to_uci(best_in("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1").move), Rules::Standard);
    EXPECT_EQ(game.outcome().ending, Ending::Checkmate);
}

TEST(AlphaBeta, RepeatsWhenItIsLosing) {
    const AlphaBeta::Result result = best_in("7k/8/8/8/8/8/PP6/KQ6 w - - 0 1", "Qc1 Kg8 Qb1 Kh8 Qc1 Kg8 Qb1");
    EXPECT_EQ(to_uci(result.move), "g8h8");
    EXPECT_EQ(result.value, 0);
}

}  // namespace
}  // namespace fogbow::test
