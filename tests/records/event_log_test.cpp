#include <gmock/gmock.h>

#include "fogbow/base/text.hpp"
#include "support/reading.hpp"

namespace fogbow::test {
namespace {

using testing::HasSubstr;

using testing::ElementsAre;
using testing::IsEmpty;

std::string event(std::string_view room, std::string_view type, std::string_view more = "") {
    return fmt::format("{{\"type\":\"{}\",\"at\":1,\"roomId\":\"{}\"{}}}\n", type, room, more);
}

std::string created(std::string_view room) {
    return event(room, "room-created", R"(,"variant":"fog-of-war")");
}

std::string moved(std::string_view room, std::string_view color, std::string_view uci) {
    return event(room, "move-played",
                 fmt::format(R"(,"color":"{}","move":{{"from":"{}","to":"{}"}})", color, uci.substr(0, 2),
                             uci.substr(2)));
}

TEST(EventLog, PartsInterleavedRooms) {
    const ReadResult result =
        read_all(created("a") + created("b") + moved("b", "white", "d2d4") + moved("a", "white", "e2e4") +
                 event("b", "seat-resigned", R"(,"color":"white")") + moved("a", "black", "e7e5"));
    ASSERT_EQ(result.games.size(), 2U);
    EXPECT_EQ(moves_of(result.games[0]), "e2e4 e7e5");
    EXPECT_EQ(result.games[0].result, Result::Unfinished);
    EXPECT_EQ(result.games[1].result, Result::BlackWins);
    EXPECT_EQ(result.games[1].ending(), Ending::Resignation);
}

TEST(EventLog, MayBeAnArray) {
    EXPECT_EQ(moves_of(read_all("[" + created("a") + "," + moved("a", "white", "e2e4") + "]").games.at(0)),
              "e2e4");
}

TEST(EventLog, FindsADrawByReplaying) {
    std::string log = created("a");
    for (int round = 0; round < 2; ++round) {
        log += moved("a", "white", "g1f3") + moved("a", "black", "b8c6") + moved("a", "white", "f3g1") +
               moved("a", "black", "c6b8");
    }
    const ReadResult result = read_all(log + moved("a", "white", "e2e4"));
    EXPECT_EQ(result.games.at(0).result, Result::Draw);
    EXPECT_EQ(result.games.at(0).moves.size(), 8U);
    EXPECT_THAT(
        result.warnings,
        ElementsAre(HasSubstr("line 10: game 'a': move 5, ply 9: 'e2e4' comes after the game's end")));
}

TEST(EventLog, OnlyTheSideToMoveCanLoseOnTime) {
    const auto result_if = [](const std::string& color) {
        return read_all(created("a") + event("a", "clock-expired", ",\"color\":\"" + color + "\""))
            .games.at(0)
            .result;
    };
    EXPECT_EQ(result_if("white"), Result::BlackWins);
    EXPECT_EQ(result_if("black"), Result::Unfinished);
}

TEST(EventLog, PassesOverWhatTheServerDoesAndSaysSo) {
    const ReadResult result =
        read_all(created("a") + moved("a", "white", "e2e5") + moved("a", "white", "e2e4") +
                 moved("a", "white", "e2e4") + moved("z", "black", "d7d5") + event("a", "new-kind") +
                 moved("a", "black", "e7e5"));
    EXPECT_EQ(moves_of(result.games.at(0)), "e2e4 e7e5");
    EXPECT_THAT(result.warnings,
                ElementsAre(HasSubstr("not a legal move"), HasSubstr("out of turn"), HasSubstr("room 'z'")));
}

TEST(EventLog, ABadRoomLeavesTheOthers) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {moved("a", "white", "e2e5") + moved("a", "black", "e7e6"),
         "line 2: game 'a': move 1, ply 1: 'e2e5' is not a legal"},
        {event("a", "draft-start-resolved"), "line 2: game 'a': the event draft-start-resolved"},
        {event("a", "move-played", R"(,"color":"white")"), "line 2: game 'a': move is missing"}};
    for (const auto& [events, cause] : cases) {
        const ReadResult result = read_all(created("a") + events + created("b"));
        EXPECT_THAT(result.errors, ElementsAre(HasSubstr(cause)));
        EXPECT_EQ(result.games.size(), 1U);
    }
}

TEST(EventLog, ALineThatIsCutShortCannotShiftTheMoves) {
    const ReadResult result =
        read_all(created("a") + "{\"type\":\"move-played\",\"move\":{\n" + moved("a", "black", "e7e5") +
                 moved("a", "white", "g1f3") + created("b"));
    EXPECT_THAT(result.errors, ElementsAre(HasSubstr("line 2: the JSON that starts here is cut short"),
                                           HasSubstr("out of turn")));
    ASSERT_EQ(result.games.size(), 1U);
    EXPECT_EQ(result.games[0].name, "b");
}

TEST(JsonFile, NamesABadGameAndReadsOn) {
    const std::string good = "{\"plies\":[{\"uci\":\"e2e4\"}]}\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"({"game_id":"x","plies":[{"uci":"e2e5"}]})",
         "line 2: game 'x': move 1, ply 1: 'e2e5' is not a legal"},
        {R"({"plies":[{"uci":7}]})", "plies[0].uci must be a string"},
        {R"({"plies":[],"ply_count":3})", "ply_count is 3"},
        {R"({"plies":[,]})", "line 2: this is not JSON"},
        {R"({"name":"x"})", "no game or event"},
        {"{\"plies\":" + std::string(100'000, '['), "nests deeper than 64"}};
    for (const auto& [text, cause] : cases) {
        const ReadResult result = read_all(fmt::format("{}{}\n{}", good, text, good));
        EXPECT_THAT(result.errors, ElementsAre(HasSubstr(cause)));
        EXPECT_EQ(result.games.size(), 2U) << cause;
        EXPECT_THAT(result.warnings, IsEmpty());
    }
}

}  // namespace
}  // namespace fogbow::test
