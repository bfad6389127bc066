"""Reads the files that `fogbow label` writes, and turns their records into network inputs."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

HEADER = b"fogbow labelled positions      1"
RECORD = np.dtype([("occupied", "u1", 8), ("pieces", "u1", 16), ("centipawns", "<i2"), ("unused", "u1", 6)])
FEATURES = 768
BUCKETS = 8


class LabelError(ValueError):
    """A file of labels or examples that cannot be used."""


@dataclass
class Batch:
    """The pieces of all positions in one flat list, position by position."""

    own_features: NDArray[np.int64]  # as the side to move sees each piece
    other_features: NDArray[np.int64]
    piece_counts: NDArray[np.int64]
    centipawns: NDArray[np.float32]

    @property
    def buckets(self) -> NDArray[np.int64]:
        """Which output layer each position uses."""
        return (self.piece_counts - 1) // 4


def read_labels(path: Path) -> NDArray[np.void]:
    return read_records(path, HEADER, RECORD, "a label file")


def read_records(path: Path, header: bytes, record: np.dtype[np.void], kind: str) -> NDArray[np.void]:
    """All whole records of the file."""
    try:
        with path.open("rb") as file:
            if file.read(len(header)) != header:
                raise LabelError(f"{path} is not {kind} of version 1")
            return np.fromfile(file, dtype=record)
    except OSError as error:
        raise LabelError(f"cannot read {path}: {error.strerror}") from error


def decode(records: NDArray[np.void]) -> Batch:
    """A feature is 64 * (piece type from 0, plus 6 for an enemy's) + square, seen from one's own side."""
    occupied = np.unpackbits(records["occupied"], axis=1, bitorder="little").view(np.bool_)
    squares = np.flatnonzero(occupied) & 63
    packed = records["pieces"]
    codes = np.stack([packed & 15, packed >> 4], axis=2).reshape(len(records), 32)
    present = codes != 0
    pieces = codes[present].astype(np.int64)
    kinds = (pieces & 7) - 1
    enemy = pieces >> 3
    return Batch(
        own_features=64 * (kinds + 6 * enemy) + squares,
        other_features=64 * (kinds + 6 * (1 - enemy)) + (squares ^ 56),
        piece_counts=np.count_nonzero(present, axis=1),
        centipawns=records["centipawns"].astype(np.float32),
    )
