#include "fogbow/chess/types.hpp"

namespace fogbow {

std::string_view name_of(Rules rules) {
    return rules == Rules::Fog ? "fog" : "standard";
}

std::string_view name_of(Color color) {
    return color == White ? "white" : "black";
}

std::string_view name_of(PieceType type) {
    constexpr std::array<std::string_view, 7> names{"nothing", "pawn",  "knight", "bishop",
                                                    "rook",    "queen", "king"};
    return names[type];
}

std::string square_name(Square square) {
    return {static_cast<char>('a' + file_of(square)), static_cast<char>('1' + rank_of(square))};
}

char letter_of(Piece piece) {
    return (piece.color == White ? ".PNBRQK" : ".pnbrqk")[piece.type];
}

std::optional<Rules> parse_rules(std::string_view name) {
    for (const Rules rules : {Rules::Fog, Rules::Standard}) {
        if (name == name_of(rules)) return rules;
    }
    return std::nullopt;
}

std::optional<Color> parse_color(std::string_view name) {
    for (const Color color : colors) {
        if (name == name_of(color)) return color;
    }
    return std::nullopt;
}

std::optional<Square> parse_square(std::string_view name) {
    if (name.size() != 2 || name[0] < 'a' || name[0] > 'h' || name[1] < '1' || name[1] > '8') {
        return std::nullopt;
    }
    return square_at(name[0] - 'a', name[1] - '1');
}

std::optional<Piece> parse_piece(char letter) {
    for (const Color color : colors) {
        for (const PieceType type : piece_types) {
            if (letter == letter_of({color, type})) return Piece{color, type};
        }
    }
    return std::nullopt;
}

}  // namespace fogbow
