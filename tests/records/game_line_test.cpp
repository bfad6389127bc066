#include <gmock/gmock.h>

#include <sstream>
#include "fogbow/records/game_line.hpp"
#include "fogbow/records/game_reader.hpp"
#include "support/environment.hpp"
#include "support/games.hpp"

namespace fogbow::test {
namespace {

using testing::HasSubstr;

TEST(GameLine, IsWrittenAsNameResultAndMoves) {
    const GameRecord record = GameRecord::of(game_of(start_fen, "e3 f6 Qh5 a6 Qxe8"), "my  game\n1");
    EXPECT_EQ(to_game_line(record), "my_game_1 1-0 e2e3 f7f6 d1h5 a7a6 h5e8");
}

TEST(GameLine, KeepsRulesAndStart) {
    const GameRecord record =
        GameRecord::of(game_of("4k3/8/8/8/8/8/8/4K2R w K - 3 9", "O-O", Rules::Standard), "g");
    EXPECT_EQ(to_game_line(record), "g * rules=standard fen=4k3/8/8/8/8/8/8/4K2R_w_K_-_3_9 e1g1");
    EXPECT_EQ(parse_game_line(to_game_line(record)), record);
}

TEST(GameLine, MayRunPastADrawButNotPastATakenKing) {
    EXPECT_EQ(parse_game_line("g * Nf3 Nc6 Ng1 Nb8 Nf3 Nc6 Ng1 Nb8 e4").moves.size(), 9U);
    EXPECT_THAT(error_of([] { parse_game_line("g 1-0 e3 f6 Qh5 a6 Qxe8 a5"); }),
                HasSubstr("ply 6: 'a5' comes after a king was taken"));
}

TEST(GameLine, HasALimitOnItsLength) {
    std::string line = "g *";
    for (std::size_t i = 0; i <= GameRecord::max_plies / 4; ++i) line += " Nf3 Nc6 Ng1 Nb8";
    EXPECT_THAT(error_of([&] { parse_game_line(line); }), HasSubstr("more than 20000 plies"));
}

TEST(GameLineFile, NamesABadLineAndReadsOn) {
    std::istringstream text(
        "\xEF\xBB\xBF"
        "a * e2e4\r\n\r\n# note\nb * e2e4 e7e4\nc e2e4\nd 0-1");
    GameReader reader(text, "games.txt");
    EXPECT_EQ(reader.next().value_or(GameRecord()).name, "a");
    EXPECT_EQ(error_of([&] { reader.next(); }),
              "games.txt, line 4: game 'b': move 1, ply 2: 'e7e4' is not a legal move here");
    EXPECT_THAT(error_of([&] { reader.next(); }),
                testing::AllOf(HasSubstr("line 5"), HasSubstr("found 'e2e4'")));
    EXPECT_EQ(reader.next().value_or(GameRecord()).result, Result::BlackWins);
    EXPECT_FALSE(reader.next().has_value());
}

TEST(GameLineFile, RefusesANewerVersion) {
    std::istringstream text("#fogbow-games 2\na * e2e4\n");
    GameReader reader(text, "games.txt");
    EXPECT_THAT(error_of([&] { reader.next(); }), HasSubstr("format version '2'"));
    EXPECT_FALSE(reader.next().has_value());
}

TEST(GameLineWriter, KeepsWhatTheEngineHeldInAComment) {
    const Scratch scratch;
    GameRecord record = parse_game_line("b * d2d4 d7d5 c2c4 e7e6");
    record.notes = {{.truth = TruthHeld::InRoots, .value = 120}, {}, {.truth = TruthHeld::Lost, .value = -5}};
    GameLineWriter(scratch.path("new")).write(record);
    EXPECT_EQ(read_file(scratch.path("new")),
              "#fogbow-games 1\n#truth r-l\n#value 120,,-5\nb * d2d4 d7d5 c2c4 e7e6\n");
    EXPECT_EQ(GameReader(scratch.path("new")).next(), record);
}

TEST(GameLineFile, RefusesValuesThatFitNoPly) {
    for (const std::string values : {"1,2", "1001", "x"}) {
        std::istringstream text("#value " + values + "\na * e2e4\n");
        EXPECT_THAT(error_of([&] { GameReader(text, "games.txt").next(); }), HasSubstr("#value line"));
    }
}

TEST(GameLineWriter, AddsToGamesAndLeavesOtherFilesAlone) {
    const Scratch scratch;
    const GameRecord record = parse_game_line("b * d2d4");
    GameLineWriter(scratch.path("new")).write(record);
    EXPECT_EQ(read_file(scratch.path("new")), "#fogbow-games 1\nb * d2d4\n");

    GameLineWriter(scratch.write("old", "a * e2e4")).write(record);
    EXPECT_EQ(read_file(scratch.path("old")), "a * e2e4\nb * d2d4\n");

    EXPECT_THAT(error_of([&] { GameLineWriter(scratch.write("notes", "buy milk\n")).write(record); }),
                HasSubstr("holds something else"));
    EXPECT_EQ(read_file(scratch.path("notes")), "buy milk\n");
    EXPECT_THAT(error_of([&] { GameLineWriter(scratch.path("no/such/folder")).write(record); }),
                HasSubstr("cannot write"));
}

}  // namespace
}  // namespace fogbow::test
