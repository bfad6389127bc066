#pragma once

#include "fogbow/eval/fog_features.hpp"

namespace fogbow {

/// What shows whether a board is one that an opponent would have brought about with his last move and those
/// before it. "Own" is the side to move. docs/formats.md lists the clues.
class BoardClues {
public:
    // Where each kind of clue starts.
    static constexpr std::size_t own_fog = 0;
    static constexpr std::size_t his_fog = own_fog + FogFeatures::total;
    static constexpr std::size_t men = his_fog + FogFeatures::total;
    static constexpr std::size_t targets = men + (6 * 2);
    static constexpr std::size_t pins = targets + (6 * 2 * 4 * 2);
    static constexpr std::size_t pressure = pins + 16;
    static constexpr std::size_t total = pressure + (3 * 9) + 16;

    /// Calls `take(clue)` for each one that holds. Both kings must be on the board.
    template <class Take>
    static void list(const Position& position, const Take& take) {
        const BoardClues clues(position);
        const auto take_fog = [&](Color side, std::size_t input) {
            take((side == clues.us_ ? own_fog : his_fog) + input);
        };
        FogFeatures::list_pieces(clues.pieces_, clues.pieces_.of(clues.him_), take_fog);
        clues.fog_.list_rest(take_fog);
        clues.list_his_men(take);
        clues.list_pins(take);
        clues.list_pressure(take);
    }

private:
    explicit BoardClues(const Position& position)
        : pieces_(position.pieces()), us_(position.side_to_move()), him_(opposite(us_)), fog_(position) {}

    /// People defend their pieces, and above all against an attacker that they can see.
    template <class Take>
    void list_his_men(const Take& take) const {
        for (const Square square : Squares(pieces_.of(him_))) {
            const std::size_t man = (2 * FogFeatures::kind_of(pieces_.type_on(square))) +
                                    FogFeatures::any(fog_.attacks_of(him_) & bit(square));
            take(men + man);
            if (!has(fog_.attacks_of(us_), square)) continue;
            const Bitboard takers = pieces_.attackers_of(square, pieces_.occupied()) & pieces_.of(us_);
            take(targets + (8 * man) + (2 * fog_.taker_class(takers)) +
                 FogFeatures::any(takers & fog_.sight_of(him_)));
        }
    }

    /// His sliders that one piece keeps from our king or queen.
    template <class Take>
    void list_pins(const Take& take) const {
        const Bitboard occupied = pieces_.occupied();
        for (const Square target : Squares(pieces_.of(us_, King) | pieces_.of(us_, Queen))) {
            const Bitboard nearest = piece_attacks(Queen, target, occupied) & occupied;
            for (const Color screen : colors) {
                const Bitboard rest = occupied ^ (nearest & pieces_.of(screen));
                const Bitboard sliders = (bishop_attacks(target, rest) & pieces_.diagonal_sliders()) |
                                         (rook_attacks(target, rest) & pieces_.straight_sliders());
                for (const Square slider : Squares(sliders & pieces_.of(him_) & ~nearest)) {
                    take(pins + (8 * FogFeatures::any(pieces_.of(King) & bit(target))) +
                         (screen == us_ ? 4 : 0) + (2 * FogFeatures::any(fog_.sight_of(him_) & bit(target))) +
                         FogFeatures::any(pieces_.of(Queen) & bit(slider)));
                }
            }
        }
    }

    template <class Take>
    void list_pressure(const Take& take) const {
        const Bitboard ours = fog_.attacks_of(us_);
        const Bitboard his = fog_.attacks_of(him_);
        const Bitboard by_his_king = king_attacks(pieces_.king(him_));
        take(pressure + FogFeatures::capped(king_attacks(pieces_.king(us_)) & his, 8));
        take(pressure + 9 + FogFeatures::capped(by_his_king & ours, 8));
        take(pressure + 18 + FogFeatures::capped(by_his_king & pieces_.of(him_), 8));
        take(pressure + 27 + FogFeatures::capped(ours & his & ~pieces_.occupied(), 15));
    }

    const Placement& pieces_;
    Color us_;
    Color him_;
    FogFeatures fog_;
};

}  // namespace fogbow
