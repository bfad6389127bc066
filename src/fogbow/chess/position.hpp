#pragma once

#include <cstdint>

#include "fogbow/chess/move.hpp"
#include "fogbow/chess/placement.hpp"

namespace fogbow {

inline constexpr Square king_home = 4;  // White's; see `relative`
inline constexpr Bitboard corners = bit(0) | bit(7) | bit(56) | bit(63);

/// A board: placement, side to move, castling rights and en passant square, without counters.
///
/// It has one spelling by construction. A castling right exists only with king and rook at home, and the
/// en passant square only when a pawn of the side to move stands beside the pushed one, whether or not
/// taking is wise. So equality, hashing, FEN and belief membership cannot disagree.
class Position {
public:
    /// The empty board.
    Position() = default;

    /// Keeps those of the rights, and the en passant square, that the placement bears out.
    Position(const Placement& pieces, Color side_to_move, Bitboard castling_rooks, Square en_passant);

    static Position start();

    const Placement& pieces() const { return pieces_; }
    Color side_to_move() const { return side_to_move_; }

    /// The corners whose rooks may still castle.
    Bitboard castling_rooks() const { return castling_rooks_; }

    /// The square behind a pawn that can be taken en passant, or `no_square`.
    Square en_passant() const { return en_passant_; }

    PieceType captured_by(Move move) const { return pieces_.type_on(move.victim_square()); }

    /// Whether the move is a capture or a pawn's, which restarts the count towards a draw.
    bool resets_clock(Move move) const {
        return pieces_.type_on(move.from()) == Pawn || has(pieces_.occupied(), move.to());
    }

    /// Whether the side to move attacks the other king.
    bool can_take_king() const { return pieces_.king_attacked(opposite(side_to_move_)); }

    /// Whether either king has been taken.
    bool king_taken() const { return !several(pieces_.of(King)); }

    /// The position after one of its own moves under fog, which include those of standard chess.
    Position after(Move move) const {
        const Color us = side_to_move_;
        const PieceType mover = pieces_.type_on(move.from());
        const Bitboard touched = bit(move.from()) | bit(move.to());

        Position next = *this;
        next.side_to_move_ = opposite(us);
        next.en_passant_ = no_square;
        next.castling_rooks_ &= ~touched;
        next.pieces_.clear(touched);
        if (move.kind() == Move::Normal) [[likely]] {
            next.pieces_.put(move.to(), {us, mover});
        } else {
            next.finish_special(move, us);
        }
        // A right dies with its king's leaving home, or with the king.
        const Bitboard kings_gone = touched & (bit(king_home) | bit(relative(Black, king_home)));
        next.castling_rooks_ &= ~((kings_gone << 3) | (kings_gone >> 4));

        if (mover == Pawn && (move.from() ^ move.to()) == 16 &&
            (beside(bit(move.to())) & pieces_.of(opposite(us), Pawn)) != 0) {
            next.en_passant_ = static_cast<std::uint8_t>(move.to() ^ 8);
        }
        return next;
    }

    std::uint64_t hash() const {
        const auto details = static_cast<std::uint64_t>((en_passant_ << 1) | side_to_move_);
        return combine(pieces_.hash(), castling_rooks_ ^ (details << 8));
    }

    friend bool operator==(const Position&, const Position&) = default;

private:
    void finish_special(Move move, Color us) {
        if (move.kind() == Move::Castling) {
            pieces_.clear(bit(move.rook_from()));
            pieces_.put(move.rook_to(), {us, Rook});
            pieces_.put(move.to(), {us, King});
        } else {
            pieces_.clear(bit(move.victim_square()));
            pieces_.put(move.to(), {us, move.kind() == Move::Promotion ? move.promotion() : Pawn});
        }
    }

    Placement pieces_;
    Bitboard castling_rooks_ = 0;
    Color side_to_move_ = White;
    std::uint8_t en_passant_ = no_square;
};

/// A position with its counters: all that a FEN says.
struct Setup {
    Position position = Position::start();
    int halfmove_clock = 0;
    int fullmove_number = 1;

    Setup after(Move move) const {
        return {position.after(move), position.resets_clock(move) ? 0 : halfmove_clock + 1,
                fullmove_number + (position.side_to_move() == Black ? 1 : 0)};
    }

    friend bool operator==(const Setup&, const Setup&) = default;
};

/// Whether a pawn of the side that is not to move can just have passed over `square`.
bool could_have_passed(const Placement& pieces, Color side_to_move, Square square);

}  // namespace fogbow
