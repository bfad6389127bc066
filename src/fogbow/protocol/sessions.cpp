#include "fogbow/protocol/sessions.hpp"

#include <algorithm>

namespace fogbow {

std::size_t Sessions::CachedGame::bytes() const {
    return sizeof(CachedGame) + key.size() + (seat.observations.capacity() * sizeof(Observation)) +
           (player ? player->resident_bytes() : 0);
}

Sessions::CachedGame& Sessions::bring_forward(const TurnRequest& request) {
    const std::string key = fmt::format("{} {} {}{}", name_of(request.side), request.game_id.size(),
                                        request.game_id, request.session_id);
    const auto found =
        std::find_if(games_.begin(), games_.end(), [&](const CachedGame& game) { return game.key == key; });
    if (found != games_.end()) {
        games_.splice(games_.begin(), games_, found);
    } else {
        games_.push_front({.key = key, .seat = {.side = request.side}});
    }
    fit_parked_games();
    return games_.front();
}

/// Trees go first, the oldest first, since a belief is far dearer to rebuild. Then whole games go.
void Sessions::fit_parked_games() {
    if (games_.size() > max_games) games_.pop_back();
    const std::size_t budget = engine_.settings().memory().parked_bytes;
    std::size_t total = 0;
    for (auto game = std::next(games_.begin()); game != games_.end(); ++game) total += game->bytes();

    for (auto game = std::prev(games_.end()); game != games_.begin() && total > budget; --game) {
        total -= game->bytes();
        if (game->player) game->player->shrink();
        // One that cannot fit even alone must not push out all the others.
        if (game->bytes() > budget) game->player.reset();
        total += game->bytes();
    }
    for (; total > budget; games_.pop_back()) total -= games_.back().bytes();
}

std::vector<Observation> Sessions::transcript_from_delta(const CachedGame& game, const TurnRequest& request) {
    if (request.ply <= 1) return request.observations;
    std::vector<Observation> transcript = game.seat.observations;
    if (transcript.size() == request.ply && transcript.back() == request.observations[0]) return transcript;
    if (transcript.size() + 2 != request.ply || game.last_move == Move{}) {
        throw InputError(
            "latestObservationDelta does not follow a turn that this worker took; send the transcript");
    }
    const Color side = request.side;
    const Placement moved =
        Position(game.seat.view().pieces(), side, 0, no_square).after(game.last_move).pieces();
    transcript.push_back({View(side, moved.of(side), moved), game.last_move, false});
    transcript.push_back(request.observations[0]);
    return transcript;
}

TurnReply Sessions::take_turn(const TurnRequest& request, const MoveLimits& limits) {
    CachedGame& game = bring_forward(request);
    try {
        std::vector<Observation> transcript =
            request.is_delta ? transcript_from_delta(game, request) : request.observations;
        const std::vector<Observation>& known = game.seat.observations;
        const bool continues =
            known.size() <= transcript.size() && std::equal(known.begin(), known.end(), transcript.begin());
        const bool cold = !game.player || !continues;
        if (cold) game.player = std::make_unique<EnginePlayer>(engine_, combine(seed_, request.seed));

        game.seat.observations = std::move(transcript);
        game.seat.legal_moves = MoveList();
        for (const WireMove move : request.legal_moves) {
            game.seat.legal_moves.push_back(move.meaning_on(game.seat.view()));
        }

        SearchResult result = game.player->think(game.seat, limits);
        game.last_move = result.move;
        const Belief& belief = *game.player->belief();
        return {request.legal_moves[game.seat.legal_moves.find(result.move)], std::move(result),
                belief.size(), belief.certainty(), cold};
    } catch (...) {
        games_.pop_front();
        throw;
    }
}

}  // namespace fogbow
