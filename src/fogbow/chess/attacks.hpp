#pragma once

#include <array>

#include "fogbow/chess/bitboard.hpp"

namespace fogbow {

/// A rank, file or diagonal, cut at one of its squares.
struct SplitLine {
    Bitboard below = 0;
    Bitboard above = 0;
};

struct AttackTables {
    std::array<std::array<SplitLine, 4>, 64> lines{};  // rank, file, then the two diagonals
    std::array<Bitboard, 64> knight{};
    std::array<Bitboard, 64> king{};
    std::array<Bitboard, 64> bishop_rays{};
    std::array<Bitboard, 64> rook_rays{};
    std::array<std::array<Bitboard, 64>, 64> line_through{};
};

extern const AttackTables attack_tables;

// Obstruction difference. Its 4 KB of tables leave the cache to the network and the belief's buckets,
// where magic bitboards would take 800 KB of it.
inline Bitboard slide(const SplitLine& line, Bitboard occupied) {
    const Bitboard nearest_below = bit(63 - std::countl_zero((line.below & occupied) | 1));
    const Bitboard above = line.above & occupied;
    return (line.below | line.above) & (above ^ (above - nearest_below));
}

inline Bitboard rook_attacks(Square from, Bitboard occupied) {
    return slide(attack_tables.lines[from][0], occupied) | slide(attack_tables.lines[from][1], occupied);
}
inline Bitboard bishop_attacks(Square from, Bitboard occupied) {
    return slide(attack_tables.lines[from][2], occupied) | slide(attack_tables.lines[from][3], occupied);
}
inline Bitboard knight_attacks(Square from) {
    return attack_tables.knight[from];
}
inline Bitboard king_attacks(Square from) {
    return attack_tables.king[from];
}
constexpr Bitboard pawn_attacks(Color color, Bitboard pawns) {
    return beside(ahead(color, pawns));
}

/// The squares that pawns can step to, by one square or by two from home.
constexpr Bitboard pawn_pushes(Color color, Bitboard pawns, Bitboard occupied) {
    const Bitboard single = ahead(color, pawns) & ~occupied;
    return single | (ahead(color, single & relative_rank_mask(color, 2)) & ~occupied);
}

/// What a slider would attack on an empty board.
inline Bitboard bishop_rays(Square from) {
    return attack_tables.bishop_rays[from];
}
inline Bitboard rook_rays(Square from) {
    return attack_tables.rook_rays[from];
}

/// The attacks of any piece but a pawn.
inline Bitboard piece_attacks(PieceType type, Square from, Bitboard occupied) {
    switch (type) {
        case Knight: return knight_attacks(from);
        case Bishop: return bishop_attacks(from, occupied);
        case Rook: return rook_attacks(from, occupied);
        case Queen: return bishop_attacks(from, occupied) | rook_attacks(from, occupied);
        default: return king_attacks(from);
    }
}

/// The whole line that holds both squares; empty if there is none.
inline Bitboard line_through(Square a, Square b) {
    return attack_tables.line_through[a][b];
}

/// The squares strictly between two on one line; empty if they share none.
inline Bitboard between(Square a, Square b) {
    const Bitboard span = line_through(a, b) & ((all_squares << a) ^ (all_squares << b));
    return span & (span - 1);
}

}  // namespace fogbow
