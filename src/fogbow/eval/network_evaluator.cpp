#include "fogbow/eval/network_evaluator.hpp"

#include <cmath>

#include "fogbow/base/cpu.hpp"
#include "fogbow/chess/move_generator.hpp"
#include "fogbow/eval/exchange.hpp"
#include "fogbow/eval/fog_layer.hpp"

namespace fogbow {
namespace {

constexpr int max_ply = 8;
constexpr int king_score = 30000;  // less the plies it takes

/// From this ply on only the most promising capture is followed, which bounds the work in wild positions.
constexpr int narrow_ply = 3;

/// What a capture may gain beyond its victim's textbook worth.
constexpr int delta_margin = 60;

bool is_lost(int score) {
    return score < -NetworkRunner::max_centipawns;
}

int undecided(int score) {
    return std::clamp(score, -NetworkRunner::max_centipawns, NetworkRunner::max_centipawns);
}

Move capture_of(const Placement& pieces, Square from, Square to) {
    return has(back_ranks, to) && pieces.type_on(from) == Pawn ? Move::promoting(from, to, Queen)
                                                               : Move(from, to);
}

}  // namespace

NetworkEvaluator::NetworkEvaluator(const Network& network, float scale)
    : runner_(network), fog_(network.fog.get()), scale_(scale), stack_(max_ply + 1) {}

int NetworkEvaluator::score_move(const Position& position, Move move, int ply, int alpha, int beta) {
    runner_.advance(position, move, stack_[ply], stack_[ply + 1]);
    return -search(position.after(move), ply + 1, -beta, -alpha);
}

// It lists no moves. Each victim, dearest first, is taken by the cheapest piece that may.
int NetworkEvaluator::search_captures(const Position& position, int ply, int alpha, int beta) {
    const int standing = stack_[ply].centipawns;
    if (standing >= beta) return standing;

    const Placement& pieces = position.pieces();
    const Color us = position.side_to_move();
    const Bitboard occupied = pieces.occupied();
    const Bitboard own = pieces.of(us);
    const Bitboard pawns = own & pieces.of(Pawn);
    Bitboard victims = (pieces.officer_attacks(us, occupied) | pawn_attacks(us, pawns)) & occupied & ~own;
    if ((victims & pieces.of(King)) != 0) return king_score - ply - 1;

    int best = standing;
    const auto attempt = [&](Move move) {
        const int score = score_move(position, move, ply, std::max(alpha, best), beta);
        best = std::max(best, score);
        return score;
    };
    for (const Square to : Squares(ahead(us, pawns) & back_ranks & ~occupied)) {
        const Move promotion = Move::promoting(to - forward(us), to, Queen);
        if (best < beta && !loses_exchange(position, promotion)) attempt(promotion);
    }
    while (victims != 0 && best < beta) {
        const Square to = pieces.dearest_of(victims);
        victims ^= bit(to);
        const int gain = piece_worth[pieces.type_on(to)];
        if (standing + gain + delta_margin <= std::max(alpha, best)) break;
        const Bitboard attackers = pieces.attackers_of(to, occupied);
        for (Bitboard takers = attackers & own; takers != 0;) {
            const Square from = pieces.cheapest_of(takers);
            const Move capture = capture_of(pieces, from, to);
            const bool is_risky = piece_worth[pieces.type_on(from)] > gain && (attackers & ~own) != 0;
            if (is_risky && loses_exchange(position, capture)) break;
            if (!is_lost(attempt(capture))) {
                if (ply >= narrow_ply) return best;
                break;
            }
            takers ^= bit(from);  // it was pinned
        }
    }
    if (position.en_passant() != no_square && best < beta) {
        const Square from = first_square(pawns & beside(bit(position.en_passant() ^ 8)));
        attempt(Move(from, position.en_passant(), Move::EnPassant));
    }
    return best;
}

int NetworkEvaluator::search_evasions(const Position& position, int ply, int alpha, int beta) {
    if (position.can_take_king()) return king_score - ply - 1;
    const MoveList moves = list_moves<Rules::Standard>(position);
    int best = -(king_score - ply - 2);

    // Captures first, then a few quiet moves; a move that drops material only if nothing else helps.
    enum Stage : std::uint8_t { Captures, Quiet, Losing };
    int quiet_moves_left = ply < narrow_ply ? 2 : 1;
    for (const Stage stage : {Captures, Quiet, Losing}) {
        for (const Move move : moves) {
            if (best >= beta || ((stage == Losing || quiet_moves_left <= 0) && !is_lost(best))) return best;
            const bool captures = immediate_gain(position, move) > 0;
            if (stage != Losing && captures != (stage == Captures)) continue;
            if (loses_exchange(position, move) != (stage == Losing)) continue;
            best = std::max(best, score_move(position, move, ply, std::max(alpha, best), beta));
            if (stage == Quiet) --quiet_moves_left;
        }
    }
    return best;
}

[[gnu::noinline]] int NetworkEvaluator::search(const Position& position, int ply, int alpha, int beta) {
    if (ply == max_ply) return position.can_take_king() ? king_score - ply - 1 : stack_[ply].centipawns;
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

float NetworkEvaluator::centipawns_of(float value) {
    return default_scale * value /
           std::sqrt(std::max(1e-6F, (decisive_value * decisive_value) - (value * value)));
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

void NetworkEvaluator::value_moves_in_fog(const Position& position, const MoveList& moves,
                                          std::span<float> values) {
    if (fog_ == nullptr) return value_moves(position, moves, values);
    runner_.refresh(position, stack_[0]);
    with_best_bits([&](auto /*bits*/) {
        const FogLayer::Sum pieces = fog_->sum_pieces(position.pieces());
        for (std::size_t i = 0; i < moves.size(); ++i) {
            const Position next = position.after(moves[i]);
            if (next.king_taken()) {
                values[i] = win_in(1);
                continue;
            }
            runner_.advance(position, moves[i], stack_[0], stack_[1]);
            int score = search(next, 1, -king_score, king_score);
            if (std::abs(score) <= NetworkRunner::max_centipawns) {
                score = undecided(
                    fog_->score(next, fog_->sum_pieces(next.pieces(), position.pieces(), pieces), score));
            }
            values[i] = -to_value(score);
        }
    });
}

int NetworkEvaluator::centipawns(const Position& position) {
    runner_.refresh(position, stack_[0]);
    return search(position, 0, -king_score, king_score);
}

float NetworkEvaluator::value(const Position& position) {
    return to_value(centipawns(position));
}

}  // namespace fogbow
