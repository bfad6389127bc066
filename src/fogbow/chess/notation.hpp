#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "fogbow/chess/position.hpp"

namespace fogbow {

/// Castling is the king's move, `e1g1`.
std::string to_uci(Move move);

/// Under fog a pinned piece counts as a rival, and there is no `+` or `#`: either would give a board away.
std::string to_san(const Position& position, Move move, Rules rules = Rules::Fog);

/// SAN with no `+` or `#`, for one of `moves`. A view's pieces will do.
std::string to_san(const Placement& pieces, const MoveList& moves, Move move);

/// The move of `moves` between those squares. Castling may name the king's target or its rook's corner.
std::optional<Move> find_move(const MoveList& moves, Square from, Square to, PieceType promotion);

/// The move of `moves` that this UCI text names.
std::optional<Move> find_uci_move(const MoveList& moves, std::string_view text);

/// Reads UCI or SAN as one of `moves`. Of `pieces` it looks only at the movers, so a view's will do.
/// Throws InputError if the text is no move, fits none, or fits several.
Move parse_move(const Placement& pieces, const MoveList& moves, std::string_view text);

Move parse_move(const Position& position, std::string_view text, Rules rules = Rules::Fog);

}  // namespace fogbow
