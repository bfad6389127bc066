#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "fogbow/chess/types.hpp"

namespace fogbow {

/// A move in 16 bits. Castling is the king's two steps. `Move{}` is no move.
class Move {
public:
    enum Kind : std::uint8_t { Normal, Castling, EnPassant, Promotion };

    Move() = default;
    constexpr Move(Square from, Square to, Kind kind = Normal)
        : bits_(static_cast<std::uint16_t>(from | (to << 6) | (kind << 12))) {}

    static constexpr Move promoting(Square from, Square to, PieceType type) {
        Move move(from, to, Promotion);
        move.bits_ |= static_cast<std::uint16_t>((type - Knight) << 14);
        return move;
    }

    constexpr Square from() const { return bits_ & 63; }
    constexpr Square to() const { return (bits_ >> 6) & 63; }
    constexpr Kind kind() const { return static_cast<Kind>((bits_ >> 12) & 3); }
    constexpr PieceType promotion() const {
        return kind() == Promotion ? static_cast<PieceType>(Knight + (bits_ >> 14)) : NoPiece;
    }

    /// Where a captured piece stands: behind the target for en passant.
    constexpr Square victim_square() const { return kind() == EnPassant ? to() ^ 8 : to(); }

    /// The rook's part in castling.
    constexpr Square rook_from() const { return to() > from() ? from() + 3 : from() - 4; }
    constexpr Square rook_to() const { return (from() + to()) / 2; }

    constexpr std::uint16_t bits() const { return bits_; }
    friend constexpr bool operator==(Move, Move) = default;

private:
    std::uint16_t bits_;
};

/// Room for the moves of any valid position: fifteen queens and a king.
inline constexpr std::size_t max_moves = (15 * 27) + 8;

class MoveList {
public:
    void push_back(Move move) { moves_[size_++] = move; }
    void clear() { size_ = 0; }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    const Move* data() const { return moves_.data(); }
    Move* begin() { return moves_.data(); }
    Move* end() { return moves_.data() + size_; }
    const Move* begin() const { return moves_.data(); }
    const Move* end() const { return moves_.data() + size_; }
    Move operator[](std::size_t index) const { return moves_[index]; }

    /// The move's index, or `size()` if it is not here.
    std::size_t find(Move move) const {
        return static_cast<std::size_t>(std::find(begin(), end(), move) - begin());
    }
    bool contains(Move move) const { return find(move) != size_; }

private:
    std::size_t size_ = 0;
    std::array<Move, max_moves> moves_;
};

}  // namespace fogbow
