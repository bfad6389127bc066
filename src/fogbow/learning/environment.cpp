#include "fogbow/learning/environment.hpp"

#include <algorithm>

#include "fogbow/base/cpu.hpp"
#include "fogbow/base/error.hpp"

namespace fogbow {

Episode::Episode(const Setup& start) : game_(start) {
    game_.require_open();
    restart();
}

void Episode::restart() {
    game_ = Game(game_.start());
    before_ = game_.position();
    list_actions();
}

void Episode::list_actions() {
    game_.outcome().is_over() ? actions_.clear() : actions_.fill(game_.position());
}

Move Episode::move_for(std::size_t action) const {
    if (actions_.contains(action)) return move_of(action, game_.position());
    throw InputError("action {} is not legal{}", static_cast<std::int64_t>(action),
                     game_.outcome().is_over() ? ", as the game is over" : " here");
}

void Episode::play(Move move) {
    before_ = game_.position();
    game_.play_listed(move);
    list_actions();
}

Glimpse Episode::glimpse(Color side) const {
    const Position& now = game_.position();
    return {View::of(now, side), View::of(before_, side), now.castling_rooks() & now.pieces().of(side)};
}

void EpisodeBatch::restart() {
    for (Episode& episode : episodes_) episode.restart();
}

void EpisodeBatch::step(std::span<const std::int64_t> actions, std::span<float> rewards,
                        std::span<bool> ended) {
    if (actions.size() != size())
        throw InputError("{} actions were given for {} games", actions.size(), size());
    for (std::size_t i = 0; i < size(); ++i) {
        try {
            moves_[i] = episodes_[i].move_for(static_cast<std::size_t>(actions[i]));
        } catch (const InputError& error) {
            throw InputError("game {}: {}", i, error.what());
        }
    }
    for (std::size_t i = 0; i < size(); ++i) {
        Episode& episode = episodes_[i];
        episode.play(moves_[i]);
        const Outcome outcome = episode.game().outcome();
        rewards[i] = outcome.ending == Ending::KingTaken ? 1 : 0;
        ended[i] = outcome.is_over();
        if (outcome.is_over()) episode.restart();
    }
}

void EpisodeBatch::observe(const Observations& out) const {
    with_best_bits([&](auto /*bits*/) {
        for (std::size_t i = 0; i < size(); ++i) {
            const Episode& episode = episodes_[i];
            const std::span<std::int8_t> mask = out.masks.subspan(i * action_count, action_count);
            std::fill(mask.begin(), mask.end(), 0);
            episode.mark_actions(mask);
            write_planes(episode.glimpse(episode.side_to_move()), out.planes.subspan(i * 64 * plane_count));
        }
    });
}

void EpisodeBatch::draw_actions(std::span<std::int64_t> actions) {
    for (std::size_t i = 0; i < size(); ++i) {
        const std::span<const std::uint16_t> legal = episodes_[i].actions();
        actions[i] = legal[random_.below(legal.size())];
    }
}

}  // namespace fogbow
