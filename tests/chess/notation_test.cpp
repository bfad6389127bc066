#include <gmock/gmock.h>

#include "fogbow/chess/moves.hpp"
#include "fogbow/chess/notation.hpp"
#include "support/environment.hpp"
#include "support/games.hpp"

namespace fogbow::test {
namespace {

using testing::HasSubstr;

std::string san_of(std::string_view fen, std::string_view move, Rules rules = Rules::Fog) {
    return to_san(position_of(fen), parse_move(position_of(fen), move, rules), rules);
}

std::string uci_of(std::string_view fen, std::string_view move) {
    return to_uci(parse_move(position_of(fen), move));
}

TEST(San, APinnedPieceIsARivalUnderFog) {
    const std::string_view fen = "4k3/4r3/8/8/8/1N6/4N3/4K3 w - - 0 1";
    EXPECT_EQ(san_of(fen, "b3d4"), "Nbd4");
    EXPECT_EQ(san_of(fen, "e2d4"), "Ned4");
    EXPECT_EQ(san_of(fen, "b3d4", Rules::Standard), "Nd4");
}

TEST(San, NamesFileRankOrBoth) {
    const std::string_view fen = "7k/8/8/8/8/1N6/8/1N1K1N2 w - - 0 1";
    EXPECT_EQ(san_of(fen, "b1d2"), "Nb1d2");
    EXPECT_EQ(san_of(fen, "b3d2"), "N3d2");
    EXPECT_EQ(san_of(fen, "f1d2"), "Nfd2");
    EXPECT_THAT(error_of([&] { uci_of(fen, "Nbd2"); }), HasSubstr("ambiguous: it could be b1d2 or b3d2"));
}

TEST(San, MarksChecksOnlyUnderStandardRules) {
    const std::string_view fen = "6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1";
    EXPECT_EQ(san_of(fen, "a1a8"), "Ra8");
    EXPECT_EQ(san_of(fen, "a1a8", Rules::Standard), "Ra8#");
}

TEST(ParseMove, TakesWhatPeopleType) {
    const std::string_view fen = "3rk3/2P5/8/3pP3/8/2p5/1P1B4/R3K2R w KQ d6 0 1";
    for (const char* text : {"O-O", "0-0", "o-o", "e1g1", "e1h1", "O-O+"}) {
        EXPECT_EQ(uci_of(fen, text), "e1g1");
    }
    for (const char* text : {"c8=N", "c8N", "c8n", "c7c8n", "c7-c8=N!?"}) {
        EXPECT_EQ(uci_of(fen, text), "c7c8n");
    }
    for (const char* text : {"exd6", "ed6", "e5d6", "e5xd6"}) EXPECT_EQ(uci_of(fen, text), "e5d6");
    EXPECT_EQ(uci_of(fen, "bxc3"), "b2c3");
    EXPECT_EQ(uci_of(fen, "Bxc3"), "d2c3");
    EXPECT_EQ(uci_of(fen, "rb1"), "a1b1");
    EXPECT_EQ(uci_of(fen, "cxd8=B"), "c7d8b");
}

TEST(ParseMove, ErrorsNameTheCause) {
    const std::string_view fen = "4k3/2P5/8/8/8/8/8/4K2R w K - 0 1";
    EXPECT_THAT(error_of([&] { uci_of(fen, "c8"); }), HasSubstr("must promote"));
    EXPECT_THAT(error_of([&] { uci_of(fen, "c7c8k"); }), HasSubstr("must promote"));
    for (const char* text : {"Kg1", "O-O-O", "h1h2q", "a2a3"}) {
        EXPECT_THAT(error_of([&] { uci_of(fen, text); }), HasSubstr("not a legal move"));
    }
    for (const char* text : {"", "R", "+", "=Q", "e9", "hello", "Ri2"}) {
        EXPECT_THAT(error_of([&] { uci_of(fen, text); }), HasSubstr("is not a move"));
    }
}

TEST(ParseMove, ReadsBackEveryMoveOfRandomGames) {
    Random random(3);
    for (int round = 0; round < 8; ++round) {
        Position position = Position::start();
        const Game game = random_game({}, 150, random);
        for (const Move played : game.moves()) {
            for (const Move move : legal_moves(position)) {
                ASSERT_EQ(parse_move(position, to_san(position, move)), move) << to_san(position, move);
                ASSERT_EQ(parse_move(position, to_uci(move)), move) << to_uci(move);
            }
            position = position.after(played);
        }
    }
}

}  // namespace
}  // namespace fogbow::test
