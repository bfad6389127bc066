#pragma once

#include <vector>

#include "fogbow/eval/accumulator.hpp"
#include "fogbow/eval/evaluator.hpp"

namespace fogbow {

/// Fogbow's own evaluator: the network, behind a capture search that knows a king can be taken.
class NetworkEvaluator final : public Evaluator {
public:
    /// The advantage in centipawns that is worth about two thirds of a win.
    static constexpr float default_scale = 600;

    explicit NetworkEvaluator(const Network& network = Network::embedded(), float scale = default_scale);

    void value_moves(const Position& position, const MoveList& moves, std::span<float> values) override;
    void value_moves_in_fog(const Position& position, const MoveList& moves,
                            std::span<float> values) override;
    float value(const Position& position) override;

    /// For the side to move, with nothing hidden. Beyond `NetworkRunner::max_centipawns` a king falls.
    int centipawns(const Position& position);

    /// The inverse of the default scale, for a value that is not decisive.
    static float centipawns_of(float value);

private:
    /// In centipawns, for the side to move, whose accumulator is at `ply`.
    int search(const Position& position, int ply, int alpha, int beta);
    int search_captures(const Position& position, int ply, int alpha, int beta);
    int search_evasions(const Position& position, int ply, int alpha, int beta);

    int score_move(const Position& position, Move move, int ply, int alpha, int beta);
    float to_value(int score) const;

    NetworkRunner runner_;
    const FogLayer* fog_;
    float scale_;
    std::vector<Accumulator> stack_;
};

}  // namespace fogbow
