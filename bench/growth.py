#!/usr/bin/env python3
"""How kletka's time and memory grow at ten times the cells, or ten times the levels.

Usage: growth.py KLETKA [--runs N] [--seed S]

The levels are made as in workloads.py, and solved with their moves.
"""

import random
import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path

import race
import workloads
from options import parse
from workloads import ICE, SAND, border, corners, noise, text

Maker = Callable[[random.Random, int], bytes]


def course(cells: Callable[[random.Random, int], bytearray]) -> Maker:
    return lambda rng, n: text(border(corners(cells(rng, n), n, SAND, 32), n), n, n + 1, (n - 3) * (n + 1))


def cube(faces: bytes) -> Maker:
    def make(rng: random.Random, n: int) -> bytes:
        return b"faces: " + faces + b"\n" + text(corners(noise(rng, n * n, SAND, wall=51), n, SAND), n, 0, n * n - 1)

    return make


def pack(rng: random.Random, count: int) -> bytes:
    cells = (noise(rng, 144, ICE, wall=38, water=10, sand=13) for _ in range(count))
    return b"\n".join(text(border(grid, 12), 12, 13, 130) for grid in cells)


# A name, a puzzle, a maker, and two sizes that are a factor of ten apart in cells.
CASES: list[tuple[str, str, Maker, int, int]] = [
    ("golf-sparse", "golf", course(lambda rng, n: workloads.rocks(rng, n, 256)), 4096, 12952),
    ("golf-dense", "golf", course(lambda rng, n: noise(rng, n * n, ICE, wall=51)), 4096, 12952),
    ("cube-walls-die", "cube", cube(b"1 6 2 3 5 4"), 1024, 3238),
    ("cube-walls-wide", "cube", cube(b"1 1000 37 512 250 801"), 1024, 3238),
    ("batch-12x12", "golf", pack, 100_000, 1_000_000),
]


def measure(kletka: str, puzzle: str, level: bytes, runs: int) -> tuple[float, str]:
    """Median CPU seconds, and peak MiB."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "level.txt"
        file.write_bytes(level)
        command = [kletka, puzzle, "solve", str(file), "--format", "json"]
        return statistics.median(race.timed(command)[0] for _ in range(runs)), race.peak_memory(command)


if __name__ == "__main__":
    args = parse(__doc__, "kletka")
    for name, puzzle, make, *sizes in CASES:
        (small, small_peak), (large, large_peak) = (
            measure(args.kletka, puzzle, make(random.Random(args.seed), size), args.runs) for size in sizes
        )
        print(f"{name:16} time {large / small:4.1f}x, MiB {small_peak} -> {large_peak}", flush=True)
