#pragma once

#include <array>

#include "fogbow/belief/packed_board.hpp"
#include "fogbow/fog/view.hpp"

namespace fogbow {

/// A view compiled into masks on the opponent's pieces, so that no board needs its sight computed.
struct Evidence {
    /// Throws Contradiction if no board can look like that.
    explicit Evidence(const Observation& observation);

    /// The squares on which the opponent's pieces disagree with the view, en passant aside.
    Bitboard conflicts(const Placement& theirs) const {
        const Placement::Planes& planes = theirs.planes();
        const Placement::Planes& wanted = seen.planes();
        const Bitboard different =
            (planes[0] ^ wanted[0]) | (planes[1] ^ wanted[1]) | (planes[2] ^ wanted[2]);
        return (different & certain) | (blockers & ~theirs.occupied());
    }

    /// Whether the view shows just what it would with that en passant square, or with `no_square`.
    bool shows_en_passant(Square target) const {
        const Bitboard sight = en_passant_sight(target);
        return (sight & ~visible) == 0 && (en_passant_only & ~sight) == 0;
    }

    /// The squares on which an opposing piece of that type may stand.
    Bitboard room_for(PieceType type) const { return ~certain | seen.of(type); }

    Bitboard filled() const { return seen.occupied() | blockers; }

    Bitboard vacant() const { return certain & ~seen.occupied(); }  ///< of opposing pieces

    Color opponent;
    Placement seen;  ///< the opponent's visible pieces
    Bitboard visible = 0;
    Bitboard certain = 0;          ///< visible, or dark but surely empty
    Bitboard blockers = 0;         ///< dark but surely occupied
    Bitboard en_passant_only = 0;  ///< visible for no other reason
};

}  // namespace fogbow
