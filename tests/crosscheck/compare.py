"""Replays Fogbow's random games in python-chess, and compares FEN, moves, SAN and endings."""

import subprocess
import sys

import chess


def ending_of(board):
    if board.is_checkmate():
        return "checkmate"
    if board.is_stalemate():
        return "no legal move"
    if board.is_insufficient_material():
        return "insufficient material"
    if board.is_fifty_moves():
        return "fifty-move rule"
    return "threefold repetition" if board.is_repetition(3) else "unfinished"


def main(program, count):
    lines = subprocess.run([program, count], capture_output=True, text=True, check=True).stdout.splitlines()
    assert len(lines) == int(count)
    board = chess.Board()
    for line in lines:
        fen, ending, moves, played = line.split(";")
        assert fen == board.fen(), (fen, board.fen())
        assert ending == ending_of(board), (fen, ending)
        assert sorted(moves.split()) == sorted(f"{m.uci()}={board.san(m)}" for m in board.legal_moves), fen
        if played:
            board.push_uci(played)
        else:
            board = chess.Board()
    print(f"{len(lines)} positions agree")


if __name__ == "__main__":
    main(*sys.argv[1:])
