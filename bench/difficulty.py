#!/usr/bin/env python3
"""Rank Sokoban levels by each of `analyze`'s figures, and compare that with how often people failed them.

FILE has a level on each line, as JSON with `rows`, `played` and `solved`.
"""

import argparse
import json
import math
import statistics
import subprocess
from pathlib import Path


def ranks(values: list[float]) -> list[float]:
    """Equal values share the mean of their places."""
    return [sum((other < value) + (other <= value) for other in values) / 2 for value in values]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kletka")
    parser.add_argument("file", type=Path)
    args = parser.parse_args()
    cases = [json.loads(line) for line in args.file.read_text(encoding="utf-8").splitlines()]
    pack = "\n\n".join("\n".join(case["rows"]) for case in cases)
    command = [args.kletka, "sokoban", "analyze", "--max-states", "15000000", "-f", "json"]
    output = subprocess.run(command, input=pack, capture_output=True, text=True, check=False).stdout
    answers = [json.loads(line) for line in output.splitlines()]
    for answer in answers:
        answer["-log luck"] = -math.log(answer["luck"]) if answer.get("luck") else None
    for figure in ["cost", "events", "-log luck", "difficulty"]:
        known = [(it, case) for it, case in zip(answers, cases, strict=True) if it.get(figure) is not None]
        ours = ranks([answer[figure] for answer, _ in known])
        theirs = ranks([1 - case["solved"] / case["played"] for _, case in known])
        print(f"{figure:12} {statistics.correlation(ours, theirs):.3f} on {len(known)} of {len(cases)} levels")


if __name__ == "__main__":
    main()
