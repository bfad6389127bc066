#pragma once

#include "fogbow/chess/position.hpp"

namespace fogbow {

/// Hands the moves of `Us` to a sink, a set of targets at a time, so that they can be counted unlisted.
///
/// A sink has `piece(from, targets)`, `pawns(step, targets)`, `promotions(step, targets)` and
/// `special(move)`. The order depends only on which moves there are and which pieces make them, so boards
/// that a player cannot tell apart list their moves alike.
template <Rules R, Color Us>
class MoveGenerator {
public:
    explicit MoveGenerator(const Position& position)
        : position_(position),
          pieces_(position.pieces()),
          own_(pieces_.of(Us)),
          enemies_(pieces_.of(them)),
          occupied_(own_ | enemies_),
          king_(pieces_.king(Us)),
          targets_(~own_) {
        if constexpr (R == Rules::Standard) find_checks_and_pins();
    }

    template <class Sink>
    void generate(Sink& sink) const {
        const Bitboard pawns = own_ & pieces_.of(Pawn);
        pawn_moves(sink, pawns & ~pinned_, targets_);
        for (const Square from : Squares(pawns & pinned_)) pawn_moves(sink, bit(from), targets_of(from));
        en_passant(sink, pawns);
        for (const Square from : Squares(own_ & pieces_.of(Knight) & ~pinned_)) {
            sink.piece(from, knight_attacks(from) & targets_);
        }
        for (const Square from : Squares(own_ & pieces_.diagonal_sliders())) {
            sink.piece(from, bishop_attacks(from, occupied_) & targets_of(from));
        }
        for (const Square from : Squares(own_ & pieces_.straight_sliders())) {
            sink.piece(from, rook_attacks(from, occupied_) & targets_of(from));
        }
        if (king_ != no_square) king_moves(sink);
    }

private:
    static constexpr Color them = opposite(Us);
    static constexpr int up = forward(Us);

    void find_checks_and_pins() {
        checkers_ = enemies_ & ((knight_attacks(king_) & pieces_.of(Knight)) |
                                (pawn_attacks(Us, bit(king_)) & pieces_.of(Pawn)));
        const Bitboard snipers = enemies_ & ((bishop_rays(king_) & pieces_.diagonal_sliders()) |
                                             (rook_rays(king_) & pieces_.straight_sliders()));
        for (const Square sniper : Squares(snipers)) {
            const Bitboard shields = between(king_, sniper) & occupied_;
            if (shields == 0) checkers_ |= bit(sniper);
            if (!several(shields)) pinned_ |= shields & own_;
        }
        if (checkers_ != 0) {
            targets_ = several(checkers_) ? 0 : checkers_ | between(king_, first_square(checkers_));
        }
    }

    Bitboard targets_of(Square from) const {
        return R == Rules::Standard && has(pinned_, from) ? targets_ & line_through(king_, from) : targets_;
    }

    template <class Sink>
    void pawn_moves(Sink& sink, Bitboard pawns, Bitboard targets) const {
        const Bitboard front = ahead(Us, pawns);
        const Bitboard steps = front & ~occupied_;
        const Bitboard eastward = east(front) & enemies_ & targets;
        const Bitboard westward = west(front) & enemies_ & targets;
        sink.pawns(up, steps & targets & ~back_ranks);
        sink.pawns(2 * up, ahead(Us, steps & relative_rank_mask(Us, 2)) & ~occupied_ & targets);
        sink.pawns(up + 1, eastward & ~back_ranks);
        sink.pawns(up - 1, westward & ~back_ranks);
        if ((front & back_ranks) == 0) return;
        sink.promotions(up, steps & targets & back_ranks);
        sink.promotions(up + 1, eastward & back_ranks);
        sink.promotions(up - 1, westward & back_ranks);
    }

    template <class Sink>
    void en_passant(Sink& sink, Bitboard pawns) const {
        const Square target = position_.en_passant();
        if (target == no_square) return;
        for (const Square from : Squares(pawns & pawn_attacks(them, bit(target)))) {
            const Move move(from, target, Move::EnPassant);
            if (R == Rules::Fog || !position_.after(move).can_take_king()) sink.special(move);
        }
    }

    template <class Sink>
    void king_moves(Sink& sink) const {
        const Bitboard steps = king_attacks(king_) & ~own_;
        if (steps == 0) return;  // castling needs a free neighbour too
        Bitboard forbidden = 0;
        if constexpr (R == Rules::Standard) {
            forbidden = pieces_.officer_attacks(them, occupied_ ^ bit(king_)) |
                        pawn_attacks(them, enemies_ & pieces_.of(Pawn));
        }
        sink.piece(king_, steps & ~forbidden);
        for (const Square rook : Squares(position_.castling_rooks() & own_)) {
            const Move move(king_, rook > king_ ? king_ + 2 : king_ - 2, Move::Castling);
            const Bitboard walk = bit(king_) | bit(move.rook_to()) | bit(move.to());
            if ((between(king_, rook) & occupied_) == 0 && (walk & forbidden) == 0) sink.special(move);
        }
    }

    const Position& position_;
    const Placement& pieces_;
    Bitboard own_;
    Bitboard enemies_;
    Bitboard occupied_;
    Square king_;
    Bitboard targets_;
    Bitboard checkers_ = 0;
    Bitboard pinned_ = 0;
};

template <Rules R, class Sink>
void generate_moves(const Position& position, Sink& sink) {
    if (position.side_to_move() == White) {
        MoveGenerator<R, White>(position).generate(sink);
    } else {
        MoveGenerator<R, Black>(position).generate(sink);
    }
}

/// The sink that lists.
struct MoveCollector {
    MoveList& moves;

    void piece(Square from, Bitboard targets) {
        for (const Square to : Squares(targets)) moves.push_back(Move(from, to));
    }
    void pawns(int step, Bitboard targets) {
        for (const Square to : Squares(targets)) moves.push_back(Move(to - step, to));
    }
    void promotions(int step, Bitboard targets) {
        for (const Square to : Squares(targets)) {
            for (const PieceType type : promotion_types) {
                moves.push_back(Move::promoting(to - step, to, type));
            }
        }
    }
    void special(Move move) { moves.push_back(move); }
};

template <Rules R>
MoveList list_moves(const Position& position) {
    MoveList moves;
    MoveCollector collector{moves};
    generate_moves<R>(position, collector);
    return moves;
}

}  // namespace fogbow
