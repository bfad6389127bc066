"""The network in floating point, and its export in the engine's quantised format."""

import struct
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from labels import BUCKETS, FEATURES, Batch

FORMAT_VERSION = 1
HIDDEN = 256
ACTIVATION_ONE = 255
OUTPUT_ONE = 64
CENTIPAWNS_PER_UNIT = 400

# An activation times an output weight must fit 16 bits, and so must 32 summed feature weights.
WEIGHT_LIMIT = 127 / OUTPUT_ONE


def rounded(values: Tensor, one: int) -> bytes:
    return np.round(values.detach().numpy() * one).astype("<i2").tobytes()


def _sum_bags(table: Tensor, rows: Tensor, bag_sizes: Tensor) -> Tensor:
    return nn.functional.embedding_bag(rows, table, bag_sizes.cumsum(0) - bag_sizes, mode="sum")


class SumOfRows(torch.autograd.Function):
    """A sparse layer whose gradient is the transposed sum, which is far quicker than EmbeddingBag's own."""

    @staticmethod
    def forward(ctx: Any, weights: Tensor, features: Tensor, bag_sizes: Tensor) -> Tensor:
        ctx.save_for_backward(features, bag_sizes)
        ctx.rows = len(weights)
        return _sum_bags(weights.detach(), features, bag_sizes)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        features, bag_sizes = (tensor.numpy() for tensor in ctx.saved_tensors)
        bags = np.repeat(np.arange(len(bag_sizes)), bag_sizes)
        by_feature = bags[np.argsort(features.astype(np.int16), kind="stable")]
        uses = np.bincount(features, minlength=ctx.rows)
        summed = _sum_bags(gradients[0].contiguous(), torch.from_numpy(by_feature), torch.from_numpy(uses))
        return summed, None, None


class Network(nn.Module):
    """768 inputs to 256 squared, clipped units for each side, then one of 8 outputs by piece count.

    A piece-square table is added to the output. It carries the material, and keeps its slope in
    positions that are more lopsided than any in the data.
    """

    def __init__(self) -> None:
        super().__init__()
        self.feature_weights = nn.Parameter(0.06 * torch.randn(FEATURES, HIDDEN))
        self.feature_bias = nn.Parameter(torch.full((HIDDEN,), 0.2))
        self.output_weights = nn.Parameter(0.03 * torch.randn(2, HIDDEN, 1))
        self.bucket_weights = nn.Parameter(torch.zeros(2, HIDDEN, BUCKETS))  # added to the shared ones
        self.output_bias = nn.Parameter(torch.zeros(BUCKETS))
        material = torch.tensor([80.0, 260.0, 280.0, 400.0, 720.0, 0.0]) / CENTIPAWNS_PER_UNIT
        self.piece_squares = nn.Parameter(material.repeat_interleave(64))

    def forward(self, batch: Batch) -> Tensor:
        """Centipawns for the side to move."""
        size = len(batch.piece_counts)
        features = torch.from_numpy(np.concatenate([batch.own_features, batch.other_features]))
        bag_sizes = torch.from_numpy(np.tile(batch.piece_counts, 2))
        sums = SumOfRows.apply(self.feature_weights, features, bag_sizes).add_(self.feature_bias)
        active = nn.functional.hardtanh(sums, 0.0, 1.0, inplace=True).view(2, size, HIDDEN)
        outputs = torch.bmm(active * active, self._output_layer()).sum(0) + self.output_bias
        chosen = outputs.gather(1, torch.from_numpy(batch.buckets)[:, None])[:, 0]

        table = nn.functional.pad(self.piece_squares, (0, FEATURES // 2))[:, None]
        own, other = SumOfRows.apply(table, features, bag_sizes).view(2, size)
        centipawns: Tensor = CENTIPAWNS_PER_UNIT * (chosen + own - other)
        return centipawns

    def _output_layer(self) -> Tensor:
        return (self.output_weights + self.bucket_weights).clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT)

    @torch.no_grad()
    def clip(self) -> None:
        """Keeps the weights within what the quantised form can hold."""
        self.feature_weights.clamp_(-WEIGHT_LIMIT, WEIGHT_LIMIT)
        self.feature_bias.clamp_(-WEIGHT_LIMIT, WEIGHT_LIMIT)

    def export(self) -> bytes:
        """The network file, as docs/formats.md describes it."""
        return b"".join(
            [
                struct.pack("<8s3I", b"FOGBOWNN", FORMAT_VERSION, HIDDEN, BUCKETS),
                rounded(self.feature_weights, ACTIVATION_ONE),
                rounded(self.feature_bias, ACTIVATION_ONE),
                rounded(self._output_layer().permute(2, 0, 1), OUTPUT_ONE),
                rounded(self.output_bias, CENTIPAWNS_PER_UNIT),
                rounded(self.piece_squares, CENTIPAWNS_PER_UNIT),
            ]
        )
