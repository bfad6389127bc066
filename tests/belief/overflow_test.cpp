#include <gmock/gmock.h>

#include <set>
#include "support/environment.hpp"
#include "support/games.hpp"

namespace fogbow::test {
namespace {

constexpr std::string_view dark_opening = "a3 e6 h3 d6 Nc3 Be7 Nb1 Nd7";

TEST(Overflow, ACapThatJustFitsIsStillExact) {
    const Seat seat = seat_of(start_fen, dark_opening, White);
    const std::size_t size = belief_of(seat).size();
    EXPECT_TRUE(belief_of(seat, {.max_boards = size}).is_exact());

    const Belief capped = belief_of(seat, {.max_boards = size - 1});
    EXPECT_EQ(capped.certainty(), Certainty::Sampled);
    EXPECT_LT(capped.size(), size);
    EXPECT_GT(capped.size(), size * 9 / 10);
}

TEST(Overflow, ASampleHoldsOnlyPossibleBoards) {
    const Seat seat = seat_of(start_fen, dark_opening, White);
    const Belief exact = belief_of(seat);
    const Belief sampled = belief_of(seat, {.max_boards = 200});
    EXPECT_GT(sampled.size(), 150U);
    for (std::size_t i = 0; i < sampled.size(); ++i) ASSERT_TRUE(exact.contains(sampled.board(i)));
}

TEST(Overflow, APassedDeadlineLeavesASampleThatSaysSo) {
    Seat seat = seat_of(start_fen, dark_opening, White);
    const Observation last = seat.observations.back();
    seat.observations.pop_back();
    Belief belief = belief_of(seat);
    belief.observe(last, Deadline::after(Seconds(0)));
    EXPECT_EQ(belief.certainty(), Certainty::Sampled);
    EXPECT_GT(belief.size(), 0U);
}

TEST(Overflow, ATinyBeliefIsNeverEmptyNorFalselyExact) {
    Random random(6);
    int guessed = 0;
    for (std::size_t round = 0; round < 40; ++round) {
        const Game game = random_game({}, 120, random);
        const Color side = colors[round % 2];
        const std::size_t cap = 1 + (round % 5);
        Position truth = Position::start();
        Belief belief(truth, side, shared_updater(),
                      {cap, round, round % 4 < 2 ? Overflow::Uniform : Overflow::Likely});
        for (const Move move : game.moves()) {
            truth = truth.after(move);
            belief.observe(Observation::of(truth, move, side));
            ASSERT_THAT(belief.size(), testing::AllOf(testing::Ge(1U), testing::Le(cap)));
            ASSERT_TRUE(!belief.is_exact() || belief.contains(truth));
            guessed += belief.certainty() == Certainty::Guessed ? 1 : 0;
            for (std::size_t i = 0; i < belief.size(); ++i) {
                const Position board = belief.board(i);
                ASSERT_EQ(view_by_definition(board, side), View::of(truth, side));
                ASSERT_EQ(count(board.pieces().occupied()), count(truth.pieces().occupied()));
                ASSERT_EQ(count(board.pieces().of(King)), 2);
                ASSERT_EQ(board.pieces().of(Pawn) & back_ranks, 0U);
            }
        }
    }
    EXPECT_GT(guessed, 100);
}

TEST(Overflow, KeepsTheLikelyBoardsAndAUniformShare) {
    const Seat seat = seat_of(start_fen, "a3 e6 h3 d6", White);
    const Belief exact = belief_of(seat);
    std::vector<float> weights(exact.packed().weights.begin(), exact.packed().weights.end());
    std::sort(weights.begin(), weights.end(), std::greater());

    std::size_t unlikely = 0;
    const Belief sampled = belief_of(seat, {.max_boards = 100});
    for (std::size_t i = 0; i < exact.size(); ++i) {
        const float weight = exact.packed().weights[i];
        if (weight >= weights[70]) {
            EXPECT_TRUE(sampled.contains(exact.board(i)));
        }
        unlikely += weight < weights[120] && sampled.contains(exact.board(i)) ? 1 : 0;
    }
    EXPECT_GE(unlikely, 4U);
}

TEST(Sample, ByWeightFindsTheHeaviestBoard) {
    const Belief belief = belief_of(seat_of(start_fen, "e4", Black));
    const PageBuffer<float>& weights = belief.packed().weights;
    const Position heaviest = belief.board(
        static_cast<std::size_t>(std::max_element(weights.begin(), weights.end()) - weights.begin()));
    Random random(7);
    for (int round = 0; round < 20; ++round) {
        EXPECT_THAT(belief.sample(10, random, 1), testing::Contains(heaviest));
    }
}

TEST(Sample, DrawsEachBoardOnceAndEvenly) {
    const Belief belief = belief_of(seat_of(start_fen, "e4", Black));
    Random random(7);
    std::set<std::uint64_t> all;
    for (const Position& board : belief.sample(50, random)) EXPECT_TRUE(all.insert(board.hash()).second);
    EXPECT_EQ(all.size(), 20U);

    int with_first = 0;
    for (int round = 0; round < 2000; ++round) {
        const std::vector<Position> boards = belief.sample(5, random);
        with_first += static_cast<int>(std::count(boards.begin(), boards.end(), belief.board(0)));
    }
    EXPECT_NEAR(with_first, 500, 70);
}

}  // namespace
}  // namespace fogbow::test
