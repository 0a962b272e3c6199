#!/usr/bin/env python3
"""Measure Sokoban on one thread: the levels answered in a second each, and a race on Boxoban.

FOLDER has microban.txt, sasquatch.txt and boxoban.txt. The baseline is peer/src/bin/pushes.rs.
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path

import race

# The level that two threads are timed on.
HARD = ("microban.txt", "139")


def answered(kletka: str, file: Path, flags: list[str]) -> str:
    command = [kletka, "sokoban", "solve", str(file), "--threads", "1", "--timeout", "1", "-f", "json", *flags]
    output = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    answers = [json.loads(line) for line in output.splitlines()]
    return f"{sum('cost' in answer for answer in answers)} of {len(answers)}"


def race_on(kletka: str, file: Path) -> str:
    target = race.CACHE / "peer"
    build = ["cargo", "build", "-q", "--release", "--bin", "pushes", "--target-dir", str(target)]
    subprocess.run(build, cwd=race.HERE / "peer", check=True)
    theirs, expected = race.timed([target / "release/pushes", file])
    ours, found = race.timed([kletka, "sokoban", "solve", file, "--threads", "1", "-f", "answer"])
    if found != expected:
        sys.exit("the entrants disagree")
    return f"{ours:.1f} s against {theirs:.1f} s, {theirs / ours:.1f}x"


def wall_time(kletka: str, folder: Path, threads: int) -> float:
    began = time.perf_counter()
    race.timed([kletka, "sokoban", "solve", folder / HARD[0], "--level", HARD[1], "--threads", str(threads)])
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kletka")
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    for name, flags in [
        ("microban", ["--metric", "moves"]),
        ("microban", ["--metric", "pushes"]),
        ("microban", ["--any"]),
        ("sasquatch", ["--any"]),
    ]:
        print(name, *flags, answered(args.kletka, args.folder / f"{name}.txt", flags), flush=True)
    print("boxoban", race_on(args.kletka, args.folder / "boxoban.txt"), flush=True)
    one, two = (min(wall_time(args.kletka, args.folder, threads) for _ in range(3)) for threads in (1, 2))
    print(f"two threads {one / two:.2f}x")


if __name__ == "__main__":
    main()
