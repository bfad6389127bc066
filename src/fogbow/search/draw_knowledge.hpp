#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "fogbow/belief/belief.hpp"

namespace fogbow {

/// What a side can know of the draw rules' counters, which it is never told.
///
/// It sees every capture and its own pawn moves. The opponent's pawns only advance, so a board whose pawns
/// are as far back as on any board of an earlier belief has seen no pawn move since.
class DrawKnowledge {
public:
    /// The belief must be at the start.
    DrawKnowledge(const Setup& start, const Belief& belief);

    /// To be called after each of the belief's plies.
    void note(const Belief& belief);

    /// The least that the halfmove clock can be, if this board of the belief is the true one.
    int clock_on(const Position& board) const;

    /// The hashes of the earlier positions that are known for sure and can still come again.
    std::span<const std::uint64_t> certain_past() const { return certain_past_; }

    /// The squares that the side's own pieces held after each of its moves since the last known reset.
    std::span<const Bitboard> own_formations() const { return own_formations_; }

private:
    void record(const Belief& belief);

    Color opponent_;
    int clock_at_first_;
    Bitboard own_pawns_ = 0;
    int pieces_ = 0;
    std::vector<int> least_advance_;  // for each ply since the last known reset; -1 if unknown
    std::vector<std::uint64_t> certain_past_;
    std::optional<std::uint64_t> certain_now_;
    std::vector<Bitboard> own_formations_;
};

}  // namespace fogbow
