#include "fogbow/chess/moves.hpp"

#include "fogbow/base/cpu.hpp"
#include "fogbow/base/deadline.hpp"
#include "fogbow/chess/move_generator.hpp"

namespace fogbow {
namespace {

struct MoveCounter {
    std::uint64_t total = 0;

    void piece(Square /*from*/, Bitboard targets) { total += count(targets); }
    void pawns(int /*step*/, Bitboard targets) { total += count(targets); }
    void promotions(int /*step*/, Bitboard targets) { total += promotion_types.size() * count(targets); }
    void special(Move /*move*/) { ++total; }
};

template <Rules R>
std::uint64_t perft_two_plies(const Position& position) {
    MoveCounter counter;
    for (const Move move : list_moves<R>(position)) {
        const Position child = position.after(move);
        if (R == Rules::Standard || !child.king_taken()) generate_moves<R>(child, counter);
    }
    return counter.total;
}

}  // namespace

MoveList pseudo_legal_moves(const Position& position) {
    return list_moves<Rules::Fog>(position);
}

MoveList legal_moves(const Position& position, Rules rules) {
    if (position.king_taken()) return {};
    return rules == Rules::Fog ? list_moves<Rules::Fog>(position) : list_moves<Rules::Standard>(position);
}

Position standard_form(const Position& position) {
    if (position.en_passant() == no_square) return position;
    for (const Move move : legal_moves(position, Rules::Standard)) {
        if (move.kind() == Move::EnPassant) return position;
    }
    return {position.pieces(), position.side_to_move(), position.castling_rooks(), no_square};
}

std::uint64_t perft(const Position& position, int depth, Rules rules) {
    if (depth == 0) return 1;
    if (position.king_taken() || stop_requested) return 0;
    if (depth == 2) {
        return with_best_bits([&](auto /*bits*/) {
            return rules == Rules::Fog ? perft_two_plies<Rules::Fog>(position)
                                       : perft_two_plies<Rules::Standard>(position);
        });
    }
    std::uint64_t total = 0;
    for (const Move move : legal_moves(position, rules)) {
        total += perft(position.after(move), depth - 1, rules);
    }
    return total;
}

}  // namespace fogbow
