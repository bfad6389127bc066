#pragma once

#include <vector>

#include "fogbow/eval/board_model.hpp"
#include "fogbow/records/game_record.hpp"

namespace fogbow {

/// Fits a board model to finished games. At each turn it is to pick the true board out of others from the
/// mover's belief.
class BoardFitter {
public:
    /// Of more turns than this, it keeps an even sample. They take about 400 MB.
    static constexpr std::size_t max_turns = 200'000;

    struct Fit {
        BoardModel model;
        double
            gain;  ///< how many bits likelier it found the true board, on each turn before learning from it
    };

    /// The updater must outlive this.
    BoardFitter(Updater& updater, std::uint64_t seed) : updater_(updater), random_(seed) {}

    void add(const GameRecord& game);

    std::size_t turns() const { return lineups_.size(); }

    Fit fit();

private:
    struct Suspect {
        Position board;
        BoardModel::Measures measures;
        float share;
    };

    /// The true board comes first.
    using Lineup = std::vector<Suspect>;

    void add_turn(const Belief& belief, const Position& truth);

    Updater& updater_;
    Random random_;
    std::vector<Lineup> lineups_;
    std::size_t turns_seen_ = 0;
};

}  // namespace fogbow
