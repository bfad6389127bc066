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
    static constexpr std::size_t bytes_per_board = sizeof(PackedBoard) + sizeof(float);

    PageBuffer<PackedBoard> boards;
    PageBuffer<float> weights;
    double total_weight = 0;

    std::size_t size() const { return boards.size(); }
    std::size_t resident_bytes() const { return boards.resident_bytes() + weights.resident_bytes(); }

    void push_back(PackedBoard board, float weight) {
        boards.push_back(board);
        weights.push_back(weight);
        total_weight += static_cast<double>(weight);
    }
};

}  // namespace fogbow
