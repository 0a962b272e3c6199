#!/usr/bin/env python3
"""Count the PuzzleScript levels that kletka solves in one CPU-second each.

Usage: puzzlescript.py KLETKA FOLDER [--any]

Every level of every game in the folder gets a process of its own, on one thread. Games that
kletka declines are passed over. A level counts only if its whole process took at most a second.
"""

import argparse
import json
import os
import subprocess
from collections import Counter
from pathlib import Path

SECONDS = 1.0


def run(command: list[str]) -> tuple[float, list[dict[str, object]]]:
    """CPU seconds, and the JSON objects."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as child:
        objects = [json.loads(line) for line in child.stdout or []]
        usage = os.wait4(child.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime, objects


def tally(kletka: str, folder: Path, flags: list[str]) -> Counter[object]:
    counts: Counter[object] = Counter()
    for game in sorted(folder.glob("*.txt")):
        solve = [kletka, "puzzlescript", "solve", str(game), "--format", "json", "--threads", "1"]
        for level in run([*solve, "--timeout", "0"])[1]:
            if level["status"] in ("unsupported", "invalid"):
                continue
            cpu, [answer] = run([*solve, *flags, "--level", str(level["level"]), "--timeout", str(SECONDS)])
            status = answer["status"] if cpu <= SECONDS else "stopped"
            counts[status] += 1
            print(game.stem, level["level"], status, answer.get("cost"), f"{cpu:.2f}", flush=True)
    return counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kletka")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--any", action="store_true")
    args = parser.parse_args()
    found = tally(args.kletka, args.folder, ["--any"] * args.any)
    print(f"{found.total()} levels:", ", ".join(f"{count} {status}" for status, count in found.most_common()))
