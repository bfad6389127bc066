#include <gmock/gmock.h>

#include "support/environment.hpp"
#include "support/games.hpp"

namespace fogbow::test {
namespace {

using testing::HasSubstr;

Ending ending_of(std::string_view fen, std::string_view moves, Rules rules = Rules::Fog) {
    return game_of(fen, moves, rules).outcome().ending;
}

TEST(Game, TakingTheKingWins) {
    EXPECT_EQ(game_of("8/8/8/3k4/8/3K4/8/8 w - - 0 1", "d3d4 d5d4").outcome(),
              (Outcome{Result::BlackWins, Ending::KingTaken}));
    for (const char* text : {"1. e3 f6 2. Qh5 a6 3. Qxe8 1-0", "1.e3 1...f6 2.Qh5+ a6 3.Qxe8#"}) {
        const Game game = game_of(start_fen, text);
        EXPECT_EQ(game.moves().size(), 5U);
        EXPECT_EQ(game.outcome().result, Result::WhiteWins);
    }
    EXPECT_THAT(error_of([] { game_of(start_fen, "e3 f6 Qh5 a6 Qxe8 a5"); }),
                HasSubstr("ply 6: 'a5' comes after the game's end"));
}

TEST(Game, MateEndsOnlyStandardChess) {
    EXPECT_EQ(game_of(start_fen, "1. f3 e6 2. g4 Qh4").legal_moves().size(), 19U);
    EXPECT_EQ(game_of(start_fen, "1. f3 e6 2. g4 Qh4", Rules::Standard).outcome(),
              (Outcome{Result::BlackWins, Ending::Checkmate}));
}

TEST(Game, OnlyHavingNoMoveAtAllIsADrawUnderFog) {
    EXPECT_EQ(game_of("k7/8/8/8/1p6/pPp5/PRP5/KB6 w - - 0 1").outcome(),
              (Outcome{Result::Draw, Ending::NoMoves}));
    EXPECT_EQ(game_of("7k/5K2/6Q1/8/8/8/8/8 b - - 0 1").legal_moves().size(), 3U);
    EXPECT_EQ(ending_of("7k/5K2/6Q1/8/8/8/8/8 b - - 0 1", "", Rules::Standard), Ending::NoMoves);
}

TEST(Game, AHundredQuietPliesDraw) {
    EXPECT_EQ(ending_of("7k/8/8/8/8/8/p7/2K4N w - - 98 80", "h1g3 h8g8"), Ending::FiftyMoves);
    EXPECT_EQ(ending_of("7k/8/8/8/8/8/p7/2K4N w - - 98 80", "h1g3 a2a1n"), Ending::None);
    EXPECT_EQ(ending_of("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80", "Ra8", Rules::Standard), Ending::Checkmate);
}

TEST(Game, TheThirdOccurrenceDraws) {
    EXPECT_EQ(ending_of(start_fen, "g1f3 b8c6 f3g1 c6b8 g1f3 b8c6 f3g1"), Ending::None);
    EXPECT_EQ(ending_of(start_fen, "g1f3 b8c6 f3g1 c6b8 g1f3 b8c6 f3g1 c6b8"), Ending::Repetition);
    // The first position had a castling right, so it is another.
    EXPECT_EQ(ending_of("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "Rh2 Kd8 Rh1 Ke8 Rh2 Kd8 Rh1 Ke8"), Ending::None);
}

TEST(Game, AnUnwiseEnPassantSetsAPositionApartOnlyUnderFog) {
    const std::string_view fen = "5k2/8/8/8/5p2/8/6P1/K4R2 w - - 0 1";
    const std::string_view moves = "g4 Kg8 Kb1 Kf8 Ka1 Kg8 Kb1 Kf8 Ka1";
    EXPECT_EQ(ending_of(fen, moves), Ending::None);
    EXPECT_EQ(ending_of(fen, moves, Rules::Standard), Ending::Repetition);
}

TEST(Game, BareKingsPlayOnUnderFog) {
    EXPECT_EQ(ending_of("4k3/8/8/8/8/8/8/4K3 w - - 0 1", ""), Ending::None);
    EXPECT_EQ(ending_of("4kb2/8/8/8/8/8/8/2B1K3 w - - 0 1", "", Rules::Standard),
              Ending::InsufficientMaterial);
    EXPECT_EQ(ending_of("4kb2/8/8/8/8/8/8/4KB2 w - - 0 1", "", Rules::Standard), Ending::None);
}

TEST(Game, AnIllegalMoveChangesNothing) {
    Game game;
    EXPECT_THAT(error_of([&] { game.play(Move(0, 63)); }), HasSubstr("a1h8"));
    EXPECT_EQ(game.current(), fogbow::Setup());
}

}  // namespace
}  // namespace fogbow::test
