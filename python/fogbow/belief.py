"""The boards that fit all that one side has seen."""

import random
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from fogbow import _core
from fogbow.board import Board
from fogbow.view import Seat, core_of


class Belief:
    """Every board that fits a seat, each with a weight for how likely it is.

    Past `max_boards`, of about 60 bytes each, it keeps the likely ones and is not exact. Its boards have no moves
    behind them and their counters start anew; `in` ignores both.
    """

    def __init__(self, seat: Seat, *, max_boards: int = 4_000_000, seed: int = 1, threads: int = 1) -> None:
        self._core = _core.Belief(max_boards, seed, threads)
        self.update(seat)

    def update(self, seat: Seat) -> None:
        """Follows the new plies of a later seat of the same side and game."""
        self._core.update(core_of(seat))

    @property
    def is_exact(self) -> bool:
        """Whether it holds all boards that fit, and so the true one."""
        return self._core.certainty() == "exact"

    def sample(self, count: int, *, weighted: bool = False, seed: int | None = None) -> list[Board]:
        """That many different boards, or all if there are fewer."""
        drawn = self._core.sample(count, weighted, random.getrandbits(63) if seed is None else seed)
        return [Board._wrap(board) for board in drawn]

    def weights(self) -> NDArray[np.float64]:
        """Each board's chance, in the order of the boards."""
        weights = np.empty(len(self))
        self._core.write_weights(weights)
        return weights

    def piece_probabilities(self) -> NDArray[np.float64]:
        """The chance of an enemy piece, by `[piece type - 1, rank, file]`, with a1 at rank 0 and file 0."""
        odds = np.empty((6, 8, 8))
        self._core.write_odds(odds)
        return odds

    def __len__(self) -> int:
        return self._core.size()

    def __contains__(self, board: object) -> bool:
        if not isinstance(board, Board):
            raise TypeError(f"a belief holds boards; make a Board of the {type(board).__name__}")
        return self._core.contains(board._core)

    def __getitem__(self, index: int) -> Board:
        return Board._wrap(self._core.board(range(len(self))[index]))

    def __iter__(self) -> Iterator[Board]:
        return (self[index] for index in range(len(self)))

    def _repr_svg_(self) -> str:
        return self._core.view().svg(False, [], [], self._core.heat(), 360)

    def __repr__(self) -> str:
        return f"<Belief of {len(self):,} boards, {self._core.certainty()}>"
