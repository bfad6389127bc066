#include "fogbow/review/survey.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "fogbow/chess/moves.hpp"

#include "fogbow/base/even_draw.hpp"

namespace fogbow {
namespace {

Square en_passant_target(const MoveList& moves) {
    for (const Move move : moves) {
        if (move.kind() == Move::EnPassant) return move.to();
    }
    return no_square;
}

}  // namespace

WeightedSample sample_evenly(std::span<const float> weights, std::size_t draws, Random& random) {
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    WeightedSample sample;
    draw_evenly(weights, weights.size(), total, draws, random, [&](std::size_t index, double weight) {
        sample.indices.push_back(index);
        sample.weights.push_back(static_cast<float>(weight / total));
    });
    return sample;
}

Survey::Survey(const Belief& belief, const MoveList& moves, std::size_t boards, Evaluator& evaluator,
               Random& random)
    : moves_(moves), means_(moves.size()) {
    const BoardSet& set = belief.packed();
    const WeightedSample sample = sample_evenly({set.weights.data(), set.size()}, boards, random);
    // A player knows whether he may take en passant even where his view does not tell.
    const Square target = en_passant_target(moves);
    const auto fits = [&](std::size_t index) { return belief.board(index).en_passant() == target; };
    if (std::none_of(sample.indices.begin(), sample.indices.end(), fits)) {
        const Position any = belief.board(sample.indices[0]);
        boards_.emplace_back(any.pieces(), any.side_to_move(), any.castling_rooks(), target);
        weights_ = {1};
        likelihoods_ = {0};
    }
    for (std::size_t i = 0; i < sample.indices.size(); ++i) {
        if (!fits(sample.indices[i])) continue;
        boards_.push_back(belief.board(sample.indices[i]));
        weights_.push_back(sample.weights[i]);
        likelihoods_.push_back(static_cast<double>(set.weights[sample.indices[i]]) / set.total_weight);
    }

    const float total = std::accumulate(weights_.begin(), weights_.end(), 0.0F);
    values_.resize(boards_.size() * moves.size());
    for (std::size_t board = 0; board < boards_.size(); ++board) {
        weights_[board] /= total;
        const std::span<float> row = std::span(values_).subspan(board * moves.size(), moves.size());
        evaluator.value_moves_in_fog(boards_[board], moves, row);
        for (std::size_t i = 0; i < row.size(); ++i) means_[i] += weights_[board] * row[i];
    }
}

std::vector<Move> Survey::ranking() const {
    std::vector<Move> moves(moves_.begin(), moves_.end());
    std::stable_sort(moves.begin(), moves.end(), [&](Move a, Move b) { return mean(a) > mean(b); });
    return moves;
}

}  // namespace fogbow
