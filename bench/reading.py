"""Times reading ordinary PGN against python-chess, and ten times the file against the file.

usage: python bench/reading.py FOGBOW
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import chess
import chess.pgn

GAMES = 1000
COPIES = 10


def random_pgn(dice: random.Random) -> str:
    board = chess.Board()
    for _ in range(dice.randint(40, 120)):
        if moves := list(board.legal_moves):
            board.push(dice.choice(moves))
    game = chess.pgn.Game.from_board(board)
    game.headers.update(Event="Rated game", White="Ann", Black="Bob", WhiteElo="1500", BlackElo="1600", ECO="A00")
    return f"{game.accept(chess.pgn.StringExporter())}\n\n"


def time_python_chess(path: Path) -> tuple[float, list[list[str]]]:
    start = time.process_time()
    with path.open() as file:
        games = list(iter(lambda: chess.pgn.read_game(file), None))
    seconds = time.process_time() - start
    return seconds, [[move.uci() for move in game.mainline_moves()] for game in games]


def time_fogbow(program: str, path: Path) -> tuple[float, int]:
    """The best of three runs, in seconds, and the peak memory in KB. Writing the games out is included."""
    runs = []
    for _ in range(3):
        # A child's own peak would include this interpreter's, which it starts as a copy of.
        command = ["/usr/bin/time", "-f", "%M", program, "convert", str(path), "--to", "uci"]
        start = time.perf_counter()
        result = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
        runs.append((time.perf_counter() - start, int(result.stderr)))
    return min(runs)


def main(program: str) -> None:
    dice = random.Random(1)
    text = "".join(random_pgn(dice) for _ in range(GAMES))
    with tempfile.TemporaryDirectory() as folder:
        files = {copies: Path(folder, f"{copies}.pgn") for copies in (1, COPIES, COPIES**2)}
        for copies, path in files.items():
            path.write_text(copies * text)
        os.sync()

        python_seconds, expected = time_python_chess(files[1])
        lines = subprocess.check_output([program, "convert", files[1], "--to", "uci"], text=True).splitlines()
        if [line.split()[2:] for line in lines] != expected:
            sys.exit("Fogbow and python-chess read different moves")

        print(f"python-chess: {GAMES / python_seconds:,.0f} games a second")
        for copies in (COPIES, COPIES**2):
            seconds, kilobytes = time_fogbow(program, files[copies])
            print(
                f"Fogbow, {copies * GAMES:,} games: {seconds:.2f} s and {kilobytes / 1024:.1f} MB, "
                f"{copies * python_seconds / seconds:.0f} times as fast"
            )


if __name__ == "__main__":
    main(sys.argv[1])
