#include "fogbow/belief/transition.hpp"

#include <algorithm>

namespace fogbow {

/// The opponent's moves on one board that lead to the observed view.
///
/// A move changes two squares, so the squares on which the board conflicts with the view say which piece
/// must leave and where it must land. Castling and en passant change more, and are tried whole.
template <class Bits, Color Them>
class OpponentMoves {
public:
    OpponentMoves(const Transition& transition, PackedBoard board, float weight, Candidate* out)
        : transition_(transition),
          board_(board),
          pieces_(board.pieces<Bits>(Them)),
          occupied_(board.occupied | transition.own_before_),
          weight_(weight),
          out_(out) {}

    Candidate* write() {
        const Bitboard conflicts = transition_.evidence_.conflicts(pieces_);
        const Bitboard must_leave = conflicts & board_.occupied;
        const Bitboard must_fill = conflicts & ~board_.occupied;
        if (!several(must_leave) && !several(must_fill)) {
            const Bitboard movers =
                (must_leave != 0 ? must_leave : board_.occupied) & ~transition_.evidence_.filled();
            const Bitboard targets = must_fill != 0 ? must_fill : ~board_.occupied;
            pawn_moves(movers & pieces_.of(Pawn), targets);
            officer_moves<Knight>(movers, targets);
            officer_moves<Bishop>(movers, targets);
            officer_moves<Rook>(movers, targets);
            officer_moves<Queen>(movers, targets);
            officer_moves<King>(movers, targets);
            if (transition_.en_passant_target_ != no_square) en_passant(transition_.en_passant_target_);
        }
        if (transition_.may_castle_) castling();
        return out_;
    }

private:
    static constexpr int up = forward(Them);

    void emit(PackedBoard board) { *out_++ = Candidate::of(board, weight_); }

    void emit_if_it_fits(PackedBoard board) {
        if (transition_.evidence_.conflicts(board.pieces<Bits>(Them)) == 0) emit(board);
    }

    template <PieceType Type>
    void officer_moves(Bitboard movers, Bitboard targets) {
        targets &= transition_.landings_[Type];
        if (targets == 0) return;
        for (const Square from : Squares(movers & pieces_.of(Type))) {
            const PackedBoard rest =
                Type == King ? board_.without(from).without_flags() : board_.without(from);
            for (const Square to : Squares(piece_attacks(Type, from, occupied_) & targets))
                emit(rest.with(to, Type));
        }
    }

    void pawn_moves(Bitboard pawns, Bitboard targets) {
        const Bitboard front = ahead(Them, pawns);
        if (transition_.lost_ != 0) {
            pawn_steps(up + 1, east(front) & transition_.lost_ & targets);
            pawn_steps(up - 1, west(front) & transition_.lost_ & targets);
            return;
        }
        const Bitboard steps = front & ~occupied_;
        pawn_steps(up, steps & targets);
        const Bitboard double_steps =
            ahead(Them, steps) & ~occupied_ & targets & transition_.double_step_landings_;
        for (const Square to : Squares(double_steps)) {
            const std::uint64_t flag = has(transition_.beside_own_pawns_, to) ? PackedBoard::flag : 0;
            emit(board_.without(to - (2 * up)).with(to, Pawn | flag));
        }
    }

    void pawn_steps(int step, Bitboard targets) {
        for (const Square to : Squares(targets & transition_.landings_[Pawn] & ~back_ranks)) {
            emit(board_.without(to - step).with(to, Pawn));
        }
        for (const Square to : Squares(targets & back_ranks)) {
            for (const PieceType type : promotion_types) {
                if (has(transition_.landings_[type], to)) emit(board_.without(to - step).with(to, type));
            }
        }
    }

    void en_passant(Square target) {
        for (const Square from : Squares(beside(bit(target ^ 8)) & pieces_.of(Pawn))) {
            emit_if_it_fits(board_.without(from).with(target, Pawn));
        }
    }

    void castling() {
        constexpr Square king = relative(Them, king_home);
        for (const Square rook : Squares(board_.flagged<Bits>())) {
            if ((between(king, rook) & occupied_) != 0) continue;
            const Move move(king, rook > king ? king + 2 : king - 2, Move::Castling);
            emit_if_it_fits(board_.without(king)
                                .without(rook)
                                .without_flags()
                                .with(move.to(), King)
                                .with(move.rook_to(), Rook));
        }
    }

    const Transition& transition_;
    PackedBoard board_;
    Placement pieces_;
    Bitboard occupied_;
    float weight_;
    Candidate* out_;
};

Transition::Transition(const Frame& before, const Observation& observation)
    : frame_(before.after(observation)), evidence_(observation) {
    if (observation.own_move) {
        compile_own_move(before, *observation.own_move);
    } else {
        compile_opponent_move(before);
    }
}

void Transition::compile_own_move(const Frame& before, Move move) {
    if (evidence_.en_passant_only != 0) {
        throw Contradiction("{} is visible, though no piece can move there",
                            square_name(first_square(evidence_.en_passant_only)));
    }
    const Placement& seen = before.view().pieces();
    taken_ = bit(move.victim_square()) & seen.of(before.opponent());
    takes_en_passant_ = move.kind() == Move::EnPassant;
    takes_king_ = (taken_ & seen.of(King)) != 0;

    // Boards that differ only in a flag become one when the flag goes.
    const Bitboard capturers = seen.of(before.observer(), Pawn) & relative_rank_mask(before.observer(), 4);
    may_merge_ =
        takes_king_ || (taken_ & corners) != 0 || (beside(capturers) & seen.of(before.opponent(), Pawn)) != 0;
}

void Transition::compile_opponent_move(const Frame& before) {
    const Placement own = frame_.own_pieces();
    own_before_ = before.own_pieces().occupied();
    lost_ = own_before_ & ~own.occupied();
    beside_own_pawns_ = beside(own.of(Pawn));

    if (evidence_.shows_en_passant(no_square)) {
        for (const PieceType type : piece_types) {
            landings_[type] = evidence_.room_for(type) & (lost_ != 0 ? lost_ : all_squares);
        }
        may_castle_ = lost_ == 0;
        const Square passed = before.passed_square();
        if (passed != no_square && lost_ == bit(passed ^ 8)) en_passant_target_ = passed;
    }
    for (const Square to : Squares(relative_rank_mask(frame_.opponent(), 3) & evidence_.room_for(Pawn))) {
        if (evidence_.shows_en_passant(has(beside_own_pawns_, to) ? to ^ 8 : no_square))
            double_step_landings_ |= bit(to);
    }
}

template <class Bits>
Candidate* Transition::apply_own_move(PackedBoard board, float weight, Candidate* out) const {
    if (takes_en_passant_ && (board.flagged<Bits>() & taken_) == 0) return out;
    if (taken_ != 0) board = board.without(first_square(taken_));
    board = takes_king_ ? board.without_flags() : board.without_en_passant();
    *out = Candidate::of(board, weight);
    return out + (evidence_.conflicts(board.pieces<Bits>(evidence_.opponent)) == 0 ? 1 : 0);
}

std::size_t Transition::apply(const BoardSet& parents, std::size_t first, std::size_t last,
                              Candidate* out) const {
    // Weights are kept near 1, and far above the denormal numbers, which are slow.
    constexpr float least_weight = 1e-20F;
    const auto scale = static_cast<float>(static_cast<double>(parents.size()) / parents.total_weight);
    const PackedBoard* const boards = parents.boards.data();
    const float* const weights = parents.weights.data();

    return with_best_bits([&]<class Bits>(Bits /*bits*/) {
        const auto for_each_parent = [&](const auto& write_successors) {
            Candidate* end = out;
            for (std::size_t i = first; i < last; ++i) {
                end = write_successors(boards[i], std::max(weights[i] * scale, least_weight), end);
            }
            return static_cast<std::size_t>(end - out);
        };
        if (is_own_move())
            return for_each_parent([&](auto... parent) { return apply_own_move<Bits>(parent...); });
        if (evidence_.opponent == White) {
            return for_each_parent(
                [&](auto... parent) { return OpponentMoves<Bits, White>(*this, parent...).write(); });
        }
        return for_each_parent(
            [&](auto... parent) { return OpponentMoves<Bits, Black>(*this, parent...).write(); });
    });
}

}  // namespace fogbow
