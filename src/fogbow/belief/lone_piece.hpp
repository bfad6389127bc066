#pragma once

#include <array>

#include "fogbow/belief/transition.hpp"

namespace fogbow {

using SquaresByType = std::array<Bitboard, 7>;

template <class T>
using PieceTable = std::array<std::array<T, 64>, 7>;

/// What one ply allows a single opposing piece, wherever the others are.
struct PlyRules {
    const Transition* transition;
    SquaresByType room{};    ///< where it may stand afterwards
    Bitboard obstacles = 0;  ///< surely occupied before
    Bitboard origins = all_squares;
    Bitboard targets = all_squares;
    bool is_shown = false;  ///< the move was seen in part, so only a piece that fits it can have moved

    /// By square, what a piece's chance is multiplied by for being there. Something must account for a piece
    /// that turns up, so each that can is favoured, by as much as the sight was a surprise.
    std::array<double, 64> favour{};

    /// The chance of a move with that rate, against 1 for staying.
    double odds_of(float rate) const { return is_shown ? 0.5 : static_cast<double>(rate); }
};

/// The piece's part in castling. Two pieces move for one move, so what was seen may be the other's part.
template <class Visit>
void for_each_castling(const PlyRules& rules, PieceType type, Square from, const Visit& visit) {
    const Transition& ply = *rules.transition;
    const Square home = relative(ply.evidence().opponent, king_home);
    for (const Move castling : {Move(home, home + 2), Move(home, home - 2)}) {
        const Move part = type == King ? castling : Move(castling.rook_from(), castling.rook_to());
        if (from != part.from() || !has(rules.room[type], part.to())) continue;
        visit(type, part.to(), ply.rates()[King - Pawn][home][castling.to()], type == King ? 1 : 0);
    }
}

/// Where the piece can go by an ordinary move of that ply.
inline Bitboard destinations(const PlyRules& rules, PieceType type, Square from) {
    const Transition& ply = *rules.transition;
    const Color mover = ply.evidence().opponent;
    if (type != Pawn) {
        return piece_attacks(type, from, rules.obstacles) & (ply.lost() != 0 ? ply.lost() : ~rules.obstacles);
    }
    if (ply.lost() != 0) return pawn_attacks(mover, bit(from)) & (ply.lost() | ply.en_passant_landing());
    return pawn_pushes(mover, bit(from), rules.obstacles);
}

/// Calls `visit(type, to, rate, moves)` for each move of a lone piece that the ply allows.
template <class Visit>
void for_each_move(const PlyRules& rules, PieceType type, Square from, const Visit& visit) {
    const Transition& ply = *rules.transition;
    if (has(ply.evidence().filled(), from)) return;
    if (ply.lost() == 0 && (type == King || type == Rook)) for_each_castling(rules, type, from, visit);
    if (!has(rules.origins, from)) return;

    for (const Square to : Squares(destinations(rules, type, from) & rules.targets)) {
        const float rate = ply.lost() != 0 ? 1.0F : ply.rates()[type - Pawn][from][to];
        if (type != Pawn || !has(back_ranks, to)) {
            if (has(rules.room[type], to)) visit(type, to, rate, 1);
            continue;
        }
        for (const PieceType promoted : promotion_types) {
            if (has(rules.room[promoted], to)) {
                visit(promoted, to, rate * MoveModel::promotion_share[promoted], 1);
            }
        }
    }
}

}  // namespace fogbow
