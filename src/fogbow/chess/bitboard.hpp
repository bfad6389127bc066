#pragma once

#include <bit>
#include <cstdint>

#include "fogbow/chess/types.hpp"

namespace fogbow {

/// A set of squares: bit i is square i.
using Bitboard = std::uint64_t;

inline constexpr Bitboard all_squares = ~Bitboard{0};
inline constexpr Bitboard light_squares = 0x55AA55AA55AA55AAULL;

constexpr Bitboard bit(Square square) {
    return Bitboard{1} << square;
}
constexpr Bitboard file_mask(int file) {
    return 0x0101010101010101ULL << file;
}
constexpr Bitboard rank_mask(int rank) {
    return Bitboard{0xFF} << (8 * rank);
}

/// A rank counted from `color`'s own side, from 0.
constexpr Bitboard relative_rank_mask(Color color, int rank) {
    return rank_mask(color == White ? rank : 7 - rank);
}

inline constexpr Bitboard back_ranks = rank_mask(0) | rank_mask(7);

constexpr bool has(Bitboard set, Square square) {
    return ((set >> square) & 1) != 0;
}
constexpr int count(Bitboard set) {
    return std::popcount(set);
}
constexpr bool several(Bitboard set) {
    return (set & (set - 1)) != 0;
}

/// The lowest square of the set, or `no_square`.
constexpr Square first_square(Bitboard set) {
    return std::countr_zero(set);
}

constexpr Bitboard ahead(Color color, Bitboard set) {
    return color == White ? set << 8 : set >> 8;
}
constexpr Bitboard east(Bitboard set) {
    return (set & ~file_mask(7)) << 1;
}
constexpr Bitboard west(Bitboard set) {
    return (set & ~file_mask(0)) >> 1;
}
constexpr Bitboard beside(Bitboard set) {
    return east(set) | west(set);
}

/// The squares of a set, lowest first, for a range-based loop.
class Squares {
public:
    constexpr explicit Squares(Bitboard set) : rest_(set) {}

    constexpr Squares begin() const { return *this; }
    static constexpr Squares end() { return Squares(0); }
    constexpr Square operator*() const { return first_square(rest_); }
    constexpr void operator++() { rest_ &= rest_ - 1; }
    friend constexpr bool operator==(Squares, Squares) = default;

private:
    Bitboard rest_;
};

}  // namespace fogbow
