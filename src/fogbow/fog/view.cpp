#include "fogbow/fog/view.hpp"

namespace fogbow {

std::string View::to_string() const {
    std::string text;
    for (int rank = 7; rank >= 0; --rank) {
        for (int file = 0; file < 8; ++file) {
            const Square square = square_at(file, rank);
            text += has(visible_, square) ? letter_of(pieces_.piece_on(square)) : '?';
        }
        if (rank > 0) text += '/';
    }
    return text;
}

}  // namespace fogbow
