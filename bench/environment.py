"""Compares the batched environment with a plain loop over python-chess, on one thread. Both play at random.

usage: PYTHONPATH=build/release/python python bench/environment.py
"""

import random
import time

import chess

from fogbow.learning import BatchEnv

SECONDS = 3
BATCH_SIZE = 512


def sight(board: chess.Board, moves: list[chess.Move]) -> int:
    squares = board.occupied_co[board.turn]
    for move in moves:
        squares |= chess.BB_SQUARES[move.to_square]
    return squares


def plain_loop(with_views: bool) -> float:
    """Plies a second. With views it finds what both sides see after each ply, as the environment does."""
    board, plies, start = chess.Board(), 0, time.perf_counter()
    while time.perf_counter() - start < SECONDS:
        moves = list(board.pseudo_legal_moves)
        if with_views:
            sight(board, moves)
            board.push(chess.Move.null())
            sight(board, list(board.pseudo_legal_moves))
            board.pop()
        board.push(random.choice(moves))
        plies += 1
        if board.king(board.turn) is None or board.halfmove_clock >= 100:
            board.reset()
    return plies / (time.perf_counter() - start)


def batched() -> float:
    env, plies, start = BatchEnv(BATCH_SIZE), 0, time.perf_counter()
    while time.perf_counter() - start < SECONDS:
        env.step(env.random_actions())
        plies += BATCH_SIZE
    return plies / (time.perf_counter() - start)


def main() -> None:
    ours = batched()
    print(f"BatchEnv({BATCH_SIZE}), with planes and masks: {ours:,.0f} plies a second")
    for with_views in (True, False):
        theirs = plain_loop(with_views)
        print(f"python-chess, with{'' if with_views else 'out'} views: {theirs:,.0f}; ratio {ours / theirs:.0f}")


if __name__ == "__main__":
    main()
