"""A file of reviews that a stopped run can go on with. docs/formats.md describes it."""

import fcntl
import hashlib
import json
import os
from pathlib import Path
from typing import Any

from fogbow._core import InputError
from fogbow.games import Game
from fogbow.reviews import Review

FORMAT = {"format": "fogbow-reviews", "version": 1}


def key_of(game: Game) -> str:
    return hashlib.sha256(game.text("json").encode()).hexdigest()[:32]


def entry_of(game: Game, review: Review) -> dict[str, Any]:
    accuracy = {"white" if color else "black": figure for color, figure in review.accuracy.items()}
    summary = {"result": game.result, "accuracy": accuracy, "turning_points": review.turning_points}
    return {"key": key_of(game), "game": game.name, **summary, "moves": [grade.details for grade in review.grades]}


class ReviewFile:
    def __init__(self, path: str | os.PathLike[str], terms: dict[str, Any]) -> None:
        """Raises InputError, and changes nothing, if the file holds anything but reviews on those terms."""
        self.keys: set[str] = set()
        self._file = Path(path).open("a+b")  # noqa: SIM115
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            self._read(path, json.dumps(FORMAT | terms).encode() + b"\n")
        except BlockingIOError:
            self.close()
            raise InputError(f"another run is adding to {path}") from None
        except BaseException:
            self.close()
            raise

    def _read(self, path: str | os.PathLike[str], header: bytes) -> None:
        self._file.seek(0)
        if not header.startswith(first := self._file.readline(len(header))):
            raise InputError(f"{path} does not start with {header.decode().strip()}; give these reviews another file")
        whole = len(header) if first == header else 0
        for number, line in enumerate(self._file, start=2):
            if not line.endswith(b"\n"):
                break  # a write that was cut short
            try:
                self.keys.add(json.loads(line)["key"])
            except (ValueError, KeyError, TypeError, RecursionError):
                raise InputError(f"{path}, line {number}: this is not a game's review") from None
            whole += len(line)
        self._file.truncate(whole)
        self._write(b"" if whole else header)

    def add(self, entry: dict[str, Any]) -> None:
        self._write(json.dumps(entry).encode() + b"\n")

    def _write(self, line: bytes) -> None:
        self._file.write(line)
        self._file.flush()

    def close(self) -> None:
        self._file.close()
