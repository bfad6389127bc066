"""Trains the evaluator on a label file. A run that was stopped goes on from its last whole epoch."""

import argparse
import math
import sys
import time
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from labels import LabelError, decode, read_labels
from network import Network

BATCH_SIZE = 2048
PEAK_RATE = 1.5e-3
HELD_OUT_SHARE = 0.005


def squash(centipawns: Tensor) -> Tensor:
    """Errors count most near equality, but never stop counting: won positions need a slope too."""
    return centipawns / (centipawns.abs() + 700)


def loss_on(network: Network, records: NDArray[np.void]) -> Tensor:
    batch = decode(records)
    return (squash(network(batch)) - squash(torch.from_numpy(batch.centipawns))).square().mean()


@torch.no_grad()
def describe_error(network: Network, records: NDArray[np.void]) -> str:
    batches = [decode(records[at : at + BATCH_SIZE]) for at in range(0, len(records), BATCH_SIZE)]
    predicted = torch.cat([network(batch) for batch in batches])
    labels = torch.from_numpy(np.concatenate([batch.centipawns for batch in batches]))
    loss = (squash(predicted) - squash(labels)).square().mean()
    return f"held-out loss {loss:.5f}, median error {(predicted - labels).abs().median():.0f} cp"


def train(records: NDArray[np.void], epochs: int, checkpoint: Path) -> Network:
    # Records are in the order of their games, so those at the end come from games that training never sees.
    training_size = len(records) - math.ceil(len(records) * HELD_OUT_SHARE)
    steps = training_size // BATCH_SIZE
    if steps == 0:
        raise LabelError(f"{len(records)} positions are too few: one batch takes {BATCH_SIZE}")

    torch.manual_seed(0)
    network = Network()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.005, fused=True)
    run = {"positions": len(records), "epochs": epochs}
    first_epoch = 0
    if checkpoint.exists() and (saved := torch.load(checkpoint))["run"] == run:
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        first_epoch = saved["epochs_done"]

    for epoch in range(first_epoch, epochs):
        started = time.monotonic()
        order = np.random.default_rng(epoch).permutation(training_size)
        for step in range(steps):
            progress = (epoch + step / steps) / epochs
            optimiser.param_groups[0]["lr"] = PEAK_RATE * min(0.01 + 100 * progress, 1.002 - progress)
            optimiser.zero_grad()
            loss_on(network, records.take(order[step * BATCH_SIZE : (step + 1) * BATCH_SIZE])).backward()
            optimiser.step()
            network.clip()
        state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
        torch.save({**state, "run": run, "epochs_done": epoch + 1}, checkpoint.with_suffix(".part"))
        checkpoint.with_suffix(".part").replace(checkpoint)
        error = describe_error(network, records[training_size:])
        print(f"epoch {epoch + 1} of {epochs}: {error} ({time.monotonic() - started:.0f} s)", flush=True)
    return network


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path, help="a file written by `fogbow label`")
    parser.add_argument("output", type=Path, help="the network file to write")
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    torch.set_flush_denormal(True)
    try:
        records = read_labels(arguments.labels)
        network = train(records, arguments.epochs, arguments.labels.with_suffix(".checkpoint"))
    except LabelError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    arguments.output.write_bytes(network.export())
    return 0


if __name__ == "__main__":
    sys.exit(main())
