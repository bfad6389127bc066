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

/// Calls `visit(type, to, rate, moves)` for each move of a lone piece that the ply allows.
template <class Visit>
void for_each_move(const PlyRules& rules, PieceType type, Square from, const Visit& visit) {
    const Transition& ply = *rules.transition;
    const Color mover = ply.evidence().opponent;
    if (has(ply.evidence().filled(), from)) return;
    const auto rate_to = [&](Square to) {
        return ply.lost() != 0 ? 1.0F : ply.rates()[type - Pawn][from][to];
    };

    // Castling moves two pieces for one move, so what was seen of the move may be the other's part.
    const Square home = relative(mover, king_home);
    if (ply.lost() == 0 && (type == King || type == Rook)) {
        for (const Move castling : {Move(home, home + 2), Move(home, home - 2)}) {
            const Square to = type == King ? castling.to() : castling.rook_to();
            if (from != (type == King ? home : castling.rook_from()) || !has(rules.room[type], to)) continue;
            visit(type, to, ply.rates()[King - Pawn][home][castling.to()], type == King ? 1 : 0);
        }
    }
    if (!has(rules.origins, from)) return;

    Bitboard reach = type != Pawn ? piece_attacks(type, from, rules.obstacles)
                                  : pawn_pushes(mover, bit(from), rules.obstacles);
    if (type == Pawn && ply.lost() != 0) reach = pawn_attacks(mover, bit(from));
    const Bitboard landings =
        ply.lost() != 0 ? ply.lost() | (type == Pawn ? ply.en_passant_landing() : 0) : ~rules.obstacles;
    for (const Square to : Squares(reach & landings & rules.targets)) {
        if (type != Pawn || !has(back_ranks, to)) {
            if (has(rules.room[type], to)) visit(type, to, rate_to(to), 1);
            continue;
        }
        for (const PieceType promoted : promotion_types) {
            if (has(rules.room[promoted], to)) {
                visit(promoted, to, rate_to(to) * MoveModel::promotion_share[promoted], 1);
            }
        }
    }
}

}  // namespace fogbow
