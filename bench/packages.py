#!/usr/bin/env python3
"""Time the Python and npm packages beside the program, and weigh the static site.

Usage: packages.py KLETKA CORPUS

Run it with a Python that has the wheel installed, after `scripts/dist web`. Each figure is the best
of three wall-clock times, on one thread unless it says otherwise.
"""
import gzip
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path

import kletka

ROOT = Path(__file__).resolve().parent.parent
NODE = """
import { readFileSync } from "node:fs";
const [module, puzzle, file] = process.argv.slice(1);
const { solve } = await import(module);
await solve(puzzle, readFileSync(file, "utf8"), { maxStates: 300000 });
"""


def best(work: Callable[[], object]) -> float:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return min(once() for _ in range(3))


def program(*arguments: str | Path) -> float:
    return best(partial(subprocess.run, arguments, capture_output=True))


def course(dice: random.Random) -> str:
    cells = dice.choices(" #.~", weights=[77, 15, 5, 3], k=100)
    ball, hole = dice.sample(range(100), 2)
    cells[ball], cells[hole] = "@", "o"
    return "\n".join(["#" * 12, *("#" + "".join(cells[at : at + 10]) + "#" for at in range(0, 100, 10)), "#" * 12])


def plain_search(level: str) -> int | None:
    """Breadth-first over the player's steps, with no pruning."""
    cells = {(x, y): symbol for y, row in enumerate(level.split("\n")) for x, symbol in enumerate(row)}
    walls, boxes, goals, players = (frozenset(at for at in cells if cells[at] in it) for it in ("#", "$*", ".*+", "@+"))
    start = (next(iter(players)), boxes)
    seen, queue = {start}, deque([(start, 0)])
    while queue:
        ((x, y), boxes), moves = queue.popleft()
        if boxes == goals:
            return moves
        for dx, dy in (0, 1), (0, -1), (1, 0), (-1, 0):
            to, beyond = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)
            if to in walls or to in boxes and (beyond in walls or beyond in boxes):
                continue
            state = (to, boxes - {to} | {beyond} if to in boxes else boxes)
            if state not in seen:
                seen.add(state)
                queue.append((state, moves + 1))
    return None


def small_courses(binary: str, scratch: Path) -> None:
    dice = random.Random(1)
    courses = [course(dice) for _ in range(10_000)]
    (scratch / "courses.txt").write_text("\n\n".join(courses))
    native = program(binary, "golf", "solve", scratch / "courses.txt", "--format=json")
    call = best(lambda: kletka.solve("golf", courses))
    read = best(lambda: [answer.cost for answer in kletka.solve("golf", courses)])
    print(f"10,000 courses on all cores: {call / native:.2f} of the program's time; {read / native:.2f} with each cost read")


def boxoban(corpus: Path) -> None:
    blocks = (corpus / "sokoban" / "boxoban.txt").read_text().split("\n\n")[:20]
    levels = ["\n".join(row for row in block.split("\n") if row.startswith("#")) for block in blocks]
    start = time.perf_counter()
    expected = [plain_search(level) for level in levels]
    plain = time.perf_counter() - start
    if expected != [answer.cost for answer in kletka.solve("sokoban", levels)]:
        sys.exit("the answers to Boxoban differ")
    print(f"Boxoban: {plain / best(lambda: kletka.solve('sokoban', levels, threads=1)):.0f} times as fast as plain Python")


def webassembly(binary: str, corpus: Path) -> None:
    games = corpus / "puzzlescript" / "games"
    for puzzle, file in [
        ("sokoban", corpus / "sokoban" / "microban.txt"),
        *(("puzzlescript", games / f"{name}.txt") for name in ("microban", "kettle", "heroes_of_sokoban", "limerick")),
    ]:
        native = program(binary, puzzle, "solve", file, "--threads=1", "--max-states=300000", "--format=json")
        node = program("node", "--input-type=module", "--eval", NODE, ROOT / "target/npm/index.js", puzzle, file)
        print(f"WebAssembly, {puzzle} {file.stem}: {native / node:.2f} of the program's speed, over {node:.1f} s")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        small_courses(sys.argv[1], Path(folder))
    boxoban(Path(sys.argv[2]))
    webassembly(sys.argv[1], Path(sys.argv[2]))
    kept = json.loads((ROOT / "dist/site/offline.js").read_text().split("=")[1].split(";")[0])
    print(f"The whole site: {sum(len(gzip.compress((ROOT / 'dist/site' / it).read_bytes())) for it in kept) / 1e6:.2f} MB by gzip")
