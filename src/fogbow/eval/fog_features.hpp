#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "fogbow/chess/position.hpp"

namespace fogbow {

/// The inputs of the network's fog layer: how much each side sees and shows, where its king lies open to the
/// dark, and what threatens the mover unseen. docs/formats.md lists them.
///
/// Each lister calls `take(side, input)` for every input that is on.
class FogFeatures {
public:
    // Where each kind of input starts.
    static constexpr std::size_t pieces = 0;
    static constexpr std::size_t dark_lines = pieces + (6 * 64);
    static constexpr std::size_t dark_checks = dark_lines + (3 * 4 * 8);
    static constexpr std::size_t sight = dark_checks + (4 * 4);
    static constexpr std::size_t exposure = sight + (2 * 17);
    static constexpr std::size_t seen_threats = exposure + (3 * 8) + 2;
    static constexpr std::size_t unseen_threats = seen_threats + (2 * 4 * 6);
    static constexpr std::size_t total = unseen_threats + (2 * 4 * 6);

    static constexpr std::size_t most_at_once = 32 + (2 * 13) + 16;

    /// Both kings must be on the board, which must outlive this.
    explicit FogFeatures(const Position& position)
        : pieces_(position.pieces()),
          mover_(position.side_to_move()),
          armies_{survey(White), survey(Black)} {}

    /// The pieces on those squares, which need no survey of the board.
    template <class Take>
    static void list_pieces(const Placement& placement, Bitboard squares, const Take& take) {
        for (const Square square : Squares(squares & placement.occupied())) {
            const Piece piece = placement.piece_on(square);
            take(piece.color, pieces + (64 * kind_of(piece.type)) +
                                  static_cast<std::size_t>(relative(piece.color, square)));
        }
    }

    /// All inputs but the pieces.
    template <class Take>
    void list_rest(const Take& take) const {
        list_side(White, [&](std::size_t input) { take(White, input); });
        list_side(Black, [&](std::size_t input) { take(Black, input); });
        list_threats(take);
    }

    /// The squares that a side attacks or defends, and those that it sees.
    Bitboard attacks_of(Color side) const { return armies_[side].attacks; }
    Bitboard sight_of(Color side) const { return armies_[side].sight; }

    static std::size_t kind_of(PieceType type) { return static_cast<std::size_t>(type - Pawn); }
    static std::size_t any(Bitboard set) { return set != 0 ? 1 : 0; }
    static std::size_t capped(Bitboard set, int most) {
        return static_cast<std::size_t>(std::min(count(set), most));
    }

    /// Of the cheapest among those pieces: 0 for a pawn, 1 for a minor piece, 2 for a rook, 3 for the rest.
    std::size_t taker_class(Bitboard takers) const {
        constexpr std::array<std::size_t, 7> by_type{0, 0, 1, 1, 2, 3, 3};
        return by_type[pieces_.type_on(pieces_.cheapest_of(takers))];
    }

private:
    struct Army {
        Bitboard men;
        Bitboard knight_attacks;
        Bitboard bishop_attacks;
        Bitboard rook_attacks;
        Bitboard queen_attacks;
        Bitboard attacks;
        Bitboard sight;
    };

    template <PieceType Type>
    Bitboard attacks_by(Bitboard men) const {
        Bitboard attacks = 0;
        for (const Square from : Squares(men & pieces_.of(Type)))
            attacks |= piece_attacks(Type, from, pieces_.occupied());
        return attacks;
    }

    Army survey(Color side) const {
        const Bitboard men = pieces_.of(side);
        const Bitboard knights = attacks_by<Knight>(men);
        const Bitboard bishops = attacks_by<Bishop>(men);
        const Bitboard rooks = attacks_by<Rook>(men);
        const Bitboard queens = attacks_by<Queen>(men);
        const Bitboard officers = knights | bishops | rooks | queens | king_attacks(pieces_.king(side));
        const Bitboard pawns = men & pieces_.of(Pawn);
        const Bitboard seen = men | officers | pawn_pushes(side, pawns, pieces_.occupied()) |
                              (pawn_attacks(side, pawns) & pieces_.occupied());
        return {men, knights, bishops, rooks, queens, officers | pawn_attacks(side, pawns), seen};
    }

    template <class Take>
    void list_side(Color side, const Take& take) const {
        const Army& own = armies_[side];
        const Army& enemy = armies_[opposite(side)];

        // The dark squares from which the king could be attacked, and those of them that are one move away.
        const Square king = pieces_.king(side);
        const Bitboard leaps = knight_attacks(king) & ~own.sight;
        const Bitboard diagonals = bishop_attacks(king, pieces_.occupied()) & ~own.sight;
        const Bitboard straights = rook_attacks(king, pieces_.occupied()) & ~own.sight;
        const std::size_t lines = dark_lines + (16 * any(enemy.queen_attacks));
        take(lines + (8 * any(enemy.knight_attacks)) + capped(leaps, 7));
        take(lines + 32 + (8 * any(enemy.bishop_attacks)) + capped(diagonals, 7));
        take(lines + 64 + (8 * any(enemy.rook_attacks)) + capped(straights, 7));
        take(dark_checks + capped(leaps & enemy.knight_attacks & ~enemy.men, 3));
        take(dark_checks + 4 + capped(diagonals & enemy.bishop_attacks & ~enemy.men, 3));
        take(dark_checks + 8 + capped(straights & enemy.rook_attacks & ~enemy.men, 3));
        take(dark_checks + 12 + capped((diagonals | straights) & enemy.queen_attacks & ~enemy.men, 3));

        const Bitboard own_half = side == White ? 0xFFFFFFFFULL : ~0xFFFFFFFFULL;
        take(sight + (capped(own.sight & own_half, 32) / 2));
        take(sight + 17 + (capped(own.sight & ~own_half, 32) / 2));

        const Bitboard pawns = own.men & pieces_.of(Pawn);
        const Bitboard officers = own.men ^ pawns ^ bit(king);
        take(exposure + capped(pawns & enemy.sight, 7));
        take(exposure + 8 + capped(officers & enemy.sight, 7));
        take(exposure + 16 + capped(officers & ~own.attacks, 7));
        take(exposure + 24 + any(bit(king) & enemy.sight));
    }

    /// Each attacked piece of the mover's but a defended pawn, with its cheapest unseen attacker, or else
    /// with its cheapest. The capture search has dealt with the other side's.
    template <class Take>
    void list_threats(const Take& take) const {
        const Army& own = armies_[mover_];
        const Army& enemy = armies_[opposite(mover_)];
        for (const Square square : Squares(own.men & enemy.attacks & ~(own.attacks & pieces_.of(Pawn)))) {
            const Bitboard takers = pieces_.attackers_of(square, pieces_.occupied()) & enemy.men;
            const Bitboard unseen = takers & ~own.sight;
            const std::size_t group =
                (4 * any(own.attacks & bit(square))) + taker_class(unseen != 0 ? unseen : takers);
            take(mover_, (unseen != 0 ? unseen_threats : seen_threats) + (6 * group) +
                             kind_of(pieces_.type_on(square)));
        }
    }

    const Placement& pieces_;
    Color mover_;
    std::array<Army, 2> armies_;
};

}  // namespace fogbow
