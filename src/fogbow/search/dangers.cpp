#include "fogbow/search/dangers.hpp"

#include <algorithm>
#include <functional>

#include "fogbow/base/even_draw.hpp"

namespace fogbow {
namespace {

Danger danger_in(const Position& position) {
    const Placement& pieces = position.pieces();
    const Color taker = position.side_to_move();
    const Bitboard occupied = pieces.occupied();
    const Bitboard takers = pieces.of(taker);
    const Bitboard attacked =
        pieces.officer_attacks(taker, occupied) | pawn_attacks(taker, pieces.of(taker, Pawn));
    const Bitboard victims = attacked & occupied & ~takers & ~pieces.of(Pawn);
    if ((victims & pieces.of(King)) != 0) return LosesKing;
    int worst = 0;
    for (const Square square : Squares(victims)) {
        const Bitboard attackers = pieces.attackers_of(square, occupied);
        const int won_back = (attackers & ~takers) != 0
                                 ? piece_worth[pieces.type_on(pieces.cheapest_of(attackers & takers))]
                                 : 0;
        worst = std::max(worst, piece_worth[pieces.type_on(square)] - won_back);
    }
    return worst > piece_worth[Rook] ? LosesQueen : (worst > piece_worth[Pawn] ? LosesPiece : Harmless);
}

}  // namespace

Danger danger_after(const Position& board, Move move) {
    const Position after = board.after(move);
    return after.king_taken() ? Harmless : danger_in(after);
}

std::array<DangerShare, DangerCount> scan_for_dangers(const Belief& belief, Move move, double by_weight,
                                                      std::size_t most_boards, Random& random) {
    const Chances chances(belief, by_weight);
    std::array<double, DangerCount> totals{};
    std::array<std::vector<std::pair<float, std::size_t>>, DangerCount> leaders;
    const auto try_board = [&](std::size_t board, double chance) {
        const Danger danger = danger_after(belief.board(board), move);
        totals[danger] += chance;
        if (danger == Harmless) return;
        auto& best = leaders[danger];
        const std::pair entry(static_cast<float>(chance) / (1 - random.unit()), board);
        if (best.size() == DangerShare::most_examples && entry < best.back()) return;
        best.insert(std::upper_bound(best.begin(), best.end(), entry, std::greater()), entry);
        if (best.size() > DangerShare::most_examples) best.pop_back();
    };
    with_best_bits(
        [&](auto /*bits*/) { draw_evenly(chances, belief.size(), 1, most_boards, random, try_board); });

    std::array<DangerShare, DangerCount> shares;
    for (std::size_t danger = 0; danger < DangerCount; ++danger) {
        shares[danger].chance = static_cast<float>(totals[danger]);
        for (const auto& [priority, board] : leaders[danger])
            shares[danger].examples.push_back(belief.board(board));
    }
    return shares;
}

}  // namespace fogbow
