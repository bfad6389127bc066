#pragma once

#include <cstddef>

#include "fogbow/base/page_buffer.hpp"
#include "fogbow/belief/packed_board.hpp"

namespace fogbow {

/// A board on its way through an update, with its weight beside it.
struct [[gnu::packed, gnu::aligned(4)]] Candidate {
    Bitboard occupied;
    std::uint64_t kinds;
    float weight;

    static Candidate of(PackedBoard board, float weight) { return {board.occupied, board.kinds, weight}; }
    PackedBoard board() const { return {occupied, kinds}; }
};

/// Distinct boards, each with how likely it is in a parallel array.
struct BoardSet {
    PageBuffer<PackedBoard> boards;
    PageBuffer<float> weights;
    double total_weight = 0;

    std::size_t size() const { return boards.size(); }
    std::size_t resident_bytes() const { return boards.resident_bytes() + weights.resident_bytes(); }

    /// Adds another set's boards, with weights that sum to `weight`. The caller sees to duplicates.
    void append(const BoardSet& other, double weight) {
        const std::size_t first = size();
        boards.resize(first + other.size());
        weights.resize(first + other.size());
        std::copy(other.boards.begin(), other.boards.end(), boards.begin() + first);
        const auto scale = static_cast<float>(weight / other.total_weight);
        for (std::size_t i = 0; i < other.size(); ++i) weights[first + i] = scale * other.weights[i];
        total_weight += weight;
    }

    void clear() {
        boards.clear();
        weights.clear();
        total_weight = 0;
    }

    void shrink_to_fit() {
        boards.shrink_to_fit();
        weights.shrink_to_fit();
    }

    void push_back(PackedBoard board, float weight) {
        boards.push_back(board);
        weights.push_back(weight);
        total_weight += static_cast<double>(weight);
    }
};

}  // namespace fogbow
