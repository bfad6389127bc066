#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "fogbow/chess/outcome.hpp"

namespace fogbow {

/// One word of move text, taken apart: `12...Nf6!?` has a number, a move and a glyph.
struct MoveWord {
    std::optional<int> number;
    std::optional<Result> result;
    std::string move;        ///< in ASCII; anything that is none of the others, so perhaps no move at all
    std::uint8_t glyph = 0;  ///< zero for none

    /// Takes figurines, and the dashes, halves and ellipses of word processors.
    static MoveWord read(std::string_view word);

    /// Whether it could be a move on some board, 14x14 included.
    bool is_move() const;
};

/// Whether a line opens as move text does: with a move, after a number or not.
bool starts_with_move(std::string_view line);

}  // namespace fogbow
