#include <gmock/gmock.h>

#include "fogbow/chess/fen.hpp"
#include "fogbow/chess/moves.hpp"
#include "support/environment.hpp"
#include "support/games.hpp"

namespace fogbow::test {
namespace {

using testing::HasSubstr;

// The counts are those of the Chess Programming Wiki's "Perft Results".
TEST(Perft, MatchesThePublishedCountsOnEveryCodePath) {
    struct Case {
        std::string_view fen;
        int depth;
        std::uint64_t count;
    };
    const std::vector<Case> cases{
        {start_fen, 5, 4'865'609},
        {"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4, 4'085'603},
        {"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 6, 11'030'083},
        {"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 5, 15'833'292},
        {"rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4, 2'103'487},
        {"r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 4, 3'894'594},
    };
    on_each_code_path([&] {
        for (const Case& item : cases) {
            EXPECT_EQ(perft(position_of(item.fen), item.depth, Rules::Standard), item.count) << item.fen;
        }
    });
}

TEST(Perft, CountsMoreUnderFog) {
    EXPECT_EQ(perft(Position::start(), 3, Rules::Fog), 8902U);
    EXPECT_EQ(perft(Position::start(), 4, Rules::Fog), 197'742U);
    EXPECT_EQ(perft(Position::start(), 4, Rules::Standard), 197'281U);
}

TEST(Perft, EndsALineWhereAKingIsTaken) {
    // White has three moves. After Kxb2 nothing follows; after each other, Black's king has eight.
    const Position position = position_of("8/8/8/8/8/8/1k6/K7 w - - 0 1");
    EXPECT_EQ(perft(position, 1, Rules::Fog), 3U);
    EXPECT_EQ(perft(position, 2, Rules::Fog), 16U);
}

TEST(EnPassant, IgnoresKingSafetyOnlyUnderFog) {
    const Game game = game_of("5k2/2Q4p/P2Qp3/4N3/5p2/B7/4PPPP/RN2KB1R w KQ - 0 29", "g2g4");
    EXPECT_THAT(to_fen(game.current()), testing::EndsWith(" b KQ g3 0 29"));
    EXPECT_THAT(names_of(game.legal_moves()), HasSubstr("f4g3"));
    EXPECT_THAT(to_fen(game.current(), Rules::Standard), testing::EndsWith(" b KQ - 0 29"));
    EXPECT_THAT(names_of(legal_moves(game.position(), Rules::Standard)), testing::Not(HasSubstr("f4g3")));
}

TEST(EnPassant, IsWrittenUnderBothRulesWhenItIsSafe) {
    for (const Rules rules : {Rules::Fog, Rules::Standard}) {
        const Game game = game_of("6k1/2Q4p/P2Qp3/4N3/5p2/B7/4PPPP/RN2KB1R w KQ - 0 29", "g2g4", rules);
        EXPECT_THAT(to_fen(game.current(), rules), testing::EndsWith(" b KQ g3 0 29"));
        EXPECT_THAT(names_of(game.legal_moves()), HasSubstr("f4g3"));
    }
}

TEST(EnPassant, LastsOnePly) {
    const std::string_view fen = "7k/2p5/8/1P6/8/8/8/K7 b - - 0 1";
    EXPECT_EQ(names_of(game_of(fen, "c7c5").legal_moves()), "a1a2 a1b1 a1b2 b5b6 b5c6");
    EXPECT_THAT(names_of(game_of(fen, "c7c5 a1a2 h8h7").legal_moves()), testing::Not(HasSubstr("b5c6")));
    EXPECT_EQ(to_fen(game_of(fen, "c7c5 b5c6").current()), "7k/8/2P5/8/8/8/8/K7 b - - 0 2");
}

TEST(Castling, GoesIntoThroughAndOutOfAttackOnlyUnderFog) {
    for (const std::string rank : {"k5r1", "k4r2", "k3r3"}) {
        const Position position = position_of(rank + "/8/8/8/8/8/8/4K2R w K - 0 1");
        EXPECT_EQ(legal_moves(position).size(), 15U);
        EXPECT_THAT(names_of(legal_moves(position)), HasSubstr("e1g1"));
        EXPECT_THAT(names_of(legal_moves(position, Rules::Standard)), testing::Not(HasSubstr("e1g1")));
    }
}

TEST(Castling, RightsGoWithTheirOwnKingAndRook) {
    EXPECT_EQ(to_fen(position_of("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", "a1a8")),
              "R3k2r/8/8/8/8/8/8/4K2R b Kk - 0 1");
    EXPECT_EQ(to_fen(position_of("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", "e1c1")),
              "r3k2r/8/8/8/8/8/8/2KR3R b kq - 0 1");
    EXPECT_EQ(to_fen(position_of("r1K1k2r/8/8/8/8/8/8/8 w kq - 0 1", "c8c7")),
              "r3k2r/2K5/8/8/8/8/8/8 b kq - 0 1");
}

TEST(Moves, KingsMayTouchAndStandInAttackUnderFog) {
    EXPECT_EQ(legal_moves(position_of("8/8/8/3kK3/8/8/8/8 w - - 0 1")).size(), 8U);
    EXPECT_EQ(legal_moves(position_of("4k3/8/8/8/8/8/8/K3R3 w - - 0 1")).size(), 16U);
}

TEST(Moves, TheListHoldsTheMostKnown) {
    EXPECT_EQ(
        legal_moves(position_of("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1"), Rules::Standard)
            .size(),
        218U);
}

}  // namespace
}  // namespace fogbow::test
