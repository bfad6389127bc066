"""The fog layer in floating point, and its export in the engine's quantised format."""

import struct
from collections.abc import Iterator

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from examples import NO_FEATURE, OF_OTHER_SIDE
from labels import BUCKETS, FEATURES
from network import HIDDEN, SumOfRows, rounded

# Where each kind of input starts, as in docs/formats.md.
DARK_LINES, DARK_CHECKS, SIGHT, EXPOSURE, THREATS, INPUTS = 384, 480, 496, 530, 556, 652
COUNT_SIZES = {DARK_LINES: 8, DARK_CHECKS: 4, SIGHT: 17, EXPOSURE: 8}

FORMAT_VERSION = 2
WEIGHT_ONE = 8
TRUST_ONE = 1024
CENTIPAWNS_PER_UNIT = 256
FIRST_VERSION_BYTES = 20 + 2 * ((FEATURES + 1) * HIDDEN + BUCKETS * (2 * HIDDEN + 1) + FEATURES // 2)

Trait = tuple[str | int, ...]


def traits_of(feature: int) -> Iterator[tuple[Trait, float]]:
    """What an input's weight is the sum of, and how freely each part is learnt. Rare inputs lean on common traits."""
    if feature < DARK_LINES:
        kind, rank, file = feature // 64, feature // 8 % 8, feature % 8
        yield ("kind", kind), 1
        yield ("rank", kind, rank), 0.3
        yield ("mirrored square", kind, rank, min(file, 7 - file)), 0.16
        yield ("square", feature), 0.12
    elif feature < THREATS:
        # A count shares a step with each count below it.
        start = max(start for start in COUNT_SIZES if start <= feature)
        table, count = divmod(feature - start, COUNT_SIZES[start])
        yield ("table", start, table), 0.3
        for step in range(1, count + 1):
            yield ("step", start, table, step), 0.4
    else:
        state, taker, kind = (feature - THREATS) // 24, (feature - THREATS) // 6 % 4, (feature - THREATS) % 6
        yield ("victim", kind, state // 2), 1.5
        yield ("victim's state", kind, state), 1
        yield ("taker", taker, state), 0.7
        yield ("threat", feature), 0.4


def trait_matrix() -> Tensor:
    columns: dict[Trait, int] = {}
    entries = [
        (feature, columns.setdefault(trait, len(columns)), freedom)
        for feature in range(INPUTS)
        for trait, freedom in traits_of(feature)
    ]
    rows, places, freedoms = zip(*entries, strict=True)
    return torch.sparse_coo_tensor(torch.tensor([rows, places]), list(freedoms), check_invariants=True).coalesce()


class FogLayer(nn.Module):
    """Corrects the score of an open board by what each side sees. It starts as no correction.

    Every number is a pair, for a full board and for an empty one.
    """

    def __init__(self) -> None:
        super().__init__()
        self.traits = trait_matrix()
        self.trait_weights = nn.Parameter(torch.zeros(self.traits.shape[1], 2))
        self.shared_weights = nn.Parameter(torch.zeros(self.traits.shape[1], 1))  # added to both of a pair
        self.doubt = nn.Parameter(torch.zeros(2))
        # In a game the mover loses by the fog, on average. The search finds that out for itself, so this is learnt
        # to keep it out of the weights, and is not exported.
        self.tempo = nn.Parameter(torch.zeros(2))

    def weights(self) -> Tensor:
        return CENTIPAWNS_PER_UNIT * (self.traits @ (0.7 * (self.trait_weights + self.shared_weights)))

    def forward(self, examples: NDArray[np.void]) -> Tensor:
        """Centipawns for the side to move."""
        present = examples["features"] != NO_FEATURE
        marked = examples["features"][present].astype(np.int64)
        rows = torch.from_numpy(marked % OF_OTHER_SIDE + INPUTS * (marked // OF_OTHER_SIDE))
        weights = self.weights()
        sums = SumOfRows.apply(torch.cat([weights, -weights]), rows, torch.from_numpy(present.sum(axis=1)))
        open_score = torch.from_numpy(examples["open_score"].astype(np.float32))[:, None]
        full, empty = (sums + (1 - self.doubt) * open_score + CENTIPAWNS_PER_UNIT * self.tempo).T
        return torch.lerp(empty, full, torch.from_numpy((examples["pieces"].astype(np.float32) - 2) / 30))

    def export(self, network: bytes) -> bytes:
        """The file of that network with this as its fog layer."""
        first_part = network[:8] + struct.pack("<I", FORMAT_VERSION) + network[12:FIRST_VERSION_BYTES]
        return first_part + rounded(self.weights(), WEIGHT_ONE) + rounded(1 - self.doubt, TRUST_ONE)
