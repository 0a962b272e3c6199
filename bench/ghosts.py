#!/usr/bin/env python3
"""Race kletka on 4096x4096 mazes with 1,000 ghosts, against a flat-array search from the target.

Usage: ghosts.py KLETKA [--runs N] [--seed S]

Both say whether the runner escapes, and if not, why. kletka also gives the evidence.
Figures are medians of whole-process CPU time, as in race.py.
"""

import json
import random
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

import library
import race
import workloads
from options import parse
from workloads import ICE, WALL, border, corners, noise, text

SIDE, GHOSTS = 4096, 1000


def with_ghosts(grid: bytearray, rng: random.Random, rows: range, runner: int) -> bytes:
    """The target is at the top left, and the ghosts are scattered over `rows`."""
    grid, placed = bytearray(grid), 0
    while placed < GHOSTS:
        cell = rng.choice(rows) * SIDE + rng.randrange(SIDE)
        if grid[cell] == ICE and cell not in (runner, SIDE + 1):
            grid[cell], placed = ord("G"), placed + 1
    return text(grid, SIDE, runner, SIDE + 1)


def mazes(seed: str) -> Iterator[tuple[str, bytes]]:
    rng = random.Random(seed)
    grids = {
        "corridors": workloads.maze(rng, SIDE).replace(b".", b" "),
        "rubble": border(corners(noise(rng, SIDE * SIDE, ICE, wall=51), SIDE, ICE), SIDE),
    }
    for name, grid in grids.items():
        yield f"{name}-ghosts-all-over", with_ghosts(grid, rng, range(SIDE), (SIDE - 3) * (SIDE + 1))
        middle = (SIDE // 2 - 1) * (SIDE + 1)
        runner = next(cell for cell in range(middle, len(grid)) if grid[cell] != WALL)
        yield f"{name}-ghosts-far-off", with_ghosts(grid, rng, range(SIDE - 64, SIDE), runner)


def ratio(kletka: str, peer: str, file: Path, runs: int) -> float:
    theirs, ours = [], []
    for _ in range(runs):
        theirs.append(race.timed([peer, "ghosts", file]))
        ours.append(race.timed([kletka, "ghosts", "solve", file, "--format", "json"]))
    verdict = json.loads(ours[0][1]).get("reason", "true")
    if verdict != theirs[0][1].strip():
        sys.exit(f"{file.name}: the entrants disagree")
    array, tuned = (statistics.median(cpu for cpu, _ in results) for results in (theirs, ours))
    print(f"{file.stem:28} {verdict:8} array {1000 * array:4.0f} ms  kletka {1000 * tuned:4.0f} ms", flush=True)
    return array / tuned


if __name__ == "__main__":
    args = parse(__doc__, "kletka")
    baseline, ratios = str(library.build()), []
    for maze_name, maze in mazes(args.seed):
        path = race.CACHE / f"{maze_name}.txt"
        path.write_bytes(maze)
        ratios.append(ratio(args.kletka, baseline, path, args.runs))
    print(f"ghosts: {statistics.geometric_mean(ratios):.1f}x")
