"""Plays many games against a server's engine at once, on loopback, and reports clocks, latency and memory.

usage: python bench/serve_load.py FOGBOW [--games 20] [--minutes 8] [--memory 1024]

The people are a worker with a few hundred nodes a move, so that games last. Each takes up to a second, and starts
another game when one ends.
"""

import argparse
import http.client
import json
import random
import re
import subprocess
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]
PROMOTIONS = {"q": "queen", "r": "rook", "b": "bishop", "n": "knight"}


def wire_move(uci: str) -> Json:
    return {"from": uci[:2], "to": uci[2:4], "promotion": PROMOTIONS.get(uci[4:])}


def observation(ply: int, seen: Json) -> Json:
    cells = "".join(reversed(seen["view"].split("/")))
    return {
        "kind": "initial" if ply == 0 else "own_move" if "uci" in seen else "opp_move",
        "own_move": wire_move(seen["uci"]) if "uci" in seen else None,
        "visibility_mask": str(sum(1 << square for square, cell in enumerate(cells) if cell != "?")),
        "visible_pieces": [
            [square, {"type": cell, "color": "white" if cell.isupper() else "black"}]
            for square, cell in enumerate(cells)
            if cell.isalpha()
        ],
    }


class Adviser:
    """Chooses the people's moves."""

    def __init__(self, program: str) -> None:
        command = [program, "worker", "--engine-id", "people", "--nodes", "600", "--max-boards", "300"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.lock = threading.Lock()
        assert self.process.stdout
        self.process.stdout.readline()

    def choose(self, state: Json, views: list[Json]) -> str:
        request = {
            "protocolVersion": "1",
            "gameId": state["id"],
            "color": state["side"],
            "ply": state["ply"],
            "legalMoves": [wire_move(uci) for uci in state["moves"]],
            "observationTranscript": [observation(ply, seen) for ply, seen in enumerate(views)],
        }
        assert self.process.stdin and self.process.stdout
        with self.lock:
            print(json.dumps({"engineTurnRequest": request}), file=self.process.stdin, flush=True)
            move = json.loads(self.process.stdout.readline())["response"]["move"]
        return next(uci for uci in list[str](state["moves"]) if wire_move(uci) == {"promotion": None, **move})


@dataclass
class Tally:
    acknowledged_ms: list[float] = field(default_factory=list)
    engine_clocks_ms: list[int] = field(default_factory=list)
    games: list[Json] = field(default_factory=list)


def keep_playing(port: int, adviser: Adviser, tally: Tally, until: float) -> None:
    connection = http.client.HTTPConnection("127.0.0.1", port)
    headers: dict[str, str] = {}

    def ask(path: str, body: Json | None = None) -> Json:
        connection.request("POST" if body else "GET", f"/api/games{path}", json.dumps(body) if body else None, headers)
        answer: Json = json.load(connection.getresponse())
        if "error" in answer:
            raise RuntimeError(answer["error"])
        return answer

    while time.monotonic() < until:
        state = ask("", {"time_control": {"initial_ms": 180_000, "increment_ms": 2000}})
        headers["Authorization"] = f"Bearer {state['token']}"
        game, views = state["id"], state["views"]
        while state["status"] != "over" and time.monotonic() < until:
            if state["moves"]:
                tally.engine_clocks_ms.append(state["clock"]["black" if state["side"] == "white" else "white"])
                move = adviser.choose(state, views)
                time.sleep(random.random())
                start = time.perf_counter()
                state = ask(f"/{game}/move", {"move": move})
                tally.acknowledged_ms.append(1000 * (time.perf_counter() - start))
            else:
                state = ask(f"/{game}?after={state['version']}&from={len(views)}")
            views[state["from"] :] = state["views"]
        tally.games.append(state)


def report(tally: Tally, peak_kilobytes: int) -> None:
    times = sorted(tally.acknowledged_ms)
    over = [game for game in tally.games if game["status"] == "over"]
    print(f"{len(over)} games ended, {sum(game['ending'] == 'out of time' for game in over)} of them on time")
    print(f"The longest had {max(game['ply'] for game in tally.games)} plies")
    print(f"The engine's lowest clock: {min(tally.engine_clocks_ms) / 1000:.1f} s")
    print(
        f"{len(times)} moves acknowledged: {times[len(times) // 2]:.1f} ms at the median, "
        f"{times[len(times) * 99 // 100]:.1f} ms at the 99th percentile, {times[-1]:.1f} ms at most"
    )
    print(f"Peak memory: {peak_kilobytes // 1024} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--minutes", type=float, default=8)
    parser.add_argument("--memory", default="1024")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        flags = ["--port", "0", "--db", f"{folder}/games.db", "--threads", "2", "--memory", options.memory]
        server = subprocess.Popen([options.program, "serve", *flags], stdout=subprocess.PIPE, text=True)
        try:
            assert server.stdout
            port = int(re.findall(r":(\d+)/", server.stdout.readline())[0])
            adviser, tally, until = Adviser(options.program), Tally(), time.monotonic() + 60 * options.minutes
            with ThreadPoolExecutor(options.games) as pool:
                list(pool.map(lambda _: keep_playing(port, adviser, tally, until), range(options.games)))
            report(tally, int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[0]))
        finally:
            server.terminate()
            server.wait()


if __name__ == "__main__":
    main()
