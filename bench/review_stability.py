"""Reviews games under two seeds, and compares the verdicts.

usage: python bench/review_stability.py FOGBOW GAMES [REVIEW_FLAG...]
"""

import json
import math
import subprocess
import sys
from collections import defaultdict
from statistics import mean
from typing import Any

Move = dict[str, Any]

# A lucky move is a mistake or worse that went unpunished.
BAD = {"mistake", "blunder", "lucky"}


def output_of(command: list[str]) -> list[Move]:
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    return [json.loads(line) for line in result.stdout.splitlines()]


def agreement(pairs: list[tuple[Move, Move]]) -> str:
    same = sum(one["verdict"] == other["verdict"] for one, other in pairs)
    return f"{same} of {len(pairs)} the same ({same / len(pairs):.1%})"


def main(program: str, games: str, flags: list[str]) -> None:
    first, second = (output_of([program, "review", games, "--json", "--seed", seed, *flags]) for seed in "12")
    pairs = list(zip(first, second, strict=True))
    print("All verdicts:", agreement(pairs))
    print("Mistakes or worse:", agreement([pair for pair in pairs if BAD & {move["verdict"] for move in pair}]))

    accuracies: dict[tuple[str, str], list[float]] = defaultdict(list)
    for move in first:
        if move["verdict"] != "forced":
            accuracies[move["game"], move["side"]].append(100 * math.exp(-4 * move["loss"]))
    sides = {"1-0": ("white", "black"), "0-1": ("black", "white")}
    decided = [
        [mean(accuracies[game["name"], side]) for side in sides[game["result"]]]
        for game in output_of([program, "convert", games, "--to", "json"])
        if game["result"] in sides
    ]
    winners, losers = (mean(column) for column in zip(*decided, strict=True))
    higher = sum(winner > loser for winner, loser in decided)
    print(f"Accuracy: winners {winners:.1f}, losers {losers:.1f}; the winner's is higher in {higher} of {len(decided)}")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], sys.argv[3:])
