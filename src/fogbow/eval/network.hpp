#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "fogbow/chess/types.hpp"

namespace fogbow {

struct FogLayer;

/// The evaluator's quantised weights: 768 inputs, 256 squared and clipped units for each side, and one of
/// 8 outputs by piece count, plus a piece-square table. They score a board on which nothing is hidden, and a
/// fog layer corrects that. docs/formats.md describes the file.
struct Network {
    static constexpr std::uint32_t format_version = 2;
    static constexpr std::size_t features = 768;
    static constexpr std::size_t hidden = 256;
    static constexpr std::size_t buckets = 8;
    static constexpr int activation_one = 255;
    static constexpr int output_one = 64;
    static constexpr int centipawns_per_unit = 400;

    struct alignas(64) Row : std::array<std::int16_t, hidden> {};

    /// A row for the side to move, and one for the other.
    using RowPair = std::array<Row, 2>;

    std::array<Row, features> feature_weights;
    Row feature_bias;
    std::array<RowPair, buckets> output_weights;
    std::array<std::int16_t, buckets> output_bias;
    std::array<std::int16_t, features / 2> piece_squares;
    std::shared_ptr<const FogLayer> fog;  ///< null in a file of version 1

    std::uint32_t fingerprint = 0;  ///< of its file

    /// The input for a piece, as `viewer` sees it from its own side of the board.
    static constexpr std::size_t feature(Color viewer, Piece piece, Square square) {
        const int kind = piece.type - Pawn + (piece.color == viewer ? 0 : 6);
        return (64 * static_cast<std::size_t>(kind)) + static_cast<std::size_t>(relative(viewer, square));
    }

    /// Throws InputError unless the bytes are a whole network of a known version whose sums cannot overflow.
    static std::unique_ptr<Network> parse(std::span<const unsigned char> bytes);

    /// The same from a file, which errors name.
    static std::shared_ptr<const Network> load(const std::string& path);

    /// The one that is built into the program.
    static const Network& embedded();
};

/// The built-in network's file.
std::span<const unsigned char> embedded_network_file();

}  // namespace fogbow
