#include <gmock/gmock.h>

#include "fogbow/base/text.hpp"
#include "fogbow/chess/fen.hpp"
#include "support/environment.hpp"
#include "support/reading.hpp"

namespace fogbow::test {
namespace {

using testing::HasSubstr;

using testing::ElementsAre;
using testing::IsEmpty;

/// The game that most files of tests/data hold.
constexpr std::string_view sample_moves =
    "d2d4 g8f6 d4d5 c7c5 d5c6 g7g6 g1f3 f8g7 f3d2 e8g8 b1c3 f8e8 c6b7 g8h8 b7c8n g7h6 d2e4 h6f4 d1d4 f6g4 "
    "d4h8";

std::vector<GameRecord> games_in(const std::filesystem::path& path) {
    const ReadResult result = read_all(read_file(path));
    EXPECT_THAT(result.errors, IsEmpty()) << path;
    return result.games;
}

GameRecord sample(const std::string& name) {
    return games_in(data_path(name)).at(0);
}

TEST(Formats, AllGiveTheSameGame) {
    for (const char* name :
         {"chesscom.pgn4", "mistboard.json", "events.jsonl", "move-lists.json", "lines.txt"}) {
        const GameRecord game = sample(name);
        EXPECT_EQ(moves_of(game), sample_moves) << name;
        EXPECT_EQ(game.result, Result::WhiteWins) << name;
        EXPECT_EQ(game.ending(), Ending::KingTaken) << name;
    }
}

TEST(Formats, SitesKeepTheirPlayersDatesAndClocks) {
    for (const char* name : {"chesscom.pgn4", "mistboard.json", "events.jsonl"}) {
        const GameRecord game = sample(name);
        EXPECT_EQ(game.tags["White"], "Zoë") << name;
        EXPECT_EQ(game.tags["Date"], "2026.03.04") << name;
        EXPECT_EQ(game.tags["TimeControl"], "300+3") << name;
        EXPECT_THAT(game.notes, ElementsAre(MoveNote{.clock_ms = 299'100})) << name;
    }
    EXPECT_EQ(sample("mistboard.pgn").tags["Black"], "Max \"Fog\" Müller");
    EXPECT_EQ(sample("mistboard.pgn").name, "m7");
    EXPECT_EQ(sample("move-lists.json").tags["WhiteElo"], "1620");
    EXPECT_EQ(games_in(data_path("move-lists.json")).at(1).ending(), Ending::Resignation);
}

TEST(Formats, PgnKeepsItsMainLineWithItsNotes) {
    const GameRecord game = sample("annotated.pgn");
    EXPECT_EQ(to_fen(game.start), "r3k3/1p6/8/2P5/8/8/8/4K2R b Kq - 4 30");
    EXPECT_EQ(moves_of(game), "b7b5 c5b6 e8c8 e1g1 c8b7");
    EXPECT_EQ(game.result, Result::Draw);
    EXPECT_EQ(game.comment, "An ending, café style");
    EXPECT_THAT(game.notes, ElementsAre(MoveNote{62'500, std::nullopt, {}, {5}, "A trap"},
                                        MoveNote{.glyphs = {1}}, MoveNote{.comment = "long"}));
}

TEST(Formats, Pgn4MayStartFromAPositionAndEndOnAMark) {
    const GameRecord game = sample("position.pgn4");
    EXPECT_EQ(to_fen(game.start), "r3k3/1p6/8/2P5/8/8/8/4K2R b Kq - 4 1");
    EXPECT_EQ(moves_of(game), "e8c8 e1g1 b7b5");
    EXPECT_EQ(game.ending(), Ending::Timeout);
}

TEST(Formats, Pgn4IsToldFromLongAlgebraicByItsFirstMove) {
    EXPECT_EQ(moves_of(read_all("[Variant \"Fog of War\"]\n1. h5-h7 g10-g8\n2. h7xg8 R#").games.at(0)),
              "e2e4 d7d5 e4d5");
    EXPECT_EQ(moves_of(read_all("1. e2-e4 d7-d5 2. e4xd5").games.at(0)), "e2e4 d7d5 e4d5");
    EXPECT_THAT(read_all("1. h5-h7 .. a10-a8").errors,
                ElementsAre(HasSubstr("ply 2: 'a10-a8' is not a PGN4 move")));
}

TEST(Formats, OneFileMayMixThem) {
    std::string text;
    for (const char* name :
         {"events.jsonl", "chesscom.pgn4", "mistboard.json", "lines.txt", "annotated.pgn"}) {
        text += read_file(data_path(name));
    }
    const ReadResult result = read_all(text);
    EXPECT_THAT(result.errors, IsEmpty());
    std::vector<std::string> names;
    names.reserve(result.games.size());
    for (const GameRecord& game : result.games) names.push_back(game.name);
    EXPECT_THAT(names, ElementsAre("m7", "4242", "m7", "Zoë", "study", "Zoë-vs-Max"));
}

TEST(Formats, OtherVariantsAreRefusedByName) {
    EXPECT_THAT(read_all("[Variant \"Chess960\"]\n1. e4 *").errors,
                ElementsAre(HasSubstr("'Chess960', which is neither")));
    EXPECT_THAT(read_all("[Variant \"FFA\"]\n[RuleVariants \"Atomic\"]\n1. h5-h7").errors,
                ElementsAre(HasSubstr("'FFA'")));
    EXPECT_THAT(read_all(R"({"variant":"dark-xiangqi","plies":[]})").errors,
                ElementsAre(HasSubstr("dark-xiangqi")));
    EXPECT_THAT(read_all("[Variant \"Standard\"]\n1. e3 f6 2. Qh5 a6").errors,
                ElementsAre(HasSubstr("'a6' is not a legal")));
}

TEST(Formats, ANewerJsonVersionIsRefused) {
    EXPECT_THAT(read_all(R"({"format":"fogbow-game","version":2})").errors,
                ElementsAre(HasSubstr("this program reads 1")));
}

TEST(SharedGames, HumanPgnHasTheMovesAndResultsOfItsLines) {
    const std::optional<std::filesystem::path> shared = shared_folder();
    if (!shared) GTEST_SKIP() << "no sample games beside the checkout";
    const std::vector<GameRecord> games = games_in(*shared / "games/human.pgn");
    const std::string lines = read_file(*shared / "games/human.txt");
    std::string converted;
    for (const GameRecord& game : games) {
        converted += fmt::format("{} {} {}\n", game.name, name_of(game.result), moves_of(game));
    }
    EXPECT_EQ(converted, lines);
}

TEST(SharedGames, EachSampleReads) {
    const std::optional<std::filesystem::path> shared = shared_folder();
    if (!shared) GTEST_SKIP() << "no sample games beside the checkout";
    for (const char* name : {"chesscom.pgn4", "mistboard.pgn", "pychess.pgn"}) {
        EXPECT_EQ(moves_of(games_in(*shared / "samples" / name).at(0)),
                  "e2e4 d7d5 e4e5 f7f5 e5f6 b8c6 g1f3 c8g4 f1e2 d8d6 e1g1 g4f3 f6g7 d6h2 g7h8q h2g1");
    }
    EXPECT_EQ(moves_of(games_in(*shared / "samples/mistboard-events.jsonl").at(0)),
              "e2e4 f7f6 d1h5 b8c6 h5e8");
    EXPECT_EQ(games_in(*shared / "samples/mistboard-export.json").at(0).ending(), Ending::Resignation);
}

}  // namespace
}  // namespace fogbow::test
