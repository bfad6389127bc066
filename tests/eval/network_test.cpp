#include <gmock/gmock.h>

#include "fogbow/chess/fen.hpp"
#include "fogbow/chess/moves.hpp"
#include "fogbow/chess/notation.hpp"
#include "fogbow/eval/exchange.hpp"
#include "fogbow/eval/network_evaluator.hpp"
#include "support/environment.hpp"
#include "support/games.hpp"

namespace fogbow::test {
namespace {

using testing::HasSubstr;

/// The formula of docs/formats.md, with no increments and no vectors.
int by_the_formula(const Network& network, const Position& position) {
    const Placement& pieces = position.pieces();
    const auto bucket = static_cast<std::size_t>(count(pieces.occupied()) - 1) / 4;
    std::int64_t output = 0;
    int table = 0;
    for (std::size_t half = 0; half < 2; ++half) {
        const Color viewer = half == 0 ? position.side_to_move() : opposite(position.side_to_move());
        std::vector<int> sums(network.feature_bias.begin(), network.feature_bias.end());
        for (const Square square : Squares(pieces.occupied())) {
            const Piece piece = pieces.piece_on(square);
            const int kind = piece.type - 1 + (piece.color == viewer ? 0 : 6);
            const int feature = (64 * kind) + (viewer == White ? square : square ^ 56);
            for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += network.feature_weights[feature][i];
            if (piece.color == viewer) table += (half == 0 ? 1 : -1) * network.piece_squares[feature];
        }
        for (std::size_t i = 0; i < sums.size(); ++i) {
            const std::int64_t active = std::clamp(sums[i], 0, 255);
            output += active * active * network.output_weights[bucket][half][i];
        }
    }
    return static_cast<int>(output * 400 / (std::int64_t{255} * 255 * 64)) + network.output_bias[bucket] +
           table;
}

TEST(Network, IncrementsGiveTheFormulaOnEveryCodePath) {
    on_each_code_path([] {
        const NetworkRunner runner(Network::embedded());
        Random random(8);
        for (const std::string_view fen :
             {start_fen, std::string_view("r3k2r/pP4pp/8/2P2P2/2p2p2/8/PP4pP/R3K2R b KQkq - 0 1")}) {
            for (int round = 0; round < 5; ++round) {
                const Game game = random_game(parse_fen(fen), 60, random);
                Position position = game.start().position;
                std::vector<Accumulator> steps(game.moves().size() + 1);
                runner.refresh(position, steps[0]);
                ASSERT_EQ(steps[0].centipawns, by_the_formula(Network::embedded(), position));
                for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
                    runner.advance(position, game.moves()[ply], steps[ply], steps[ply + 1]);
                    position = position.after(game.moves()[ply]);
                    ASSERT_EQ(steps[ply + 1].centipawns, by_the_formula(Network::embedded(), position))
                        << to_fen(position);
                }
            }
        }
    });
}

TEST(Network, RefusesADamagedFile) {
    const std::vector<unsigned char> good(embedded_network_file().begin(), embedded_network_file().end());
    EXPECT_LT(good.size(), 5'000'000U);
    const auto error_with = [&](std::size_t offset, unsigned char byte) {
        std::vector<unsigned char> bytes = good;
        bytes[offset] = byte;
        return error_of([&] { Network::parse(bytes); });
    };
    EXPECT_THAT(error_with(0, 'X'), HasSubstr("not a Fogbow network"));
    EXPECT_THAT(error_with(8, 3), HasSubstr("version 3"));
    EXPECT_THAT(error_with(21, 0x7F), HasSubstr("beyond"));
    EXPECT_THAT(error_of([&] { Network::parse(std::span(good).first(good.size() - 1)); }),
                HasSubstr("cut short"));
}

float value_of(std::string_view fen, std::string_view move) {
    MoveList moves;
    moves.push_back(parse_move(position_of(fen), move));
    float value = 0;
    NetworkEvaluator().value_moves(position_of(fen), moves, {&value, 1});
    return value;
}

TEST(NetworkEvaluator, KnowsThatAKingCanBeTaken) {
    EXPECT_EQ(value_of("4k3/8/8/8/8/8/8/K3R3 w - - 0 1", "Rxe8"), Evaluator::win_in(1));
    EXPECT_EQ(value_of("k3r3/8/8/8/8/8/8/3K3Q w - - 0 1", "Ke1"), -Evaluator::win_in(2));
    EXPECT_EQ(value_of("k5r1/8/8/8/8/8/8/4K2R w K - 0 1", "O-O"), -Evaluator::win_in(2));
    EXPECT_GT(value_of("k4r2/8/8/8/8/8/8/4K2R w K - 0 1", "O-O"), -Evaluator::decisive_value);
    EXPECT_EQ(value_of("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "Ra8"), Evaluator::win_in(3));
}

TEST(NetworkEvaluator, PlaysOutCaptures) {
    const std::string_view fen = "rnbqkbnr/ppp2ppp/4p3/3p4/4P1Q1/8/PPPP1PPP/RNB1KBNR w KQkq - 0 3";
    EXPECT_LT(value_of(fen, "Qxe6"), -0.4F);
    EXPECT_NEAR(value_of(fen, "exd5"), 0, 0.35F);
}

TEST(NetworkEvaluator, KeepsASlopeInWonPositions) {
    NetworkEvaluator evaluator;
    float last = 0;
    for (const std::string rank : {"1N2K3", "R3K3", "R2QK3", "R2QK2R", "RQQQK2R", "QQQQKQQQ"}) {
        const float value =
            evaluator.value(position_of("4k3/pppppppp/8/8/8/8/PPPPPPPP/" + rank + " w - - 0 1"));
        EXPECT_THAT(value, testing::AllOf(testing::Gt(last), testing::Lt(Evaluator::decisive_value))) << rank;
        last = value;
    }
}

TEST(Exchange, CountsEveryTakerAndThoseBehindThem) {
    const auto loses = [](std::string_view fen, std::string_view move) {
        return loses_exchange(position_of(fen), parse_move(position_of(fen), move));
    };
    EXPECT_FALSE(loses("k7/8/8/4p3/8/8/8/K3R3 w - - 0 1", "Rxe5"));
    EXPECT_TRUE(loses("k3r3/8/8/4p3/8/8/8/K3R3 w - - 0 1", "Rxe5"));
    EXPECT_FALSE(loses("k3r3/8/8/4p3/8/8/4R3/K3R3 w - - 0 1", "Rxe5"));
    EXPECT_TRUE(loses("k7/8/3p4/4p3/8/8/4R3/K3R3 w - - 0 1", "Rxe5"));
    EXPECT_FALSE(loses("k7/8/3p4/4n3/8/5N2/8/K7 w - - 0 1", "Nxe5"));
}

}  // namespace
}  // namespace fogbow::test
