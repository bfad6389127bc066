#pragma once

#include <array>

#include "fogbow/base/random.hpp"
#include "fogbow/chess/attacks.hpp"

namespace fogbow {

/// Pieces on squares, and nothing more. Plane i holds bit i of each square's PieceType.
class Placement {
public:
    using Planes = std::array<Bitboard, 3>;

    Placement() = default;
    constexpr Placement(const Planes& planes, Bitboard black) : planes_(planes), black_(black) {}

    const Planes& planes() const { return planes_; }
    Bitboard occupied() const { return planes_[0] | planes_[1] | planes_[2]; }
    Bitboard of(Color color) const { return color == Black ? black_ : occupied() ^ black_; }
    Bitboard of(PieceType type) const { return plane_for(type, 0) & plane_for(type, 1) & plane_for(type, 2); }
    Bitboard of(Color color, PieceType type) const { return of(color) & of(type); }
    Bitboard diagonal_sliders() const { return planes_[0] & (planes_[1] | planes_[2]); }
    Bitboard straight_sliders() const { return planes_[2] & ~planes_[1]; }

    PieceType type_on(Square square) const {
        return static_cast<PieceType>(((planes_[0] >> square) & 1) | (((planes_[1] >> square) & 1) << 1) |
                                      (((planes_[2] >> square) & 1) << 2));
    }
    Piece piece_on(Square square) const { return {has(black_, square) ? Black : White, type_on(square)}; }

    /// `no_square` once the king has been taken.
    Square king(Color color) const { return first_square(of(color, King)); }

    /// A square of that set, which must hold pieces, with the lowest piece type; and one with the highest.
    Square cheapest_of(Bitboard squares) const { return narrow_down(squares, all_squares); }
    Square dearest_of(Bitboard squares) const { return narrow_down(squares, 0); }

    /// The square must be empty.
    void put(Square square, Piece piece) {
        for (std::size_t i = 0; i < 3; ++i) planes_[i] |= Bitboard{(piece.type >> i) & 1U} << square;
        black_ |= Bitboard{piece.color} << square;
    }

    void clear(Bitboard squares) {
        for (Bitboard& plane : planes_) plane &= ~squares;
        black_ &= ~squares;
    }

    Placement only(Bitboard squares) const {
        Placement part = *this;
        part.clear(~squares);
        return part;
    }

    /// The two must share no square.
    Placement merged_with(const Placement& other) const {
        return {{planes_[0] | other.planes_[0], planes_[1] | other.planes_[1], planes_[2] | other.planes_[2]},
                black_ | other.black_};
    }

    /// The pieces of both colours that attack `target`, if just the squares of `blockers` were occupied.
    Bitboard attackers_of(Square target, Bitboard blockers) const {
        const Bitboard pawns =
            (pawn_attacks(White, bit(target)) & black_) | (pawn_attacks(Black, bit(target)) & ~black_);
        return (pawns & of(Pawn)) | (knight_attacks(target) & of(Knight)) |
               (king_attacks(target) & of(King)) | (bishop_attacks(target, blockers) & diagonal_sliders()) |
               (rook_attacks(target, blockers) & straight_sliders());
    }

    /// Whether that side has a king, and it is attacked.
    bool king_attacked(Color color) const {
        const Square square = king(color);
        return square != no_square && (attackers_of(square, occupied()) & of(opposite(color))) != 0;
    }

    /// All that `color`'s pieces, pawns aside, attack.
    Bitboard officer_attacks(Color color, Bitboard blockers) const {
        const Bitboard own = of(color);
        Bitboard attacked = 0;
        for (const Square from : Squares(own & of(Knight))) attacked |= knight_attacks(from);
        for (const Square from : Squares(own & diagonal_sliders())) {
            attacked |= bishop_attacks(from, blockers);
        }
        for (const Square from : Squares(own & straight_sliders())) attacked |= rook_attacks(from, blockers);
        for (const Square from : Squares(own & of(King))) attacked |= king_attacks(from);
        return attacked;
    }

    std::uint64_t hash() const {
        return combine(combine(scramble(planes_[0]), planes_[1]), combine(scramble(planes_[2]), black_));
    }

    friend bool operator==(const Placement&, const Placement&) = default;

private:
    Square narrow_down(Bitboard squares, Bitboard flip) const {
        for (const Bitboard plane : {planes_[2], planes_[1], planes_[0]}) {
            const Bitboard preferred = squares & (plane ^ flip);
            squares = preferred | (squares & (0 - Bitboard{preferred == 0}));
        }
        return first_square(squares);
    }

    Bitboard plane_for(PieceType type, std::size_t i) const {
        return ((type >> i) & 1) != 0 ? planes_[i] : ~planes_[i];
    }

    Planes planes_{};
    Bitboard black_ = 0;
};

}  // namespace fogbow
