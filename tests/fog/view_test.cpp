#include <gmock/gmock.h>

#include "fogbow/chess/fen.hpp"
#include "fogbow/chess/notation.hpp"
#include "support/games.hpp"

namespace fogbow::test {
namespace {

View view_of(std::string_view fen, std::string_view moves, Color side) {
    return View::of(position_of(fen, moves), side);
}

TEST(View, MatchesTheMasksOfMistboard) {
    struct Case {
        std::string_view fen;
        Bitboard white;
        Bitboard black;
    };
    const std::vector<Case> cases{
        {start_fen, 0x00000000ffffffff, 0xffffffff00000000},
        {"r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2N2N2/PPPP1PPP/R1BQK2R w KQkq - 0 1", 0x0020115adfefffff,
         0xffffefdf5a112000},
        {"4k3/8/8/8/8/8/R6R/4K3 w - - 0 1", 0x818181818181ffb9, 0x3838000000000000},
        {"8/8/3k4/8/4N3/8/3K4/8 w - - 0 1", 0x00002844105c3c1c, 0x001c1c1c00000000},
        {"8/8/4k3/8/8/4K3/8/8 w - - 0 1", 0x0000000038383800, 0x0038383800000000},
        {"rnbqkbnr/ppp1pppp/8/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq d6 0 3", 0x0000199aefefffff,
         0xffffffef48800000},
        {"8/8/8/3k4/3K4/8/8/8 w - - 0 1", 0x0000001c1c1c0000, 0x00001c1c1c000000},
    };
    for (const Case& item : cases) {
        EXPECT_EQ(view_of(item.fen, "", White).visible(), item.white) << item.fen;
        EXPECT_EQ(view_of(item.fen, "", Black).visible(), item.black) << item.fen;
    }
}

TEST(View, FollowsAGameWithEveryKindOfMove) {
    const Referee referee = Referee::following(
        game_of(start_fen, "e4 d5 e5 f5 exf6 Nc6 Nf3 Bg4 Be2 Qd6 O-O Bxf3 fxg7 Qxh2 gxh8=Q Qxg1"));
    const auto mask = [&](Color side, std::size_t ply) {
        return referee.seat(side).observations[ply - 1].view.visible();
    };
    EXPECT_EQ(mask(White, 4), 0x000031b2efefffffU);
    EXPECT_EQ(mask(Black, 5), 0xffffffff48800000U);
    EXPECT_EQ(mask(White, 11), 0x007021528fefffffU);
    EXPECT_EQ(mask(Black, 15), 0x7fffbf9bfae0d0c0U);
    EXPECT_EQ(mask(White, 16), 0xc0c021124f6f7f7fU);
    EXPECT_EQ(mask(Black, 16), 0x7fffb79b5a20f0e0U);
}

TEST(View, IsWhatTheRulesDefine) {
    Random random(4);
    for (int round = 0; round < 50; ++round) {
        Position position = Position::start();
        const Game game = random_game({}, 150, random);
        for (const Move move : game.moves()) {
            position = position.after(move);
            for (const Color side : colors) {
                ASSERT_EQ(View::of(position, side), view_by_definition(position, side)) << to_fen(position);
            }
        }
    }
}

TEST(View, EnPassantShowsTargetAndVictimEvenWhenUnwise) {
    const Bitboard with =
        view_of("5k2/2Q4p/P2Qp3/4N3/5p2/B7/4PPPP/RN2KB1R w KQ - 0 29", "g2g4", Black).visible();
    const Bitboard without =
        view_of("5k2/2Q4p/P2Qp3/4N3/5pP1/B7/4PP1P/RN2KB1R b KQ - 0 29", "", Black).visible();
    EXPECT_EQ(count(with), 14);
    EXPECT_EQ(with ^ without, bit(square_at(6, 2)) | bit(square_at(6, 3)));
}

TEST(View, IsSpelledWithRankEightFirst) {
    const std::string_view fen = "7k/2p5/8/1P6/8/8/8/K7 b - - 0 1";
    EXPECT_EQ(view_of(fen, "c7c5", White).to_string(),
              R"(????????/????????/?..?????/?Pp?????/????????/????????/..??????/K.??????)");
    EXPECT_EQ(view_of(fen, "c7c5 a1a2", White).to_string(),
              R"(????????/????????/?.??????/?P??????/????????/..??????/K.??????/..??????)");
    EXPECT_EQ(view_of(start_fen, "e2e4", White).to_string(),
              R"(????????/????????/.???????/?.??.??./....P.../....?.../PPPP.PPP/RNBQKBNR)");
}

TEST(View, APawnSeesNeitherItsBlockerNorEmptyDiagonals) {
    const View view = view_of("4k3/8/8/4n3/4P3/8/8/K7 w - - 0 1", "", White);
    EXPECT_EQ(view.visible() & rank_mask(4), 0U);
    EXPECT_EQ(view.dark_blockers(), bit(square_at(4, 4)));
    EXPECT_EQ(view.dark_vacancies(), bit(square_at(3, 4)) | bit(square_at(5, 4)));
}

void expect_same_seat(const Seat& a, const Seat& b) {
    EXPECT_EQ(a.observations, b.observations);
    EXPECT_EQ(names_of(a.legal_moves), names_of(b.legal_moves));
}

TEST(Referee, TellsNothingOfHiddenMoves) {
    for (const Move move : Game().legal_moves()) {
        expect_same_seat(seat_of(start_fen, to_uci(move), Black), seat_of(start_fen, "a3", Black));
    }
    const std::string_view promotion = "8/1P6/8/8/8/7k/8/K7 w - - 0 1";
    for (const char* move : {"b7b8n", "a1a2"}) {
        expect_same_seat(seat_of(promotion, move, Black), seat_of(promotion, "b7b8q", Black));
    }
    for (const std::string rank : {"k4r2", "k3r3"}) {
        EXPECT_EQ(view_of(rank + "/8/8/8/8/8/8/4K2R w K - 0 1", "", White),
                  view_of("k5r1/8/8/8/8/8/8/4K2R w K - 0 1", "", White));
    }
}

TEST(Referee, DoesNotNameAnUnseenCapturer) {
    const Seat seat = seat_of("7k/8/8/3p4/4P3/8/8/K7 b - - 0 1", "d5e4", White);
    EXPECT_EQ(seat.view().pieces().occupied(), bit(0));
    EXPECT_FALSE(has(seat.view().visible(), square_at(4, 3)));
    EXPECT_FALSE(seat.observations.back().own_move.has_value());
}

TEST(Referee, GivesMovesOnlyToTheSideToMoveOfARunningGame) {
    Referee referee;
    EXPECT_EQ(referee.seat(White).legal_moves.size(), 20U);
    EXPECT_TRUE(referee.seat(Black).legal_moves.empty());
    referee.forfeit(White, Ending::Resignation);
    EXPECT_EQ(referee.outcome().result, Result::BlackWins);
    EXPECT_TRUE(referee.seat(White).legal_moves.empty());
}

}  // namespace
}  // namespace fogbow::test
