#!/usr/bin/env python3
"""Write link-order.txt: the functions that the program calls to start, and to solve golf and the cube.

Usage: link_order.py KLETKA     (a release build; needs Valgrind and nm)

build.rs has the linker put them side by side. A list that is out of date breaks nothing, and only
leaves more pages to be mapped.
"""
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import race

ROOT = Path(__file__).resolve().parent.parent


def runs() -> list[list[str]]:
    made = race.workloads("1")
    packs = [(puzzle, ROOT / "levels" / puzzle / "graded.txt") for puzzle in ("golf", "cube")]
    packs += [("golf", made / f"{name}.txt") for name in ("batch-12x12", "golf-dense", "golf-sparse")]
    packs += [("cube", made / "cube-walls-wide.txt")]
    return [[puzzle, "solve", str(pack), "-f", form] for puzzle, pack in packs for form in ("answer", "json", "human")]


def called(kletka: str, arguments: list[str]) -> set[str]:
    with tempfile.NamedTemporaryFile("r") as trace:
        valgrind = ["valgrind", "-q", "--tool=callgrind", "--demangle=no", f"--callgrind-out-file={trace.name}"]
        subprocess.run([*valgrind, kletka, *arguments], check=True, stdout=subprocess.DEVNULL)
        return set(re.findall(r"\b_(?:ZN|R)[\w.$]+", trace.read()))


def without_hash(name: str) -> str:
    return name.rpartition("17h")[0]


def main(kletka: str) -> None:
    symbols = re.findall(r"^(\w+) [tT] (\S+)$", subprocess.check_output(["nm", kletka], text=True), re.MULTILINE)
    seen = {name for arguments in runs() for name in called(kletka, arguments)}
    # Functions with the same code are merged, and may be placed under any of their names.
    addresses = {address for address, name in symbols if name in seen}
    names = {name for address, name in symbols if address in addresses}
    # Where its hash has changed, a generic function brings all of its copies, so those with many go last.
    copies = Counter(without_hash(name) for _, name in symbols)
    ordered = sorted(names, key=lambda name: (copies[without_hash(name)] > 3, name))
    (ROOT / "link-order.txt").write_text("".join(f"{name}\n" for name in ordered))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
