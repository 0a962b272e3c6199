#!/usr/bin/env python3
"""Race the kletka library against its baselines, side by side in one run.

Usage: library.py [robots spiral ...] [--runs N] [--seed S]

Figures are medians of whole-process CPU time, as in race.py, unless a race says otherwise. The entrants are in library/.
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import race
from options import parse


def build() -> Path:
    target = race.CACHE / "library"
    command = ["cargo", "build", "-q", "--release", "--target-dir", str(target)]
    subprocess.run(command, cwd=race.HERE / "library", check=True)
    return target / "release/library-race"


def wall_medians(entrants: dict[str, list[str]], runs: int) -> dict[str, float]:
    """Runs the entrants in turn, and insists that they print the same."""
    seconds: dict[str, list[float]] = {name: [] for name in entrants}
    outputs = set()
    for _ in range(runs):
        for name, command in entrants.items():
            began = time.perf_counter()
            outputs.add(race.timed(command)[1])
            seconds[name].append(time.perf_counter() - began)
    if len(outputs) != 1 or outputs == {""}:
        sys.exit(f"the entrants disagree: {outputs}")
    return {name: statistics.median(times) for name, times in seconds.items()}


def robots(binary: str, runs: int, seed: str) -> None:
    """By wall time."""
    goal, states = race.timed([binary, "robots", "survey", seed])[1].split()
    entrants = {
        "pathfinding": [binary, "robots", "pathfinding", seed, goal],
        "one thread": [binary, "robots", "kletka", seed, goal, "1"],
        "two threads": [binary, "robots", "kletka", seed, goal, "2"],
    }
    times = wall_medians(entrants, runs)
    for name, command in entrants.items():
        peak = race.peak_memory(command)
        each = f"{int(peak) * 2**20 / int(states):.1f}" if peak != "?" else "?"
        ratio = times["pathfinding"] / times[name]
        print(f"robots {name:12} {1000 * times[name]:5.0f} ms {ratio:5.1f}x  {each} bytes each of {int(states):,} states")


def spiral(binary: str, runs: int, seed: str) -> None:
    """Timed inside the process, since making the matrix takes longer than reading it."""
    output = subprocess.check_output([binary, "spiral", seed, str(runs)], text=True)
    columns = zip(*(line.split() for line in output.splitlines()), strict=True)
    walker, kletka, copy = (statistics.median(map(float, column)) for column in columns)
    for name, seconds in ("walker", walker), ("kletka", kletka), ("plain copy", copy):
        print(f"spiral {name:12} {1000 * seconds:5.1f} ms")
    print(f"spiral: {walker / kletka:.1f}x the walker, {kletka / copy:.2f} times as long as a copy")


def analysis(binary: str, runs: int, seed: str) -> None:
    pack = race.workloads(seed) / "batch-12x12.txt"
    output = subprocess.check_output([binary, "analysis", str(pack), str(runs)], text=True)
    columns = zip(*(line.split() for line in output.splitlines()), strict=True)
    flat, kletka = (1000 * statistics.median(map(float, column)) for column in columns)
    print(f"analysis of 100,000 courses: flat arrays {flat:.0f} ms, kletka {kletka:.0f} ms, {flat / kletka:.1f}x")


def calculator(binary: str, runs: int, _seed: str) -> None:
    rates = subprocess.check_output([binary, "calculator", str(runs)], text=True).split()
    print(f"calculator: {statistics.median(map(float, rates)) / 1e6:.0f} million instructions a second")


def odds(binary: str, runs: int, _seed: str) -> None:
    for rules in "classic", "russian":
        output = subprocess.check_output([binary, "odds", rules, str(runs)], text=True)
        columns = zip(*(line.split() for line in output.splitlines()), strict=True)
        plain, kletka = (1000 * statistics.median(map(float, column)) for column in columns)
        print(f"odds {rules}: plain count {plain:.0f} ms, all odds {kletka:.1f} ms, {plain / kletka:.1f}x")


def generate(binary: str, runs: int, seed: str) -> None:
    """Comes down from par 20 to the first at which rejection finds enough courses for a rate."""
    for par in map(str, range(20, 0, -2)):
        cpu, found = race.timed([binary, "courses", "rejection", seed, par, str(2 * runs)])
        our_cpu, ours = race.timed([binary, "courses", "kletka", seed, par, "1000"])
        rate, our_rate = int(found) / cpu, int(ours) / our_cpu
        print(f"generate par {par}: rejection {rate:.1f} a second ({int(found)}), kletka {our_rate:.0f}")
        if int(found) >= 5:
            print(f"generate: {our_rate / rate:.0f}x at par {par}")
            return


RACES: dict[str, Callable[[str, int, str], None]] = {
    "robots": robots,
    "spiral": spiral,
    "analysis": analysis,
    "calculator": calculator,
    "odds": odds,
    "generate": generate,
}

if __name__ == "__main__":
    args = parse(__doc__, "races", list(RACES))
    for chosen in args.races:
        RACES[chosen](str(build()), args.runs, args.seed)
