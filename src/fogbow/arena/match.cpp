#include "fogbow/arena/match.hpp"

#include <future>
#include <mutex>
#include <unordered_set>

#include <nlohmann/json.hpp>

#include "fogbow/arena/belief_check.hpp"
#include "fogbow/arena/contestant.hpp"
#include "fogbow/arena/post_mortem.hpp"
#include "fogbow/base/json_field.hpp"
#include "fogbow/records/game_line.hpp"

namespace fogbow {
namespace {

using Pairing = std::array<std::size_t, 2>;

std::vector<Pairing> pairings_of(const MatchSettings& settings) {
    std::vector<Pairing> pairings;
    const std::size_t players = settings.players.size();
    for (std::size_t first = 0; first < (settings.tournament == Tournament::Gauntlet ? 1 : players);
         ++first) {
        for (std::size_t second = first + 1; second < players; ++second) pairings.push_back({first, second});
    }
    return pairings;
}

class Match {
public:
    Match(const MatchSettings& settings, const GameListener& on_game)
        : settings_(settings),
          on_game_(on_game),
          pairings_(pairings_of(settings)),
          standings_(settings.players.size()) {}

    Standings run(std::span<const PlayedGame> earlier) {
        for (const PlayedGame& game : earlier) {
            if (is_scheduled(game.number) && played_before_.insert(game.number).second) count(game);
        }
        // Threads of their own, not a pool's: a game must never wait for another while its clock runs.
        std::vector<std::future<void>> others;
        for (int i = 1; i < settings_.concurrency; ++i) {
            others.push_back(std::async(std::launch::async, [&] { play_games(); }));
        }
        play_games();
        for (std::future<void>& other : others) other.get();
        return standings_;
    }

private:
    /// The contestants of one thread, by player. It keeps only the two that it needs.
    using Table = std::map<std::size_t, Contestant>;

    // A game's number does not depend on how many are played, so a match can be made longer.
    std::size_t round_of(std::size_t number) const { return number / (2 * pairings_.size()); }
    std::size_t place_in_duel(std::size_t number) const { return (2 * round_of(number)) + (number % 2); }
    bool is_scheduled(std::size_t number) const { return place_in_duel(number) < settings_.games; }

    std::optional<std::size_t> next_game() {
        const std::scoped_lock lock(mutex_);
        for (; !has_ended_ && !stop_requested && 2 * round_of(next_) < settings_.games; ++next_) {
            if (is_scheduled(next_) && !played_before_.contains(next_)) return next_++;
        }
        return std::nullopt;
    }

    void count(const PlayedGame& game) {
        standings_.add(game);
        if (settings_.sprt) {
            has_ended_ = has_failed_ ||
                         settings_.sprt->decide(standings_.rows[0].results.pairs) != Sprt::Decision::Open;
        }
    }

    void play_games() {
        try {
            Table table;
            while (const std::optional<std::size_t> number = next_game()) play_game(*number, table);
        } catch (...) {
            const std::scoped_lock lock(mutex_);
            has_ended_ = has_failed_ = true;
            throw;
        }
    }

    void play_game(std::size_t number, Table& table) {
        PlayedGame played{number, pairings_[number / 2 % pairings_.size()]};
        if (settings_.swaps_colours && number % 2 == 1) {
            std::swap(played.players[White], played.players[Black]);
        }
        const auto spec = [&](Color side) -> const PlayerSpec& {
            return settings_.players[played.players[side]];
        };
        const std::string name =
            fmt::format("{:04}-{}-vs-{}", number + 1, spec(White).label(), spec(Black).label());
        std::erase_if(table, [&](const auto& entry) {
            return entry.first != played.players[White] && entry.first != played.players[Black];
        });

        Referee referee = Referee::following(settings_.openings.draw(
            settings_.swaps_colours ? round_of(number) : place_in_duel(number), settings_.seed));
        std::array<std::unique_ptr<Player>, 2> players;
        std::array<MoveLimits, 2> limits;
        for (const Color side : colors) {
            Contestant& contestant =
                table.try_emplace(played.players[side], spec(side), settings_.openings.rules).first->second;
            players[side] =
                contestant.sit(side, referee.truth(), combine(combine(settings_.seed, number), side));
            limits[side] = spec(side).limits.value_or(settings_.limits);
        }
        GameLog log;
        try {
            log = run_game(referee, {players[White].get(), players[Black].get()}, limits);
        } catch (const LostTruth& error) {
            throw LostTruth(fmt::format("{}, after {}", error.what(),
                                        to_game_line(GameRecord::of(referee.truth().reveal(), name))));
        }
        const Outcome outcome = referee.outcome();
        if (!outcome.is_over()) return;

        GameRecord record = GameRecord::of(referee.truth().reveal(), name);
        record.notes = std::move(log.notes);
        played = {number, played.players, log.conduct, outcome.result, std::string(name_of(outcome.ending)),
                  "",     log.fault};
        if (outcome.result != Result::Draw) {
            played.cause =
                cause_of_loss(record, outcome.ending, outcome.result == Result::WhiteWins ? Black : White);
        }
        const std::scoped_lock lock(mutex_);
        count(played);
        on_game_(played, record, standings_);
    }

    const MatchSettings& settings_;
    const GameListener& on_game_;
    std::vector<Pairing> pairings_;
    std::unordered_set<std::size_t> played_before_;

    std::mutex mutex_;
    std::size_t next_ = 0;
    bool has_ended_ = false;
    bool has_failed_ = false;
    Standings standings_;
};

}  // namespace

std::size_t MatchSettings::total_games() const {
    return games * pairings_of(*this).size();
}

std::string MatchSettings::terms() const {
    nlohmann::ordered_json json{
        {"tournament", tournament == Tournament::Gauntlet ? "gauntlet" : "roundrobin"},
        {"rules", name_of(openings.rules)},
        {"openings", fmt::format("{:016x}", openings.hash())},
        {"swap", swaps_colours},
        {"seed", seed}};
    if (limits.nodes) json["nodes"] = *limits.nodes;
    if (limits.think_time) json["movetime"] = limits.think_time->count();
    if (limits.clock) json["tc"] = {limits.clock->remaining.count(), limits.clock->increment.count()};
    for (const PlayerSpec& player : players) {
        json["players"].push_back({{"spec", player.text},
                                   {"threads", player.engine.threads},
                                   {"max_boards", player.engine.max_boards.value_or(0)}});
    }
    return to_json_line(json);
}

Standings run_match(const MatchSettings& settings, const GameListener& on_game,
                    std::span<const PlayedGame> earlier) {
    if (settings.players.size() < 2) throw InputError("a match needs two players or more");
    if (settings.sprt && settings.players.size() > 2) {
        throw InputError("a sequential test compares just two players");
    }
    for (const PlayerSpec& player : settings.players) {
        if (player.is_outside() && !settings.openings.all_start_as_usual()) {
            throw InputError(
                "Mistboard's protocol has only the usual start, so outside engines cannot play from another");
        }
    }
    return Match(settings, on_game).run(earlier);
}

}  // namespace fogbow
