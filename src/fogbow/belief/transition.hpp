#pragma once

#include <array>
#include <cstddef>

#include "fogbow/belief/board_set.hpp"
#include "fogbow/belief/evidence.hpp"
#include "fogbow/belief/frame.hpp"

namespace fogbow {

/// One observed ply, compiled to turn the boards before it into those after it that fit the new view.
class Transition {
public:
    /// Throws Contradiction if the observation cannot follow the frame.
    Transition(const Frame& before, const Observation& observation);

    const Frame& frame() const { return frame_; }
    const Evidence& evidence() const { return evidence_; }

    /// Where the observer took a piece, and where it lost one; empty if it did not.
    Bitboard taken() const { return taken_; }
    Bitboard lost() const { return lost_; }

    bool is_own_move() const { return frame_.side_to_move() != frame_.observer(); }

    /// Whether two boards can have the same successor.
    bool may_merge() const { return may_merge_; }

    /// Writes the successors of boards [first, last) to `out`, and returns how many there are. Each board
    /// has at most `max_moves`, or one after the observer's own move.
    std::size_t apply(const BoardSet& parents, std::size_t first, std::size_t last, Candidate* out) const;

private:
    template <class Bits, Color Them>
    friend class OpponentMoves;

    void compile_own_move(const Frame& before, Move move);
    void compile_opponent_move(const Frame& before);

    template <class Bits>
    Candidate* apply_own_move(PackedBoard board, float weight, Candidate* out) const;

    Frame frame_;
    Evidence evidence_;
    Bitboard taken_ = 0;
    Bitboard lost_ = 0;
    bool may_merge_ = true;

    bool takes_en_passant_ = false;
    bool takes_king_ = false;

    Bitboard own_before_ = 0;
    std::array<Bitboard, 7> landings_{};  // by the type that lands; double steps aside
    Bitboard double_step_landings_ = 0;
    Bitboard beside_own_pawns_ = 0;
    Square en_passant_target_ = no_square;  // set if the lost piece may have been taken en passant
    bool may_castle_ = false;
};

}  // namespace fogbow
