"""Fogbow's player."""

from dataclasses import dataclass

from fogbow import _core
from fogbow.basics import Move
from fogbow.view import Seat, core_of


@dataclass(frozen=True)
class Candidate:
    move: Move
    value: float
    mix: float  # the chance that the engine plays it


@dataclass(frozen=True)
class Analysis:
    """Values are for the side to move, from -1 for a loss to 1 for a win."""

    move: Move
    value: float
    nodes: int
    candidates: list[Candidate]  # the best first; none at a level that does not search


class Engine:
    """It is given seats, never a board. While each continues the last, it keeps its belief and its tree.

    `options` are a match player's, with `_` for `-`, such as `level=3`, `threads=2` or `max_boards=100_000`.
    `memory` is in megabytes.
    """

    def __init__(self, *, seed: int = 1, memory: int = 2048, **options: object) -> None:
        settings = ",".join(f"{name.replace('_', '-')}={value}" for name, value in options.items())
        self._core = _core.Engine(f"engine:{settings}" if settings else "engine", memory, seed)

    def analyse(self, seat: Seat, *, movetime: int | None = None, nodes: int | None = None) -> Analysis:
        """Thinks for `movetime` milliseconds, 1000 by default, or for a number of `nodes`, which repeats exactly."""
        if movetime is not None and nodes is not None:
            raise _core.InputError("movetime and nodes exclude each other; give one")
        limit = nodes if nodes is not None else 1000 if movetime is None else movetime
        move, value, searched, moves = self._core.analyse(core_of(seat), limit, nodes is not None)
        candidates = [Candidate(Move.from_uci(name), worth, mix) for name, worth, mix in moves]
        return Analysis(Move.from_uci(move), value, searched, candidates)

    def play(self, seat: Seat, *, movetime: int | None = None, nodes: int | None = None) -> Move:
        return self.analyse(seat, movetime=movetime, nodes=nodes).move
