"""Runs clang-tidy on every unit of a build, skipping those that have not changed since they passed."""

import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TIDY = "clang-tidy-19"
INCLUDE = re.compile(r'^#include [<"](.+)[>"]', re.MULTILINE)


def with_includes(path: Path, found: set[Path]) -> set[Path]:
    """The file and every header of the project that it reaches."""
    found.add(path)
    for name in INCLUDE.findall(path.read_text()):
        for header in (ROOT / folder / name for folder in ("src", "tests", "python")):
            if header.is_file() and header not in found:
                with_includes(header, found)
    return found


def fingerprint(source: Path, version: bytes) -> str:
    inputs = [ROOT / ".clang-tidy", ROOT / "tests/.clang-tidy", *sorted(with_includes(source, set()))]
    return hashlib.sha256(version + b"".join(path.read_bytes() for path in inputs)).hexdigest()


def main(build: Path, cache: Path) -> int:
    cache.mkdir(parents=True, exist_ok=True)
    version = subprocess.run([TIDY, "--version"], capture_output=True, check=True).stdout
    listed = {Path(entry["file"]).resolve() for entry in json.loads((build / "compile_commands.json").read_text())}
    own = [path for path in listed if path.is_relative_to(ROOT) and not path.name.startswith("embedded_")]
    sources = sorted(own, key=lambda path: -len(with_includes(path, set())))  # the slowest first

    def passes(source: Path) -> bool:
        stamp = cache / fingerprint(source, version)
        if not stamp.exists():
            # The build answers for compiler warnings; clang would add some about libstdc++'s own code.
            command = [TIDY, "-p", str(build), "--quiet", "--extra-arg=-w", str(source)]
            # A folder's unit lies in the build, where clang-tidy would not find the tests' own settings.
            if "tests" in source.relative_to(ROOT).parts:
                command.append(f"--config-file={ROOT / 'tests/.clang-tidy'}")
            result = subprocess.run(command, capture_output=True, text=True, check=False)
            if result.returncode != 0:
                print(result.stdout or result.stderr, flush=True)
                return False
            stamp.touch()
        return True

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failed = list(pool.map(passes, sources)).count(False)
    print(f"clang-tidy has findings in {failed} of {len(sources)} units")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
