#pragma once

#include <cstdint>
#include <type_traits>

#include "fogbow/base/cpu.hpp"
#include "fogbow/chess/placement.hpp"

namespace fogbow {

/// The opponent's half of a board. The observer's half is the same on every board of a belief.
///
/// `kinds` has four bits for each occupied square, lowest square first: the PieceType, and a flag that
/// marks a rook which may castle, or a pawn which can be taken en passant.
struct PackedBoard {
    static constexpr std::uint64_t flag = 8;
    static constexpr std::uint64_t low_bits = 0x1111111111111111ULL;

    Bitboard occupied;
    std::uint64_t kinds;

    /// `pieces` holds one side's pieces, sixteen at most.
    static PackedBoard of(const Placement& pieces, Bitboard flagged) {
        PackedBoard board{0, 0};
        for (const Square square : Squares(pieces.occupied())) {
            board = board.with(square, pieces.type_on(square) | (has(flagged, square) ? flag : 0));
        }
        return board;
    }

    /// The squares whose four bits have bit `index` set.
    template <class Bits>
    Bitboard plane(int index) const {
        if constexpr (std::is_same_v<Bits, PortableBits>) {
            Bitboard squares = 0;
            std::uint64_t rest = kinds >> index;
            for (Bitboard left = occupied; left != 0; left &= left - 1, rest >>= 4) {
                squares |= left & (0 - left) & (0 - (rest & 1));
            }
            return squares;
        } else {
            return Bits::deposit(Bits::extract(kinds, low_bits << index), occupied);
        }
    }

    template <class Bits = PortableBits>
    Placement pieces(Color owner) const {
        return {{plane<Bits>(0), plane<Bits>(1), plane<Bits>(2)}, owner == Black ? occupied : 0};
    }

    template <class Bits = PortableBits>
    Bitboard flagged() const {
        return plane<Bits>(3);
    }

    /// The square must be occupied.
    PackedBoard without(Square square) const {
        const std::uint64_t upper = ~std::uint64_t{0} << offset_of(square);
        return {occupied ^ bit(square), (kinds & ~upper) | ((kinds >> 4) & upper)};
    }

    /// The square must be empty, and the board must have at most fifteen pieces.
    PackedBoard with(Square square, std::uint64_t kind) const {
        const int offset = offset_of(square);
        // Adding fifteen times the upper part moves it up by four bits.
        return {occupied | bit(square), kinds + ((((kinds >> offset) * 15) + kind) << offset)};
    }

    PackedBoard without_flags() const { return {occupied, kinds & ~(low_bits * flag)}; }

    /// Of the two kinds that carry a flag, only the pawn has an odd number.
    PackedBoard without_en_passant() const { return {occupied, kinds & ~((kinds & low_bits) * flag)}; }

    std::uint64_t hash() const {
        // A product is best in its high bits, and the byte swap brings those to the bottom of the next.
        return (__builtin_bswap64((occupied * 0x9E3779B97F4A7C15ULL) +
                                  __builtin_bswap64(kinds * 0xD6E8FEB86659FD93ULL)) ^
                kinds) *
               0xBF58476D1CE4E5B9ULL;
    }

    friend bool operator==(PackedBoard, PackedBoard) = default;

private:
    int offset_of(Square square) const { return 4 * count(occupied & (bit(square) - 1)); }
};

static_assert(sizeof(PackedBoard) == 16);

}  // namespace fogbow
