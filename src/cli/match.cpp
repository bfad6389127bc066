#include "fogbow/arena/match.hpp"
#include "fogbow/records/game_line.hpp"

#include "cli/common_flags.hpp"
#include "cli/json_output.hpp"
#include "cli/terminal.hpp"

namespace fogbow::cli {
namespace {

std::string describe(const Score& score) {
    return fmt::format("{:.1f}% ± {:.1f}% (+{} ={} -{})", 100 * score.share(), 100 * score.error(),
                       score.wins, score.draws, score.losses);
}

double mean_milliseconds(const Conduct& conduct) {
    return conduct.total_time.count() / static_cast<double>(std::max<std::size_t>(1, conduct.moves));
}

void print_as_json(const MatchSettings& settings, const MatchReport& report, const std::string& file) {
    Json players = Json::array();
    for (std::size_t i = 0; i < 2; ++i) {
        const Conduct& conduct = report.conduct[i];
        players.push_back({{"name", settings.players[i].text},
                           {"cheats", settings.players[i].kind == PlayerSpec::Kind::Seer},
                           {"moves", conduct.moves},
                           {"late_moves", conduct.late_moves},
                           {"illegal_moves", conduct.illegal_moves},
                           {"mean_ms", rounded(mean_milliseconds(conduct), 1)},
                           {"longest_ms", rounded(conduct.longest_move.count(), 1)}});
    }
    Json endings = Json::object();
    for (const auto& [ending, games] : report.endings) endings[std::string(name_of(ending))] = games;
    const Score& score = report.score;
    const std::optional<double> elo = Score::elo_of(score.share());
    print_json({{"games", score.games()},
                {"wins", score.wins},
                {"draws", score.draws},
                {"losses", score.losses},
                {"score", rounded(score.share(), 4)},
                {"error", rounded(score.error(), 4)},
                {"elo", elo ? Json(rounded(*elo, 1)) : Json()},
                {"players", players},
                {"endings", endings},
                {"file", file}});
}

void print_for_people(const MatchSettings& settings, const MatchReport& report, const std::string& file) {
    fmt::print("{} against {}: {}", settings.players[0].label(), settings.players[1].label(),
               describe(report.score));
    if (const std::optional<double> elo = Score::elo_of(report.score.share())) {
        fmt::print(", {:+.0f} Elo", *elo);
    }
    fmt::print("\n");
    for (std::size_t i = 0; i < 2; ++i) {
        const Conduct& conduct = report.conduct[i];
        fmt::print("  {}: {} moves, {} late, {} illegal; {:.0f} ms on average, {:.0f} ms at most\n",
                   settings.players[i].label(), conduct.moves, conduct.late_moves, conduct.illegal_moves,
                   mean_milliseconds(conduct), conduct.longest_move.count());
    }
    for (const auto& [ending, games] : report.endings) fmt::print("  {}: {}\n", name_of(ending), games);
    if (report.score.games() > 0) fmt::print("The error is the 95% interval's. The games are in {}\n", file);
}

class MatchCommand final : public Command {
    Help help() const override {
        return {"match", "Play games between two players, with colours swapped",
                "fogbow match engine greedy --games 20 --movetime 100"};
    }

    std::vector<Argument> arguments() override {
        return {
            text_flag("A", "PLAYER", players_[0], "engine, random, greedy, average, or seer (which cheats)")
                .require(),
            text_flag("B", "PLAYER", players_[1],
                      "The same; options follow a colon, as in engine:roots=64,eval=stockfish")
                .require(),
            number_flag<std::size_t>("--games", "N", settings_.games, 1, 100'000'000,
                                     "How many games (default: 10)"),
            time_.movetime_flag(),
            time_.nodes_flag(),
            time_.clock_flag(),
            game_.fen_flag(),
            game_.rules_flag(),
            threads_flag(engine_.threads, "1 for each player"),
            number_flag("--concurrency", "N", settings_.concurrency, 1, 256, "Games at a time (default: 1)"),
            memory_flag(engine_.memory_megabytes),
            max_boards_flag(engine_.max_boards),
            seed_flag(settings_.seed),
            text_flag("--out", "FILE", file_, "Where to add the games (default: a new, dated file)"),
            json_flag(json_)};
    }

    int run() override {
        const Game game = game_.game();
        if (game.outcome().is_over()) {
            throw InputError("--fen: that game is already over, {}", describe(game.outcome()));
        }
        settings_.start = game.start();
        settings_.rules = game.rules();
        settings_.limits = time_.limits();
        engine_.share_memory_among(2 * static_cast<std::size_t>(settings_.concurrency));
        for (std::size_t i = 0; i < 2; ++i) settings_.players[i] = PlayerSpec::parse(players_[i], engine_);

        GameLineWriter writer(file_);
        Progress progress;
        progress.show(fmt::format("0 of {} games", settings_.games));
        const MatchReport report =
            run_match(settings_, [&](const GameRecord& record, const MatchReport& so_far) {
                writer.write(record);
                progress.show(fmt::format("{} of {} games: {}", so_far.score.games(), settings_.games,
                                          describe(so_far.score)));
            });
        progress.clear();
        (json_ ? print_as_json : print_for_people)(settings_, report, file_);
        return 0;
    }

    std::array<std::string, 2> players_;
    MatchSettings settings_{.games = 10};
    EngineSettings engine_;
    GameFlags game_;
    TimeFlags time_{200};
    std::string file_ = dated_file_name("match");
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> match_command() {
    return std::make_unique<MatchCommand>();
}

}  // namespace fogbow::cli
