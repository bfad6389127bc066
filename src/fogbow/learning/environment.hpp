#pragma once

#include <vector>

#include "fogbow/chess/game.hpp"
#include "fogbow/learning/encoding.hpp"

namespace fogbow {

/// One game under fog that is played by actions. It holds the true board, so it is the learner's world and
/// not a part of its player.
class Episode {
public:
    /// Throws InputError if the game is over at its start.
    explicit Episode(const Setup& start = {});

    /// Back to the start.
    void restart();

    /// Plays the action of the side to move. Throws InputError, and changes nothing, unless it is legal.
    void step(std::size_t action) { play(move_for(action)); }

    /// Throws InputError unless the action is legal.
    Move move_for(std::size_t action) const;

    Color side_to_move() const { return game_.position().side_to_move(); }
    std::span<const std::uint16_t> actions() const { return actions_.actions(); }

    /// Sets the legal actions' entries to 1, and leaves the rest of the `action_count` as they are.
    void mark_actions(std::span<std::int8_t> mask) const {
        for (const std::uint16_t action : actions()) mask[action] = 1;
    }

    Glimpse glimpse(Color side) const;

    /// The truth.
    const Game& game() const { return game_; }

private:
    friend class EpisodeBatch;
    void play(Move move);
    void list_actions();

    Game game_;
    Position before_;
    ActionList actions_;
};

/// Many episodes that step together. One that ends starts again at once.
class EpisodeBatch {
public:
    /// Arrays with a row for each episode, which `observe` fills for the side to move.
    struct Observations {
        std::span<std::int8_t> planes;  ///< rows of `64 * plane_count`
        std::span<std::int8_t> masks;   ///< rows of `action_count`
    };

    EpisodeBatch(std::size_t size, const Setup& start, std::uint64_t seed)
        : episodes_(size, Episode(start)), moves_(size), random_(seed) {}

    std::size_t size() const { return episodes_.size(); }
    const Episode& operator[](std::size_t index) const { return episodes_[index]; }

    void restart();

    /// Plays an action in each episode. `rewards` get 1 where that took the king and 0 elsewhere, and `ended`
    /// says which games it ended. Throws InputError with the episode, and plays none, unless all are legal.
    void step(std::span<const std::int64_t> actions, std::span<float> rewards, std::span<bool> ended);

    void observe(const Observations& out) const;

    /// A legal action for each episode, all equally likely.
    void draw_actions(std::span<std::int64_t> actions);

private:
    std::vector<Episode> episodes_;
    std::vector<Move> moves_;
    Random random_;
};

}  // namespace fogbow
