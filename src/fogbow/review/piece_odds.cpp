#include "fogbow/review/piece_odds.hpp"

namespace fogbow {

PieceOdds piece_odds(const Belief& belief) {
    PieceOdds odds{};
    for (const PackedBoard board : belief.packed().boards) {
        std::uint64_t kinds = board.kinds;
        for (const Square square : Squares(board.occupied)) {
            odds[kinds & (PackedBoard::flag - 1)][square] += 1;
            kinds >>= 4;
        }
    }
    for (auto& squares : odds) {
        for (double& share : squares) share /= static_cast<double>(belief.size());
    }
    return odds;
}

}  // namespace fogbow
