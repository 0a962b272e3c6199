#!/usr/bin/env python3
"""Time the studio's answer to an edit of a 20x20 golf course, with and without the what-if overlay,
and to the first and the thousandth moves of a game.

Usage: studio.py KLETKA [--courses N] [--seed S]

Each figure is wall-clock time from sending the request to having read the whole answer,
over solvable random courses. The overlay is a second request, and its figure is the sum of both.
A frame at 60 Hz is 16.7 ms.
"""
import argparse
import json
import random
import statistics
import subprocess
import sys
import time
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

SIDE = 20
LEVEL = "######\n#@___#\n####o#\n######\n"


def course(dice: random.Random) -> str:
    inside = SIDE - 2
    cells = dice.choices(" #.~", weights=[78, 14, 6, 2], k=inside * inside)
    ball, hole = dice.sample(range(len(cells)), 2)
    cells[ball], cells[hole] = "@", "o"
    rows = ["#" + "".join(cells[at : at + inside]) + "#" for at in range(0, len(cells), inside)]
    return "\n".join(["#" * SIDE, *rows, "#" * SIDE, ""])


def ask(studio: HTTPConnection, route: str, **fields: str) -> tuple[float, dict[str, Any]]:
    """Milliseconds taken, and the answer."""
    body = json.dumps({"puzzle": "golf", "level": 0, **fields}).encode()
    start = time.perf_counter()
    studio.request("POST", f"/api/{route}", body, {"Content-Type": "application/json"})
    answer = studio.getresponse().read()
    return 1000 * (time.perf_counter() - start), json.loads(answer)


def measure(studio: HTTPConnection, courses: int, dice: random.Random) -> None:
    plain: list[float] = []
    overlaid: list[float] = []
    while len(plain) < courses:
        text = course(dice)
        taken, answer = ask(studio, "level", text=text)
        if answer["result"]["status"] != "solved":
            continue
        plain.append(taken)
        more, answer = ask(studio, "what-if", text=text, symbol="#")
        if len(answer["pars"]) != SIDE * SIDE or "?" in answer["pars"]:
            sys.exit(f"the overlay is incomplete for\n{text}")
        overlaid.append(taken + more)
    for name, times in ("edit", plain), ("edit with what-if", overlaid):
        print(f"{name:18} median {statistics.median(times):5.1f} ms, slowest {max(times):5.1f} ms")


def measure_play(studio: HTTPConnection) -> None:
    """The game is one of the examples, in which the ball goes to and fro."""
    game = (Path(__file__).parent.parent / "examples/puzzlescript/arrows.txt").read_text()
    text = game[: game.index("LEVELS")] + "LEVELS\n\n" + LEVEL
    times = []
    for moves in range(1050):
        taken, answer = ask(studio, "play", puzzle="puzzlescript", text=text, orders=("RL" * moves)[:moves])
        if answer.get("cost") != moves:
            sys.exit(f"move {moves} was not made: {answer}")
        times.append(taken)
    for name, some in ("moves 1 to 50", times[1:51]), ("moves 1,000 on", times[1000:]):
        print(f"{name:18} median {statistics.median(some):5.2f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kletka")
    parser.add_argument("--courses", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    command = [args.kletka, "studio", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = urlsplit(server.stdout.readline().strip()).netloc
            measure(HTTPConnection(address), args.courses, random.Random(args.seed))
            measure_play(HTTPConnection(address))
        finally:
            server.terminate()
