#include "fogbow/eval/network_evaluator.hpp"

#include <cmath>

#include "fogbow/base/cpu.hpp"
#include "fogbow/chess/move_generator.hpp"
#include "fogbow/eval/exchange.hpp"

namespace fogbow {
namespace {

constexpr int max_ply = 12;
constexpr int king_score = 30000;  // less the plies it takes

/// From this ply on only the most promising capture is followed, which bounds the work in wild positions.
constexpr int narrow_ply = 5;

/// What a capture may gain beyond its victim's textbook worth.
constexpr int delta_margin = 150;

/// The sink that lists captures and promotions to a queen.
struct CaptureCollector {
    MoveCollector all;
    Bitboard enemies;

    void piece(Square from, Bitboard targets) { all.piece(from, targets & enemies); }
    void pawns(int step, Bitboard targets) { all.pawns(step, targets & enemies); }
    void promotions(int step, Bitboard targets) {
        for (const Square to : Squares(targets)) all.special(Move::promoting(to - step, to, Queen));
    }
    void special(Move move) {
        if (move.kind() == Move::EnPassant) all.special(move);
    }
};

/// Brings the best of the moves from `next` on to `next`: the dearest victim, by the cheapest piece.
Move pick_next(const Position& position, Move* next, Move* end) {
    const auto promise = [&](Move move) {
        return immediate_gain(position, move) - position.pieces().type_on(move.from());
    };
    if (next + 1 != end) {
        std::iter_swap(next,
                       std::max_element(next, end, [&](Move a, Move b) { return promise(a) < promise(b); }));
    }
    return *next;
}

}  // namespace

NetworkEvaluator::NetworkEvaluator(const Network& network, float scale)
    : runner_(network), scale_(scale), stack_(max_ply + 1) {}

int NetworkEvaluator::score_move(const Position& position, Move move, int ply, int alpha, int beta) {
    const Position child = position.after(move);
    if (child.can_take_king()) return -(king_score - ply - 2);
    runner_.advance(position, move, stack_[ply], stack_[ply + 1]);
    return -search(child, ply + 1, -beta, -alpha);
}

int NetworkEvaluator::search_captures(const Position& position, int ply, int alpha, int beta) {
    const int standing = stack_[ply].centipawns;
    if (standing >= beta) return standing;

    MoveList moves;
    CaptureCollector collector{{moves}, position.pieces().of(opposite(position.side_to_move()))};
    generate_moves<Rules::Fog>(position, collector);
    int best = standing;
    for (Move* next = moves.begin(); next != moves.end() && best < beta; ++next) {
        const Move move = pick_next(position, next, moves.end());
        alpha = std::max(alpha, best);
        if (standing + immediate_gain(position, move) + delta_margin <= alpha) break;
        if (loses_exchange(position, move)) continue;
        best = std::max(best, score_move(position, move, ply, alpha, beta));
        if (ply >= narrow_ply) break;
    }
    return best;
}

int NetworkEvaluator::search_evasions(const Position& position, int ply, int alpha, int beta) {
    constexpr int max_quiet_evasions = 2;
    MoveList moves = list_moves<Rules::Standard>(position);
    int best = -(king_score - ply - 2);
    int quiet_evasions = 0;
    for (Move* next = moves.begin(); next != moves.end() && best < beta; ++next) {
        const Move move = pick_next(position, next, moves.end());
        if (best >= -NetworkRunner::max_centipawns && loses_exchange(position, move)) continue;
        const int score = score_move(position, move, ply, std::max(alpha, best), beta);
        best = std::max(best, score);
        const bool holds = score >= -NetworkRunner::max_centipawns && !loses_exchange(position, move);
        if (holds && immediate_gain(position, move) == 0 && ++quiet_evasions == max_quiet_evasions) break;
    }
    return best;
}

[[gnu::noinline]] int NetworkEvaluator::search(const Position& position, int ply, int alpha, int beta) {
    if (ply == max_ply) return stack_[ply].centipawns;
    return with_best_bits([&](auto /*bits*/) {
        return position.pieces().king_attacked(position.side_to_move())
                   ? search_evasions(position, ply, alpha, beta)
                   : search_captures(position, ply, alpha, beta);
    });
}

float NetworkEvaluator::to_value(int score) const {
    if (std::abs(score) > NetworkRunner::max_centipawns) {
        return std::copysign(win_in(king_score - std::abs(score)), static_cast<float>(score));
    }
    // Unlike tanh this keeps a slope in won positions, and rounds alike in every maths library.
    const auto centipawns = static_cast<float>(score);
    return decisive_value * centipawns / std::sqrt((centipawns * centipawns) + (scale_ * scale_));
}

void NetworkEvaluator::value_moves(const Position& position, const MoveList& moves, std::span<float> values) {
    runner_.refresh(position, stack_[0]);
    with_best_bits([&](auto /*bits*/) {
        for (std::size_t i = 0; i < moves.size(); ++i) {
            const bool takes_king = position.captured_by(moves[i]) == King;
            values[i] =
                takes_king ? win_in(1) : to_value(score_move(position, moves[i], 0, -king_score, king_score));
        }
    });
}

float NetworkEvaluator::value(const Position& position) {
    if (position.can_take_king()) return win_in(1);
    runner_.refresh(position, stack_[0]);
    return to_value(search(position, 0, -king_score, king_score));
}

}  // namespace fogbow
