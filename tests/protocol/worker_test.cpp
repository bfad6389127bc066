#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <sstream>
#include "fogbow/protocol/worker.hpp"
#include "support/environment.hpp"
#include "support/games.hpp"

namespace fogbow::test {
namespace {

using testing::HasSubstr;

Json request_after(std::string_view moves, const std::string& game = "room") {
    return turn_request_json(seat_of(start_fen, moves, position_of(start_fen, moves).side_to_move()), game);
}

std::string line_of(const Json& request) {
    return Json{{"engineTurnRequest", request},
                {"workerDeadlineMs", 60000},
                {"computeBudgetMs", nullptr},
                {"requestId", "r1"}}
        .dump();
}

WorkerSettings quick_settings() {
    return {.engine_id = "test-id", .nodes = 3000};
}

class WorkerTest : public testing::Test {
protected:
    Json ask(const Json& request) { return Json::parse(worker_.answer(line_of(request))); }
    Json diagnostics(const Json& request) { return ask(request).at("response").at("diagnostics"); }

    std::string error_after(const std::string& pointer, const Json& value) {
        Json request = request_after("e4 d5");
        request[Json::json_pointer(pointer)] = value;
        const Json reply = ask(request);
        EXPECT_EQ(reply.at("requestId"), "r1");
        EXPECT_EQ(reply.at("ok"), false);
        return reply.value("error", "");
    }

private:
    Worker worker_{quick_settings()};
};

TEST(Messages, SpellObservationsAsMistboardDoes) {
    const Json request = request_after("e4 d5 e5 f5 exf6 Nc6 Nf3 Bg4 Be2 Qd6 O-O Bxf3");
    const Json& transcript = request.at("observationTranscript");
    EXPECT_EQ(transcript[0]["visible_pieces"][0].dump(), R"([0,{"type":"R","color":"white"}])");
    EXPECT_EQ(transcript[1]["visibility_mask"], "0x00000192ffefffff");
    EXPECT_EQ(transcript[11]["own_move"].dump(), R"({"from":"e1","to":"h1"})");
    EXPECT_EQ(transcript[11]["own_capture_square"], 7);
    EXPECT_EQ(transcript[12]["own_capture_square"], 21);
}

TEST(Messages, ReadBackEveryKindOfMove) {
    Random random(10);
    for (int round = 0; round < 20; ++round) {
        const Referee referee =
            Referee::following(random_game({}, 60 + static_cast<std::size_t>(round), random));
        if (referee.outcome().is_over()) continue;
        const Seat& seat = referee.seat(referee.side_to_move());
        const nlohmann::json document = parse_json(turn_request_json(seat, "g").dump());
        const TurnRequest request = TurnRequest::parse(JsonField(document));
        ASSERT_EQ(request.observations, seat.observations);
        for (std::size_t i = 0; i < seat.legal_moves.size(); ++i) {
            ASSERT_EQ(request.legal_moves[i].meaning_on(seat.view()), seat.legal_moves[i]);
        }
    }
}

TEST(Messages, TellCastlingFromARooksMove) {
    const WireMove e1g1{4, 6};
    EXPECT_EQ(e1g1.meaning_on(View::of(position_of("k7/8/8/8/8/8/8/4K2R w K - 0 1"), White)).kind(),
              Move::Castling);
    EXPECT_EQ(e1g1.meaning_on(View::of(position_of("k7/8/8/8/8/8/8/K3R3 w - - 0 1"), White)).kind(),
              Move::Normal);
}

TEST_F(WorkerTest, AnswersInTheShapeOfTheProtocol) {
    Json reply = ask(request_after("e3 f6 Qh5 a6"));
    EXPECT_EQ(reply["response"]["diagnostics"]["belief"], "exact");
    reply["response"].erase("diagnostics");
    EXPECT_EQ(reply.dump(),
              R"({"requestId":"r1","ok":true,"response":{"roomId":"room","engine":{"id":"test-id"},)"
              R"("decisionSource":"fogbow","move":{"from":"h5","to":"e8"}}})");
}

TEST_F(WorkerTest, TheHostsListIsTheAuthority) {
    Json request = request_after("e4 a6 Nf3 b6 Be2 c6");
    for (const char* only : {R"({"from":"e1","to":"h1"})", R"({"from":"e1","to":"g1"})",
                             R"({"from":"a7","to":"a8","promotion":"rook"})"}) {
        request["legalMoves"] = Json::array({Json::parse(only)});
        EXPECT_EQ(ask(request)["response"]["move"].dump(), only);
    }
}

TEST_F(WorkerTest, KeepsInterleavedGamesApartAndRebuildsOneThatChanged) {
    EXPECT_EQ(diagnostics(request_after("e3", "a"))["beliefSize"], 20);
    EXPECT_EQ(diagnostics(request_after("e4 d5", "b"))["beliefSize"], 1);
    const Json warm = diagnostics(request_after("e3 f5 Qh5", "a"));
    EXPECT_EQ(warm["beliefSize"], 2);
    EXPECT_EQ(warm["coldStart"], false);
    EXPECT_EQ(diagnostics(request_after("e3 f5 Qh5", "a"))["coldStart"], false);
    EXPECT_EQ(diagnostics(request_after("e3 a6 a3", "a"))["coldStart"], true);
    EXPECT_EQ(diagnostics(request_after("e3", "a"))["beliefSize"], 20);
}

TEST_F(WorkerTest, FollowsDeltasWithItsRememberedMove) {
    const auto as_delta = [](Json request) {
        request["latestObservationDelta"] = request["observationTranscript"].back();
        request.erase("observationTranscript");
        return request;
    };
    Json first = as_delta(request_after("e4"));
    first["legalMoves"] = Json::parse(R"([{"from":"d7","to":"d5"}])");
    EXPECT_EQ(diagnostics(first)["beliefSize"], 20);
    const auto size = diagnostics(as_delta(request_after("e4 d5 a3")))["beliefSize"].get<std::size_t>();
    EXPECT_GE(size, belief_of(seat_of(start_fen, "e4 d5 a3", Black)).size());
    EXPECT_THAT(ask(as_delta(request_after("e4 d5 a3", "other"))).value("error", ""),
                HasSubstr("send the transcript"));
}

TEST_F(WorkerTest, NamesTheFieldAtFaultAndLivesOn) {
    EXPECT_THAT(error_after("/protocolVersion", "2"), HasSubstr("engineTurnRequest.protocolVersion"));
    EXPECT_THAT(error_after("/gameSpecId", "dark-xiangqi"), HasSubstr("only dark-chess"));
    EXPECT_THAT(error_after("/gameId", nullptr), HasSubstr("gameId is missing"));
    EXPECT_THAT(error_after("/ply", 4), HasSubstr("has 3 entries"));
    EXPECT_THAT(error_after("/ply", 3), HasSubstr("not white's turn"));
    EXPECT_THAT(error_after("/legalMoves", Json::array()), HasSubstr("legalMoves must list"));
    EXPECT_THAT(error_after("/legalMoves/2/to", "z9"), HasSubstr("legalMoves[2].to"));
    EXPECT_THAT(error_after("/observationTranscript/1/visibility_mask", "0xZ"),
                HasSubstr("[1].visibility_mask"));
    EXPECT_THAT(error_after("/observationTranscript/2/visible_pieces/0/0", 64),
                HasSubstr("[2].visible_pieces[0][0]"));
    EXPECT_THAT(error_after("/observationTranscript/1/own_move/to", "e5"),
                HasSubstr("ply 1: e2e5 was not a legal move"));
    EXPECT_THAT(error_after("/observationTranscript/2/visible_pieces/16/1/type", "Q"),
                HasSubstr("ply 2: no board fits"));
    EXPECT_EQ(ask(request_after("e4 d5"))["ok"], true);
}

TEST_F(WorkerTest, SurvivesRandomDamage) {
    const Json flat = request_after("e4 d5 e5 f5 exf6 Nc6").flatten();
    const Json junk = Json::parse(
        R"([null, -1, 5, 36, 1e99, "", "K", "P", "black", "e1", "h8", "0xffffffffffffffff", [], {}])");
    Random random(11);
    int refused = 0;
    for (int round = 0; round < 150; ++round) {
        Json damaged = flat;
        *std::next(damaged.begin(), static_cast<std::ptrdiff_t>(random.below(flat.size()))) = "here";
        std::string line = line_of(damaged.unflatten());
        line.replace(line.find("\"here\""), 6, junk[random.below(junk.size())].dump());
        refused += ask(Json::parse(line)["engineTurnRequest"]).at("ok") == false ? 1 : 0;
    }
    EXPECT_GT(refused, 75);
}

std::vector<Json> serve(const WorkerSettings& settings, const std::string& text, int expected_status) {
    std::istringstream input(text);
    std::stringstream output;
    EXPECT_EQ(Worker::serve(settings, input, output), expected_status);
    std::vector<Json> lines;
    for (std::string line; std::getline(output, line);) lines.push_back(Json::parse(line));
    return lines;
}

TEST(WorkerLoop, AnswersEveryLineThatIsNotBlank) {
    WorkerSettings settings = quick_settings();
    settings.self_test = true;
    const std::vector<Json> lines =
        serve(settings,
              "\n \r\nnot json\xFF\n" + std::string(100'000, '[') + "\n" +
                  std::string(Worker::max_line_bytes + 1, 'x') + "\n[1]\n" + line_of(request_after("")),
              0);
    ASSERT_EQ(lines.size(), 6U);
    EXPECT_EQ(lines[0]["kind"], "ready");
    EXPECT_EQ(lines[0]["engineId"], "test-id");
    EXPECT_EQ(lines[1]["requestId"], "");
    EXPECT_THAT(lines[1].value("error", ""), HasSubstr("not JSON"));
    EXPECT_THAT(lines[2].value("error", ""), HasSubstr("deeper than 64"));
    EXPECT_THAT(lines[3].value("error", ""), HasSubstr("longer than"));
    EXPECT_THAT(lines[4].value("error", ""), HasSubstr("must be an object"));
    EXPECT_EQ(lines[5]["ok"], true);
}

TEST(WorkerLoop, SaysWhyItCannotStart) {
    const std::vector<Json> lines = serve({.engine_id = "x", .game = "dark-xiangqi"}, "", 2);
    ASSERT_EQ(lines.size(), 1U);
    EXPECT_EQ(lines[0]["kind"], "ready_error");
}

TEST(Sessions, DropOldGamesAndRebuildThem) {
    Engine engine({.memory_megabytes = 128});
    Sessions sessions(engine, 1);
    const auto turn = [&](std::size_t game) {
        const nlohmann::json document = parse_json(request_after("e4", std::to_string(game)).dump());
        return sessions.take_turn(TurnRequest::parse(JsonField(document)), MoveLimits::of_nodes(1));
    };
    for (std::size_t game = 0; game <= Sessions::max_games; ++game) turn(game);
    EXPECT_LE(sessions.size(), Sessions::max_games);
    EXPECT_FALSE(turn(Sessions::max_games - 1).cold);
    EXPECT_TRUE(turn(0).cold);
}

}  // namespace
}  // namespace fogbow::test
