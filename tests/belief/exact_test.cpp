#include <gmock/gmock.h>

#include <fstream>
#include <map>
#include <unordered_map>
#include "fogbow/base/text.hpp"
#include "fogbow/chess/fen.hpp"
#include "fogbow/chess/moves.hpp"
#include "fogbow/records/game_line.hpp"
#include "fogbow/records/game_reader.hpp"
#include "support/environment.hpp"
#include "support/games.hpp"

namespace fogbow::test {
namespace {

using testing::HasSubstr;

using Boards = std::unordered_map<std::uint64_t, Position>;

/// The definition: play every move, and keep what looks the same.
Boards plain_update(const Boards& boards, const Observation& observation) {
    Boards next;
    for (const auto& [hash, board] : boards) {
        for (const Move move : legal_moves(board)) {
            if (observation.own_move.value_or(move) != move) continue;
            const Position after = board.after(move);
            if (view_by_definition(after, observation.view.side()) == observation.view) {
                next.emplace(after.hash(), after);
            }
        }
    }
    return next;
}

void expect_same_boards(const Belief& belief, const Boards& expected) {
    ASSERT_TRUE(belief.is_exact());
    ASSERT_EQ(belief.size(), expected.size());
    Boards missing = expected;
    for (std::size_t i = 0; i < belief.size(); ++i) {
        ASSERT_EQ(missing.erase(belief.board(i).hash()), 1U) << to_fen(belief.board(i));
    }
}

void compare_with_definition(const Game& game, Color side, Updater& updater, std::size_t most_boards) {
    SCOPED_TRACE(fmt::format("{} in {}", name_of(side), to_game_line(GameRecord::of(game, "game"))));
    const Position start = game.start().position;
    Belief belief(start, side, updater);
    Boards expected{{start.hash(), start}};
    const Seat seat = Referee::following(game).seat(side);
    for (const Observation& observation : seat.observations) {
        if (expected.size() > most_boards) break;
        belief.observe(observation);
        expected = plain_update(expected, observation);
        ASSERT_NO_FATAL_FAILURE(expect_same_boards(belief, expected)) << "ply " << belief.plies();
    }
}

TEST(ExactBelief, EqualsTheDefinitionInRandomGames) {
    Random random(5);
    on_each_code_path([&] {
        for (std::size_t round = 0; round < 10 * tricky_starts.size(); ++round) {
            const Game game = random_game(parse_fen(tricky_starts[round % tricky_starts.size()]), 40, random);
            for (const Color side : colors) {
                ASSERT_NO_FATAL_FAILURE(compare_with_definition(game, side, shared_updater(), 250));
            }
        }
    });
}

TEST(ExactBelief, EqualsTheDefinitionWhenLargeAndShared) {
    ThreadPool threads(3);
    Updater updater(threads);
    compare_with_definition(game_of(start_fen, "a3 e6 h3 d6 Nc3 Be7 Nb1 Nd7 c3"), White, updater, 20'000);
}

TEST(ExactBelief, KeepsAnUnwiseEnPassant) {
    const Game game = game_of("5k2/2Q4p/P2Qp3/4N3/5p2/B7/4PPPP/RN2KB1R w KQ - 0 29", "g2g4");
    for (const Color side : colors) {
        const Belief belief = belief_of(Referee::following(game).seat(side));
        EXPECT_EQ(belief.size(), 1U);
        EXPECT_TRUE(belief.contains(game.position()));
        EXPECT_FALSE(belief.contains(standard_form(game.position())));
    }
}

TEST(ExactBelief, KeepsASafeEnPassant) {
    const std::string_view fen = "6k1/2Q4p/P2Qp3/4N3/5p2/B7/4PPPP/RN2KB1R w KQ - 0 29";
    EXPECT_TRUE(belief_of(seat_of(fen, "g2g4", Black)).contains(position_of(fen, "g2g4")));
    EXPECT_TRUE(belief_of(seat_of(fen, "g2g4 f4g3", White)).contains(position_of(fen, "g2g4 f4g3")));
}

TEST(ExactBelief, SeesAPawnOnlyThroughEnPassant) {
    const Game game = game_of(start_fen, "e2e3 f7f5 d1h5 f5f4 g2g4");
    Belief belief(Position::start(), Black, shared_updater());
    std::vector<std::size_t> sizes;
    const Seat seat = Referee::following(game).seat(Black);
    for (const Observation& observation : seat.observations) {
        belief.observe(observation);
        sizes.push_back(belief.size());
    }
    EXPECT_THAT(sizes, testing::ElementsAre(20, 17, 2, 1, 1));
    EXPECT_TRUE(belief.contains(game.position()));
}

TEST(ExactBelief, CountsHiddenCastlingAndPromotions) {
    EXPECT_EQ(belief_of(seat_of("r3k3/8/8/8/8/8/7P/7K b q - 0 1", "e8c8", White)).size(), 16U);
    EXPECT_EQ(belief_of(seat_of("8/1P6/8/8/8/7k/8/K7 w - - 0 1", "b7b8n", Black)).size(), 7U);
}

TEST(ExactBelief, RefusesWhatNoGameShowsAndStaysAsItWas) {
    Belief belief = belief_of(seat_of(start_fen, "e4", White));
    const Observation two_moves =
        seat_of("rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1", "f5", White).observations[0];
    EXPECT_THAT(error_of([&] { belief.observe(two_moves); }), HasSubstr("no board fits"));
    EXPECT_THAT(error_of([&] { belief.observe(seat_of(start_fen, "d4 d5", White).observations[1]); }),
                HasSubstr("more than one capture"));
    EXPECT_THAT(error_of([&] { belief.observe(seat_of(start_fen, "d4", White).observations[0]); }),
                HasSubstr("black's turn"));
    belief.observe(seat_of(start_fen, "e4 d5", White).observations[1]);
    EXPECT_TRUE(belief.contains(position_of(start_fen, "e4 d5")));
}

// FOGBOW_ALL_SIZES=1 follows every row to its end, which takes a minute.
TEST(ExactBelief, HasTheSizesOfAnotherImplementation) {
    const std::optional<std::filesystem::path> shared = shared_folder();
    if (!shared) GTEST_SKIP() << "no sample games beside the checkout";
    const std::size_t most_boards =
        std::getenv("FOGBOW_ALL_SIZES") != nullptr ? BeliefOptions::default_max_boards : 20'000;

    std::map<std::string, GameRecord, std::less<>> games;
    for (const char* name : {"games/human.txt", "games/engine.txt"}) {
        GameReader reader(*shared / name);
        while (const std::optional<GameRecord> game = reader.next()) games[game->name] = *game;
    }
    std::ifstream table(*shared / "games/belief_sizes.tsv");
    std::size_t checked = 0;
    for (std::string row; std::getline(table, row);) {
        const std::vector<std::string_view> cells = split_words(row);
        const GameRecord& game = games.at(std::string(cells[0]));
        const Color side = cells[1] == "white" ? White : Black;
        Position truth = Position::start();
        Belief belief(truth, side, shared_updater());
        for (std::size_t ply = 0; ply + 2 < cells.size() && belief.size() <= most_boards; ++ply, ++checked) {
            truth = truth.after(game.moves[ply]);
            belief.observe(Observation::of(truth, game.moves[ply], side));
            ASSERT_EQ(std::to_string(belief.size()), cells[ply + 2])
                << game.name << " " << cells[1] << " ply " << ply + 1;
            ASSERT_TRUE(belief.is_exact() && belief.contains(truth));
        }
    }
    EXPECT_GT(checked, 3000U);
}

}  // namespace
}  // namespace fogbow::test
