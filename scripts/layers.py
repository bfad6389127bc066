"""Checks that each folder of src/fogbow uses only those above it in docs/architecture.md, and that none of those that
choose moves can reach the referee, who holds the true board."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

INCLUDE = re.compile(r'^#include [<"]((?:fogbow|cli)/.+)[>"]', re.MULTILINE)
BLIND_LAYERS = {"belief", "eval", "cfr", "search", "player", "protocol"}
REFEREE = "fogbow/fog/referee.hpp"


def faults(root: Path) -> Iterator[str]:
    layers = re.findall(r"^\| `(\w+)/` \|", (root / "docs/architecture.md").read_text(), re.MULTILINE)
    sources = sorted((root / "src/fogbow").rglob("*.?pp"))
    includes = {str(path.relative_to(root / "src")): INCLUDE.findall(path.read_text()) for path in sources}

    def reaches_referee(name: str, seen: set[str]) -> bool:
        seen.add(name)
        return name == REFEREE or any(reaches_referee(x, seen) for x in includes.get(name, []) if x not in seen)

    for name, headers in includes.items():
        layer = name.split("/")[1]
        if layer not in layers:
            yield f"src/{name}: docs/architecture.md does not list {layer}/"
            continue
        allowed = tuple(f"fogbow/{above}/" for above in layers[: layers.index(layer) + 1])
        yield from (f"src/{name}: {layer}/ may not use {x}" for x in headers if not x.startswith(allowed))
        if layer in BLIND_LAYERS and reaches_referee(name, set()):
            yield f"src/{name}: {layer}/ may not reach {REFEREE}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or 0)
