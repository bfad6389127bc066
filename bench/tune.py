"""Measures what several player options are worth at once, from one stream of games.

usage: python bench/tune.py FOGBOW FOLDER --games 2000 --movetime 10 roots=64/256 explore=0.3/1

In each small match one engine gets a random choice of each option's two values, and its opponent the other ones. So
every game counts for every option. The games are kept in the folder, and a run that was stopped goes on.
"""

import argparse
import json
import math
import os
import random
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

GAMES_A_MATCH = 4
ELO_A_POINT = 1600 / math.log(10)  # the slope at an even score


def play(options: argparse.Namespace, number: int) -> tuple[list[int], float]:
    """Which value of each option the first player had, as -1 or 1, and its score."""
    draw = random.Random(f"{options.seed} {number}")
    signs = [draw.choice((-1, 1)) for _ in options.factors]
    players = []
    for side in (1, -1):
        settings = [options.common] if options.common else []
        for factor, sign in zip(options.factors, signs, strict=True):
            name, values = factor.split("=")
            settings.append(f"{name}={values.split('/')[sign * side > 0]}")
        players.append("engine:" + ",".join(settings))
    flags = ["--games", GAMES_A_MATCH, "--seed", 1_000_000 * options.seed + number]
    flags += ["--out", options.folder / f"{number:05}.txt", "--json"]
    flags += ["--tc", options.tc] if options.tc else ["--movetime", options.movetime]
    if options.adjudicate:
        flags += ["--adjudicate", options.adjudicate]
    result = subprocess.run([options.program, "match", *players, *map(str, flags)], capture_output=True, text=True)
    if result.returncode != 0:
        raise SystemExit(f"{' against '.join(players)}: {result.stderr or result.returncode}")
    return signs, json.loads(result.stdout)["score"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program")
    parser.add_argument("folder", type=Path)
    parser.add_argument("factors", nargs="+", metavar="OPTION=A/B")
    parser.add_argument("--common", default="", help="options for both engines")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--movetime", type=int, default=10)
    parser.add_argument("--tc", help="a clock, in place of --movetime")
    parser.add_argument("--adjudicate", type=int, default=0, metavar="CP")
    parser.add_argument("--concurrency", type=int, default=os.cpu_count())
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)

    with ThreadPoolExecutor(options.concurrency) as pool:
        matches = list(pool.map(lambda number: play(options, number), range(options.games // GAMES_A_MATCH)))
    signs = np.array([signs for signs, _ in matches], dtype=float)
    gains = np.array([score - 0.5 for _, score in matches])
    effects = np.linalg.lstsq(signs, gains, rcond=None)[0]
    variance = np.square(gains - signs @ effects).sum() / (len(gains) - len(effects))
    errors = 1.96 * np.sqrt(variance * np.diag(np.linalg.inv(signs.T @ signs)))
    print(f"Elo of the second value against the first, from {GAMES_A_MATCH * len(matches)} games:")
    for factor, effect, error in zip(options.factors, effects, errors, strict=True):
        print(f"  {factor:<28}{ELO_A_POINT * effect:+5.0f} ± {ELO_A_POINT * error:.0f}")


if __name__ == "__main__":
    main()
