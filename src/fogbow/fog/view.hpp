#pragma once

#include <optional>
#include <string>

#include "fogbow/chess/position.hpp"

namespace fogbow {

/// The squares that `side` sees, en passant aside: its own, and those that its pieces can move to.
inline Bitboard ordinary_sight(const Placement& pieces, Color side) {
    const Bitboard occupied = pieces.occupied();
    const Bitboard pawns = pieces.of(side, Pawn);
    return pieces.of(side) | pieces.officer_attacks(side, occupied) | pawn_pushes(side, pawns, occupied) |
           (pawn_attacks(side, pawns) & occupied);
}

/// The target and the victim of an en passant capture on that square.
constexpr Bitboard en_passant_sight(Square target) {
    return target == no_square ? 0 : bit(target) | bit(target ^ 8);
}

/// What one side sees of a board. It holds nothing about any dark square.
class View {
public:
    View() = default;

    /// Keeps only the pieces on visible squares.
    View(Color side, Bitboard visible, const Placement& pieces)
        : side_(side), visible_(visible), pieces_(pieces.only(visible)) {}

    /// What `side` sees of that board under fog.
    static View of(const Position& position, Color side) {
        const Bitboard extra = position.side_to_move() == side ? en_passant_sight(position.en_passant()) : 0;
        return {side, ordinary_sight(position.pieces(), side) | extra, position.pieces()};
    }

    /// Under standard rules it is the whole board.
    static View under(Rules rules, const Position& position, Color side) {
        return rules == Rules::Fog ? of(position, side) : View(side, all_squares, position.pieces());
    }

    Color side() const { return side_; }
    Bitboard visible() const { return visible_; }
    const Placement& pieces() const { return pieces_; }

    /// The dark squares that must hold an enemy piece, because a pawn cannot step there.
    Bitboard dark_blockers() const {
        const Bitboard front = ahead(side_, pieces_.of(side_, Pawn));
        const Bitboard open_front = front & visible_ & ~pieces_.occupied();
        return (front | ahead(side_, open_front & relative_rank_mask(side_, 2))) & ~visible_;
    }

    /// The dark squares that must be empty, because a pawn would see anything that it could take.
    Bitboard dark_vacancies() const { return pawn_attacks(side_, pieces_.of(side_, Pawn)) & ~visible_; }

    /// The visible pieces, and an enemy knight standing in for each dark blocker.
    Placement evident_pieces() const {
        Placement evident = pieces_;
        for (const Square square : Squares(dark_blockers())) evident.put(square, {opposite(side_), Knight});
        return evident;
    }

    std::uint64_t hash() const { return combine(pieces_.hash(), visible_); }

    /// Rank 8 first, ranks joined by `/`; `?` is dark and `.` is seen to be empty.
    std::string to_string() const;

    friend bool operator==(const View&, const View&) = default;

private:
    Color side_ = White;
    Bitboard visible_ = 0;
    Placement pieces_;
};

/// All that a side learns from one ply. Where it lost a piece follows from the view before.
struct Observation {
    View view;
    std::optional<Move> own_move;  ///< empty on the opponent's ply

    /// False for an own move whose view a host has left out. `view` then has just the side's own pieces.
    bool has_view = true;

    /// What `side` learns from the move that led to `after`.
    static Observation of(const Position& after, Move move, Color side) {
        return {View::of(after, side), after.side_to_move() == side ? std::nullopt : std::optional(move)};
    }

    friend bool operator==(const Observation&, const Observation&) = default;
};

}  // namespace fogbow
