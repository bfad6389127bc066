#include "fogbow/chess/position.hpp"

namespace fogbow {

bool could_have_passed(const Placement& pieces, Color side_to_move, Square square) {
    if (square == no_square || !has(relative_rank_mask(side_to_move, 5), square)) return false;
    const Bitboard path = bit(square) | ahead(side_to_move, bit(square));
    return has(pieces.of(opposite(side_to_move), Pawn), square ^ 8) && (path & pieces.occupied()) == 0;
}

Position::Position(const Placement& pieces, Color side_to_move, Bitboard castling_rooks, Square en_passant)
    : pieces_(pieces), side_to_move_(side_to_move) {
    for (const Color color : colors) {
        if (pieces.king(color) != relative(color, king_home)) continue;
        castling_rooks_ |= castling_rooks & corners & relative_rank_mask(color, 0) & pieces.of(color, Rook);
    }
    if (could_have_passed(pieces, side_to_move, en_passant) &&
        (beside(bit(en_passant ^ 8)) & pieces.of(side_to_move, Pawn)) != 0) {
        en_passant_ = static_cast<std::uint8_t>(en_passant);
    }
}

Position Position::start() {
    constexpr std::array<PieceType, 8> officers{Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook};
    Placement pieces;
    for (const Color color : colors) {
        for (int file = 0; file < 8; ++file) {
            pieces.put(relative(color, square_at(file, 0)), {color, officers[file]});
            pieces.put(relative(color, square_at(file, 1)), {color, Pawn});
        }
    }
    return {pieces, White, corners, no_square};
}

}  // namespace fogbow
