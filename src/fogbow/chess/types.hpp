#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace fogbow {

enum class Rules : std::uint8_t { Fog, Standard };

enum Color : std::uint8_t { White, Black };
inline constexpr std::array<Color, 2> colors{White, Black};

constexpr Color opposite(Color color) {
    return static_cast<Color>(color ^ 1);
}

/// The numbers are the three bits that a Placement stores for a square.
enum PieceType : std::uint8_t { NoPiece, Pawn, Knight, Bishop, Rook, Queen, King };
inline constexpr std::array<PieceType, 6> piece_types{Pawn, Knight, Bishop, Rook, Queen, King};
inline constexpr std::array<PieceType, 4> promotion_types{Queen, Rook, Bishop, Knight};

/// The textbook worth of each piece type in centipawns, with the king above all else.
inline constexpr std::array<int, 7> piece_worth{0, 100, 300, 300, 500, 900, 20000};

struct Piece {
    Color color;
    PieceType type;
    friend bool operator==(Piece, Piece) = default;
};

/// a1 is 0, h1 is 7 and h8 is 63.
using Square = int;
inline constexpr Square no_square = 64;

constexpr int file_of(Square square) {
    return square & 7;
}
constexpr int rank_of(Square square) {
    return square >> 3;
}
constexpr Square square_at(int file, int rank) {
    return (8 * rank) + file;
}

/// The square that is to `color` what `square` is to White.
constexpr Square relative(Color color, Square square) {
    return square ^ (56 * color);
}

/// What a pawn's step adds to its square.
constexpr int forward(Color color) {
    return color == White ? 8 : -8;
}

std::string_view name_of(Rules rules);
std::string_view name_of(Color color);
std::string_view name_of(PieceType type);
std::string square_name(Square square);

/// FEN's letter: upper case for White.
char letter_of(Piece piece);

std::optional<Rules> parse_rules(std::string_view name);
std::optional<Color> parse_color(std::string_view name);
std::optional<Square> parse_square(std::string_view name);
std::optional<Piece> parse_piece(char letter);

}  // namespace fogbow
