"""Colours, squares, pieces and moves, with python-chess's numbers and names."""

import re
from dataclasses import dataclass

from fogbow._core import InputError

Color = bool
WHITE: Color = True
BLACK: Color = False

PieceType = int
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(1, 7)
_LETTERS = "?pnbrqk"

Square = int
SQUARES = range(64)  # a1, b1, ..., h8
SQUARE_NAMES = [file + rank for rank in "12345678" for file in "abcdefgh"]


def parse_square(name: str) -> Square:
    if name not in SQUARE_NAMES:
        raise InputError(f"{name!r} is not a square from a1 to h8")
    return SQUARE_NAMES.index(name)


def square_of(square: Square | str) -> Square:
    """Takes a name or a number, and checks it."""
    if isinstance(square, str):
        return parse_square(square)
    if square not in SQUARES:
        raise InputError(f"{square!r} is not a square from 0 to 63")
    return square


def square_name(square: Square) -> str:
    return SQUARE_NAMES[square_of(square)]


def is_white(color: Color) -> bool:
    if not isinstance(color, bool):
        raise InputError(f"{color!r} is neither fogbow.WHITE nor fogbow.BLACK")
    return color


@dataclass(frozen=True)
class Piece:
    piece_type: PieceType
    color: Color

    @classmethod
    def from_symbol(cls, symbol: str) -> "Piece":
        """From FEN's letter, which is upper case for White."""
        if not re.fullmatch("[pnbrqkPNBRQK]", symbol):
            raise InputError(f"{symbol!r} is not a piece's letter")
        return cls(_LETTERS.index(symbol.lower()), symbol.isupper())

    def symbol(self) -> str:
        letter = _LETTERS[self.piece_type]
        return letter.upper() if self.color else letter

    def __str__(self) -> str:
        return self.symbol()


@dataclass(frozen=True, repr=False)
class Move:
    """Castling is the king's two steps."""

    from_square: Square
    to_square: Square
    promotion: PieceType | None = None

    def __post_init__(self) -> None:
        if self.from_square not in SQUARES or self.to_square not in SQUARES:
            raise InputError(f"a move's squares go from 0 to 63, unlike {self.from_square!r} and {self.to_square!r}")
        if self.promotion not in (None, KNIGHT, BISHOP, ROOK, QUEEN):
            raise InputError(f"a pawn cannot promote to the piece type {self.promotion!r}")

    @classmethod
    def from_uci(cls, uci: str) -> "Move":
        if not re.fullmatch("([a-h][1-8]){2}[nbrq]?", uci):
            raise InputError(f"{uci!r} is not a move in UCI, such as e2e4 or a7a8q")
        return cls(parse_square(uci[:2]), parse_square(uci[2:4]), _LETTERS.index(uci[4]) if uci[4:] else None)

    def uci(self) -> str:
        promotion = _LETTERS[self.promotion] if self.promotion else ""
        return SQUARE_NAMES[self.from_square] + SQUARE_NAMES[self.to_square] + promotion

    def __str__(self) -> str:
        return self.uci()

    def __repr__(self) -> str:
        return f"Move.from_uci({self.uci()!r})"


def moves_of(names: list[str]) -> list[Move]:
    return [Move.from_uci(name) for name in names]
