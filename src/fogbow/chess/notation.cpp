#include "fogbow/chess/notation.hpp"

#include "fogbow/base/error.hpp"
#include "fogbow/base/text.hpp"
#include "fogbow/chess/moves.hpp"

namespace fogbow {
namespace {

/// What a move's text says, before any board is consulted.
struct MovePattern {
    PieceType mover = NoPiece;  // NoPiece: any, as in UCI
    Bitboard from = all_squares;
    Bitboard to = 0;
    PieceType promotion = NoPiece;
    bool castling = false;
};

bool is_file(char letter) {
    return letter >= 'a' && letter <= 'h';
}

bool is_rank(char letter) {
    return letter >= '1' && letter <= '8';
}

std::optional<MovePattern> read_castling(std::string_view text) {
    std::string plain(text);
    std::replace_if(
        plain.begin(), plain.end(), [](char letter) { return letter == '0' || letter == 'o'; }, 'O');
    if (plain != "O-O" && plain != "O-O-O") return std::nullopt;
    return MovePattern{.mover = King, .to = file_mask(plain == "O-O" ? 6 : 2), .castling = true};
}

std::optional<MovePattern> read_pattern(std::string_view text) {
    text = text.substr(0, text.find_last_not_of("+#!?") + 1);
    if (const std::optional<MovePattern> castling = read_castling(text)) return castling;
    if (text.size() < 2) return std::nullopt;

    MovePattern pattern;
    if (const std::optional<Piece> piece = parse_piece(text.back())) {
        pattern.promotion = piece->type;
        text.remove_suffix(text[text.size() - 2] == '=' ? 2 : 1);
    }
    const std::optional<Square> to =
        text.size() < 2 ? std::nullopt : parse_square(text.substr(text.size() - 2));
    if (!to) return std::nullopt;
    pattern.to = bit(*to);
    text.remove_suffix(2);
    if (text.ends_with('x') || text.ends_with('-')) text.remove_suffix(1);

    // A lower-case b is a file; the other piece letters are safe in either case.
    if (const auto piece = text.empty() || text[0] == 'b' ? std::nullopt : parse_piece(text[0])) {
        pattern.mover = piece->type;
        text.remove_prefix(1);
    } else if (text.size() < 2) {
        pattern.mover = Pawn;
        if (text.empty()) pattern.from = file_mask(file_of(*to));
    }
    if (!text.empty() && is_file(text[0])) {
        pattern.from &= file_mask(text[0] - 'a');
        text.remove_prefix(1);
    }
    if (!text.empty() && is_rank(text[0])) {
        pattern.from &= rank_mask(text[0] - '1');
        text.remove_prefix(1);
    }
    return text.empty() ? std::optional(pattern) : std::nullopt;
}

bool lands_on(Move move, Bitboard targets) {
    return has(targets, move.to()) || (move.kind() == Move::Castling && has(targets, move.rook_from()));
}

/// Leaves the promotion aside, so that a missing one can be named.
bool fits(const MovePattern& pattern, const Placement& pieces, Move move) {
    if (!has(pattern.from, move.from()) || !lands_on(move, pattern.to)) return false;
    if (pattern.mover == NoPiece) return true;
    return pattern.mover == pieces.type_on(move.from()) &&
           pattern.castling == (move.kind() == Move::Castling);
}

std::string disambiguation(const Placement& pieces, const MoveList& moves, Move move) {
    Bitboard rivals = 0;
    for (const Move other : moves) {
        if (other.to() == move.to() && other.from() != move.from() &&
            pieces.type_on(other.from()) == pieces.type_on(move.from())) {
            rivals |= bit(other.from());
        }
    }
    if (rivals == 0) return "";
    const std::string from = square_name(move.from());
    if ((rivals & file_mask(file_of(move.from()))) == 0) return from.substr(0, 1);
    return from.substr((rivals & rank_mask(rank_of(move.from()))) == 0 ? 1 : 0);
}

}  // namespace

std::string to_uci(Move move) {
    std::string text = square_name(move.from()) + square_name(move.to());
    if (move.kind() == Move::Promotion) text += letter_of({Black, move.promotion()});
    return text;
}

std::string to_san(const Placement& pieces, const MoveList& moves, Move move) {
    const PieceType mover = pieces.type_on(move.from());
    const bool captures = pieces.type_on(move.victim_square()) != NoPiece;
    std::string text;
    if (move.kind() == Move::Castling) {
        text = move.to() > move.from() ? "O-O" : "O-O-O";
    } else {
        if (mover != Pawn) text = letter_of({White, mover}) + disambiguation(pieces, moves, move);
        if (mover == Pawn && captures) text += square_name(move.from())[0];
        if (captures) text += 'x';
        text += square_name(move.to());
        if (move.kind() == Move::Promotion) text += {'=', letter_of({White, move.promotion()})};
    }
    return text;
}

std::string to_san(const Position& position, Move move, Rules rules) {
    std::string text = to_san(position.pieces(), legal_moves(position, rules), move);
    const Position next = position.after(move);
    if (rules == Rules::Standard && next.pieces().king_attacked(next.side_to_move())) {
        text += legal_moves(next, rules).empty() ? '#' : '+';
    }
    return text;
}

std::optional<Move> find_move(const MoveList& moves, Square from, Square to, PieceType promotion) {
    for (const Move move : moves) {
        if (move.from() == from && lands_on(move, bit(to)) && move.promotion() == promotion) return move;
    }
    return std::nullopt;
}

std::optional<Move> find_uci_move(const MoveList& moves, std::string_view text) {
    const std::optional<MovePattern> pattern = read_pattern(text);
    if (!pattern || pattern->mover != NoPiece || count(pattern->from) != 1) return std::nullopt;
    return find_move(moves, first_square(pattern->from), first_square(pattern->to), pattern->promotion);
}

Move parse_move(const Placement& pieces, const MoveList& moves, std::string_view text) {
    const std::optional<MovePattern> pattern = read_pattern(text);
    if (!pattern) throw InputError("{} is not a move in UCI (g1f3) or SAN (Nf3)", quote(text));
    MoveList matches;
    bool lacks_promotion = false;
    for (const Move move : moves) {
        if (!fits(*pattern, pieces, move)) continue;
        if (move.promotion() == pattern->promotion) matches.push_back(move);
        lacks_promotion = move.kind() == Move::Promotion;
    }
    if (matches.size() == 1) return matches[0];
    if (matches.size() > 1) {
        std::string readings;
        for (const Move move : matches) readings += (readings.empty() ? "" : " or ") + to_uci(move);
        throw InputError("{} is ambiguous: it could be {}", quote(text), readings);
    }
    if (lacks_promotion) throw InputError("{} must promote to Q, R, B or N", quote(text));
    throw InputError("{} is not a legal move here", quote(text));
}

Move parse_move(const Position& position, std::string_view text, Rules rules) {
    return parse_move(position.pieces(), legal_moves(position, rules), text);
}

}  // namespace fogbow
