#pragma once

#include <algorithm>

#include "fogbow/chess/position.hpp"
#include "fogbow/eval/network_kernels.hpp"

namespace fogbow {

/// The network's first layer for one position, from which a child's follows by a few rows.
struct Accumulator {
    Network::RowPair sums;  ///< by the colour that is looking
    int piece_squares;      ///< for White
    int pieces;
    int centipawns;  ///< the network's output, for the side to move
};

/// Runs a network.
class NetworkRunner {
public:
    static constexpr int max_centipawns = 20000;

    explicit NetworkRunner(const Network& network) : network_(network) {}

    void refresh(const Position& position, Accumulator& out) const {
        out.sums = {network_.feature_bias, network_.feature_bias};
        out.piece_squares = out.pieces = 0;
        for (const Square square : Squares(position.pieces().occupied())) {
            const PlacedPiece placed{position.pieces().piece_on(square), square};
            for (const Color viewer : colors) kernels_.add(out.sums[viewer].data(), row(viewer, placed));
            out.piece_squares += table_value(placed);
            ++out.pieces;
        }
        // Lifting a piece and putting it back changes nothing, and gives the output.
        const PlacedPiece any{{White, King}, 0};
        step(out, any, any, {}, position.side_to_move(), out);
    }

    /// `before` belongs to `position`; `out` will belong to the position after the move.
    void advance(const Position& position, Move move, const Accumulator& before, Accumulator& out) const {
        const Color us = position.side_to_move();
        const Color them = opposite(us);
        const PieceType mover = position.pieces().type_on(move.from());
        const PieceType arrives = move.kind() == Move::Promotion ? move.promotion() : mover;
        step(before, {{us, mover}, move.from()}, {{us, arrives}, move.to()},
             {{them, position.captured_by(move)}, move.victim_square()}, them, out);
        if (move.kind() == Move::Castling) {
            step(out, {{us, Rook}, move.rook_from()}, {{us, Rook}, move.rook_to()}, {}, them, out);
        }
    }

private:
    struct PlacedPiece {
        Piece piece;
        Square square;
    };

    const std::int16_t* row(Color viewer, PlacedPiece placed) const {
        return network_.feature_weights[Network::feature(viewer, placed.piece, placed.square)].data();
    }

    int table_value(PlacedPiece placed) const {
        const int value =
            network_.piece_squares[Network::feature(placed.piece.color, placed.piece, placed.square)];
        return placed.piece.color == White ? value : -value;
    }

    void step(const Accumulator& before, PlacedPiece removed, PlacedPiece added, PlacedPiece captured,
              Color to_move, Accumulator& out) const {
        const bool captures = captured.piece.type != NoPiece;
        out.pieces = before.pieces - (captures ? 1 : 0);
        out.piece_squares = before.piece_squares + table_value(added) - table_value(removed) -
                            (captures ? table_value(captured) : 0);

        const auto bucket = static_cast<std::size_t>(out.pieces - 1) / 4;
        const auto update_for = [&](Color viewer) {
            return RowUpdate{before.sums[viewer].data(),
                             row(viewer, added),
                             row(viewer, removed),
                             captures ? row(viewer, captured) : nullptr,
                             network_.output_weights[bucket][viewer ^ to_move].data(),
                             out.sums[viewer].data()};
        };
        constexpr std::int64_t one =
            std::int64_t{Network::activation_one} * Network::activation_one * Network::output_one;
        const std::int64_t output = kernels_.advance({update_for(White), update_for(Black)});
        const int total = static_cast<int>(output * Network::centipawns_per_unit / one) +
                          network_.output_bias[bucket] +
                          (to_move == White ? out.piece_squares : -out.piece_squares);
        out.centipawns = std::clamp(total, -max_centipawns, max_centipawns);
    }

    const Network& network_;
    NetworkKernels kernels_ = NetworkKernels::current();
};

}  // namespace fogbow
