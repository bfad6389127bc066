#include "fogbow/arena/match.hpp"

#include <future>
#include <mutex>

#include "fogbow/arena/contestant.hpp"

namespace fogbow {
namespace {

class Match {
public:
    using Callback = std::function<void(const GameRecord&, const MatchReport&)>;

    Match(const MatchSettings& settings, const Callback& on_game) : settings_(settings), on_game_(on_game) {}

    MatchReport run() {
        // Threads of their own, not a pool's: a game must never wait for another while its clock runs.
        std::vector<std::future<void>> others;
        for (int i = 1; i < settings_.concurrency; ++i) {
            others.push_back(std::async(std::launch::async, [&] { play_games(); }));
        }
        play_games();
        for (std::future<void>& other : others) other.get();
        return report_;
    }

private:
    void play_games() {
        try {
            std::array contestants{Contestant(settings_.players[0], settings_.rules),
                                   Contestant(settings_.players[1], settings_.rules)};
            for (std::size_t game = next_game_++; game < settings_.games && !stop_requested;
                 game = next_game_++) {
                play_game(game, contestants);
            }
        } catch (...) {
            next_game_ = settings_.games;
            throw;
        }
    }

    void play_game(std::size_t game, std::array<Contestant, 2>& contestants) {
        const auto player_of = [&](Color side) { return (game + side) % 2; };
        Referee referee(settings_.start, settings_.rules);
        std::array<std::unique_ptr<Player>, 2> players;
        std::array<MoveLimits, 2> limits;
        for (const Color side : colors) {
            Contestant& contestant = contestants[player_of(side)];
            players[side] = contestant.sit(referee.truth(), combine(combine(settings_.seed, game), side));
            limits[side] = contestant.spec().limits.value_or(settings_.limits);
        }
        GameLog log = run_game(referee, {players[White].get(), players[Black].get()}, limits);
        const Outcome outcome = referee.outcome();
        if (!outcome.is_over()) return;

        const std::scoped_lock lock(mutex_);
        for (const Color side : colors) report_.conduct[player_of(side)].add(log.conduct[side]);
        ++report_.endings[outcome.ending];
        if (outcome.result == Result::Draw) {
            ++report_.score.draws;
        } else {
            ++(player_of(outcome.result == Result::WhiteWins ? White : Black) == 0 ? report_.score.wins
                                                                                   : report_.score.losses);
        }
        const std::string name =
            fmt::format("{:04}-{}-vs-{}", game + 1, settings_.players[player_of(White)].label(),
                        settings_.players[player_of(Black)].label());
        GameRecord record = GameRecord::of(referee.truth().reveal(), name);
        record.notes = std::move(log.notes);
        on_game_(record, report_);
    }

    const MatchSettings& settings_;
    const Callback& on_game_;
    std::atomic<std::size_t> next_game_{0};
    std::mutex mutex_;
    MatchReport report_;
};

}  // namespace

MatchReport run_match(const MatchSettings& settings,
                      const std::function<void(const GameRecord&, const MatchReport&)>& on_game) {
    return Match(settings, on_game).run();
}

}  // namespace fogbow
