import struct
import tempfile
import unittest
from pathlib import Path

import numpy as np
import torch

from labels import HEADER, RECORD, LabelError, decode, read_labels
from network import Network
from train import loss_on, train


def record(pieces, centipawns):
    """`pieces` maps squares to the four-bit codes of docs/formats.md."""
    occupied = sum(1 << square for square in pieces)
    codes = sum(pieces[square] << (4 * i) for i, square in enumerate(sorted(pieces)))
    return struct.pack("<Q16sh6x", occupied, codes.to_bytes(16, "little"), centipawns)


def records(*items):
    return np.frombuffer(b"".join(items), dtype=RECORD)


class Decoding(unittest.TestCase):
    def test_features_are_seen_from_each_side(self):
        # A king on e1 and a pawn on e2 against a king on e8.
        batch = decode(records(record({4: 6, 12: 1, 60: 14}, -35)))
        self.assertEqual(batch.own_features.tolist(), [5 * 64 + 4, 12, 11 * 64 + 60])
        self.assertEqual(batch.other_features.tolist(), [11 * 64 + 60, 6 * 64 + 52, 5 * 64 + 4])
        self.assertEqual(batch.buckets.tolist(), [0])
        self.assertEqual(batch.centipawns.tolist(), [-35])

    def test_another_version_is_refused(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "labels.bin"
            path.write_bytes(HEADER[:-1] + b"2")
            with self.assertRaisesRegex(LabelError, "version 1"):
                read_labels(path)


class Training(unittest.TestCase):
    def test_the_sparse_gradient_matches_a_finite_difference(self):
        data = records(record({4: 6, 12: 1, 60: 14}, 300), record({0: 6, 12: 1, 20: 10, 63: 14}, -500))
        torch.manual_seed(1)
        network = Network()
        loss_on(network, data).backward()
        direction = network.feature_weights.grad / network.feature_weights.grad.norm()
        with torch.no_grad():
            network.feature_weights += 0.01 * direction
            above = loss_on(network, data)
            network.feature_weights -= 0.02 * direction
            below = loss_on(network, data)
        self.assertAlmostEqual(float((above - below) / 0.02 / network.feature_weights.grad.norm()), 1, delta=0.05)

    def test_it_learns_and_resumes(self):
        data = records(*(record({4: 6, 8 + i % 48: 1, 60: 14}, 20 * (i % 48)) for i in range(48 * 500)))
        with tempfile.TemporaryDirectory() as folder:
            checkpoint = Path(folder) / "run.checkpoint"
            trained = train(data, 12, checkpoint)
            self.assertLess(loss_on(trained, data[:48]), loss_on(Network(), data[:48]) / 10)
            self.assertEqual(train(data, 12, checkpoint).export(), trained.export())

    def test_the_export_has_the_layout_of_the_first_network(self):
        built_in = (Path(__file__).parents[2] / "networks" / "first.nnue").read_bytes()
        exported = Network().export()
        self.assertEqual((len(exported), exported[:20]), (len(built_in), built_in[:20]))
