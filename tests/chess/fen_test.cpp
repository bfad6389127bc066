#include <gmock/gmock.h>

#include "fogbow/chess/fen.hpp"
#include "support/environment.hpp"
#include "support/games.hpp"

namespace fogbow::test {
namespace {

using testing::HasSubstr;

TEST(Fen, ABoardHasOneSpelling) {
    const Position played = position_of(start_fen, "e2e4");
    const Position read = position_of("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1");
    EXPECT_EQ(played, read);
    EXPECT_EQ(played.hash(), read.hash());
    EXPECT_EQ(to_fen(read), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
}

TEST(Fen, ReadsBackEveryPositionOfRandomGames) {
    Random random(1);
    for (int round = 0; round < 30; ++round) {
        fogbow::Setup setup;
        const Game game = random_game(setup, 150, random);
        for (const Move move : game.moves()) {
            setup = setup.after(move);
            ASSERT_EQ(parse_fen(to_fen(setup)), setup) << to_fen(setup);
        }
    }
}

TEST(Fen, CountersAreOptional) {
    EXPECT_EQ(to_fen(parse_fen("  4k3/8/8/8/8/8/8/4K3  b - - ")), "4k3/8/8/8/8/8/8/4K3 b - - 0 1");
}

TEST(Fen, ErrorsNameTheCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "0 fields"},
        {"4k3/8/8/8/8/8/4K3 w - - 0 1", "7 ranks"},
        {"4k4/8/8/8/8/8/8/4K3 w - - 0 1", "rank 8 has 9 squares"},
        {"4k3/8/8/8/8/8/8/4K2X w - - 0 1", "rank 1 has 'X'"},
        {"8/8/8/8/8/8/8/4K3 w - - 0 1", "black has 0 kings"},
        {"4k3/8/8/8/8/8/8/P3K3 w - - 0 1", "pawn cannot stand on a1"},
        {"4k3/8/8/8/8/NNNNNNNN/NNNNNNNN/4K3 w - - 0 1", "more than 16 pieces"},
        {"4k3/8/8/8/8/8/8/4K3 x - - 0 1", "side to move is 'x'"},
        {"4k3/8/8/8/8/8/8/4K3 w K - 0 1", "castling right 'K' needs a white rook on h1"},
        {"3k3r/8/8/8/8/8/8/4K3 w k - 0 1", "needs the black king on e8"},
        {"4k3/8/8/8/8/8/8/4K2R w KK - 0 1", "castling rights are 'KK'"},
        {"4k3/8/8/8/8/8/8/4K3 w - e6 0 1", "no black pawn can just have passed"},
        {"4k3/8/8/8/8/8/8/4K3 w - e9 0 1", "en passant square is 'e9'"},
        {"4k3/8/8/8/8/8/8/4K3 w - - -1 1", "halfmove clock: '-1'"},
        {"4k3/8/8/8/8/8/8/4K3 w - - 0 99999999999", "move number"},
    };
    for (const auto& item : cases) {
        EXPECT_THAT(error_of([&] { parse_fen(item.first); }), HasSubstr(item.second));
    }
    EXPECT_THAT(error_of([] { parse_fen("4k3/8/8/8/8/8/8/K3R3 w - - 0 1", Rules::Standard); }),
                HasSubstr("black is in check"));
}

TEST(Fen, DamagedTextIsRefusedOrReadsBack) {
    Random random(2);
    const std::string_view letters = "/ -18kKqQrRpPe36wb\xFF";
    int accepted = 0;
    for (int round = 0; round < 3000; ++round) {
        std::string fen = "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 0 2";
        fen[random.below(fen.size())] = letters[random.below(letters.size())];
        if (error_of([&] { parse_fen(fen); }) != "no error") continue;
        ++accepted;
        ASSERT_EQ(parse_fen(to_fen(parse_fen(fen))), parse_fen(fen)) << fen;
    }
    EXPECT_GT(accepted, 100);
}

}  // namespace
}  // namespace fogbow::test
