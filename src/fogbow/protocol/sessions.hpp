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

/// Plays many interleaved games on one engine. It caches each game's belief and tree within the engine's
/// memory, and rebuilds from the transcript any game that it has dropped or never seen.
class Sessions {
public:
    static constexpr std::size_t max_games = 256;

    /// The engine must outlive this.
    Sessions(Engine& engine, std::uint64_t seed) : engine_(engine), seed_(seed) {}

    /// Throws InputError if the observations contradict each other. Other games are not affected.
    TurnReply take_turn(const TurnRequest& request, const MoveLimits& limits);

    std::size_t size() const { return games_.size(); }

private:
    struct CachedGame {
        std::string key;
        Seat seat;
        Move last_move{};
        std::unique_ptr<EnginePlayer> player;

        std::size_t bytes() const;
    };

    CachedGame& bring_forward(const TurnRequest& request);
    void fit_parked_games();
    static std::vector<Observation> transcript_from_delta(const CachedGame& game, const TurnRequest& request);

    Engine& engine_;
    std::uint64_t seed_;
    std::list<CachedGame> games_;  // the most recent first
};

}  // namespace fogbow
