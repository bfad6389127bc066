#pragma once

#include <list>
#include <memory>
#include <string>

#include "fogbow/player/engine.hpp"
#include "fogbow/protocol/messages.hpp"

namespace fogbow {

struct TurnReply {
    WireMove move;  ///< spelled as the host listed it
    SearchResult search;
    std::size_t belief_size = 0;
    Certainty certainty = Certainty::Exact;
    bool cold = false;  ///< the game was rebuilt from its start
};

nlohmann::ordered_json diagnostics_of(const TurnReply& reply, Seconds elapsed);

/// Plays many interleaved games on one engine. It caches each game's belief and tree within the engine's
/// memory, and rebuilds from the transcript any game that it has dropped or never seen.
class Sessions {
public:
    static constexpr std::size_t max_games = 256;

    /// The engine must outlive this.
    Sessions(Engine& engine, std::uint64_t seed) : engine_(engine), seed_(seed) {}

    /// Throws InputError if the observations contradict each other. Other games are not affected.
    TurnReply take_turn(const TurnRequest& request, const MoveLimits& limits);

    /// Keeps the view after an own move, for a host that sends only the latest observation with each turn.
    void take_push(const ObservationPush& push);

    /// For a host in this process: the player of a seat, which is new unless the seat continues the last one
    /// under that key. It lasts until the next call.
    EnginePlayer& player_for(const std::string& key, const Seat& seat, const Level& level,
                             std::uint64_t seed);

    /// Drops the game that was used last, after it has failed.
    void drop_latest();

    /// Thinks on in that game, once it has moved. False if there was nothing to learn.
    bool ponder(Deadline deadline);

    Engine& engine() { return engine_; }
    std::size_t size() const { return games_.size(); }

private:
    struct CachedGame {
        std::string key;
        Seat seat;
        Move last_move{};
        std::optional<Observation> pushed;  // after `last_move`
        std::unique_ptr<EnginePlayer> player;

        std::size_t bytes() const;
    };

    CachedGame& bring_forward(const std::string& key);
    bool continue_with(CachedGame& game, Seat seat, const Level& level, std::uint64_t seed);
    void fit_parked_games();
    static std::vector<Observation> transcript_from_delta(const CachedGame& game, const TurnRequest& request);

    Engine& engine_;
    std::uint64_t seed_;
    std::list<CachedGame> games_;  // the most recent first
};

}  // namespace fogbow
