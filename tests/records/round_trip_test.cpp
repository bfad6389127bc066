#include <gmock/gmock.h>

#include "fogbow/base/text.hpp"
#include "fogbow/chess/fen.hpp"
#include "fogbow/records/comment.hpp"
#include "fogbow/records/game_line.hpp"
#include "fogbow/records/game_writer.hpp"
#include "support/environment.hpp"
#include "support/games.hpp"
#include "support/reading.hpp"

namespace fogbow::test {
namespace {

std::string hostile_text(Random& random) {
    constexpr auto parts = std::to_array<std::string_view>(
        {"\"",    "\\", "]",         "[",      "{",        "}",         "(",
         ")",     ";",  "%",         "\n",     " ",        " ",         "1-0",
         "e4",    "1.", "[Event \"", "[%clk ", "0:00:01]", "</script>", "<b>",
         "&amp;", "é",  "😀",        "”",      "\xFF",     "\xC2\xA0",  "a long run of plain words",
         "$1",    "?"});
    std::string text;
    for (std::size_t left = random.below(12); left > 0; --left) text += parts[random.below(parts.size())];
    return text;
}

TEST(RoundTrip, RandomGamesWithHostileTextComeBackTheSame) {
    Random random(11);
    for (std::size_t round = 0; round < 700; ++round) {
        const auto start = parse_fen(tricky_starts[round % tricky_starts.size()]);
        GameRecord game = GameRecord::of(random_game(start, random.below(60), random),
                                         one_line("n" + hostile_text(random)));
        for (const char* name : {"White", "Black", "Event", "Odd_tag"}) {
            game.tags.set(name, hostile_text(random));
        }
        add_text(game.comment, hostile_text(random));
        for (std::size_t i = 0; i < game.moves.size(); i += 1 + random.below(5)) {
            MoveNote& note = game.edit_note(i);
            add_comment(note, hostile_text(random));
            note.clock_ms = random.below(10'000'000);
            if (random.coin()) note.truth = static_cast<TruthHeld>(random.below(3));
            if (random.coin()) note.value = static_cast<int>(random.below(2001)) - 1000;
            if (random.coin()) add_glyph(note, static_cast<std::uint8_t>(1 + random.below(255)));
        }
        ASSERT_EQ(round_trip_fault(game), "");
    }
}

TEST(RoundTrip, EachSampleComesBackTheSame) {
    std::size_t games = 0;
    for (const auto& file : std::filesystem::directory_iterator(data_path(""))) {
        for (const GameRecord& game : read_all(read_file(file.path())).games) {
            EXPECT_EQ(round_trip_fault(game), "");
            ++games;
        }
    }
    EXPECT_GE(games, 10U);
}

TEST(PgnWriter, WritesTheExportForm) {
    GameRecord game = parse_game_line("quick 1-0 e3 f6 Qh5 a6 Qxe8");
    game.tags.set("white", "A \"B\" \\ C");
    game.tags.set("Variant", "Fog of War");
    game.notes = {{.clock_ms = 3'723'400}, {}, {.glyphs = {2}, .comment = "a } b"}};
    EXPECT_EQ(to_text(game, GameFormat::Pgn), R"([Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "A \"B\" \\ C"]
[Black "?"]
[Result "1-0"]
[Variant "Fog of War"]
[FogbowName "quick"]

1. e3 {[%clk 1:02:03.4]} 1... f6 2. Qh5 $2 ;a } b
2... a6 3. Qxe8 1-0

)");
}

}  // namespace
}  // namespace fogbow::test
