#!/usr/bin/env python3
"""Writes NOTICES.md from notices-head.md and the licence files of the crates that are linked in."""

import argparse
import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from string import Template

ROOT = Path(__file__).resolve().parent.parent
NOTICES = ROOT / "NOTICES.md"
# Named, so that the file is the same wherever it is made.
TARGETS = [
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "wasm32-unknown-unknown",
]
LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
MIT_GRANT = "Permission is hereby granted"


@dataclass(frozen=True)
class Crate:
    name: str
    version: str
    licence: str
    authors: list[str]
    folder: Path


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked"]
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def linked_crates() -> list[Crate]:
    # The metadata also lists crates that only tests, macros or unused features need.
    targets = [f"--target={target}" for target in TARGETS]
    tree = cargo("tree", "--workspace", "--edges=normal,no-proc-macro", "--prefix=none", *targets)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    crates = [
        Crate(
            package["name"],
            package["version"],
            package["license"] or "see below",
            package["authors"],
            Path(package["manifest_path"]).parent,
        )
        for package in json.loads(cargo("metadata", "--format-version=1"))["packages"]
        if package["source"] and (package["name"], f"v{package['version']}") in linked
    ]
    return sorted(crates, key=lambda crate: (crate.name, crate.version))


def read(path: Path) -> str:
    lines = path.read_text(encoding="utf-8").splitlines()
    return "\n".join(line.rstrip() for line in lines).strip("\n")


def mit(holder: str) -> str:
    ours = read(ROOT / "LICENSE-MIT")
    return f"MIT License\n\nCopyright (c) {holder}\n\n{ours[ours.index(MIT_GRANT) :]}"


def licence_texts(crate: Crate) -> list[str]:
    paths = sorted(crate.folder.iterdir(), key=lambda path: path.name)
    files = [path for path in paths if path.is_file() and LICENCE_FILE.match(path.name)]
    offers_mit = "AND" not in crate.licence and "MIT" in re.split(r" OR |\s*/\s*", crate.licence)
    if offers_mit and any("MIT" in path.name.upper() for path in files):
        files = [path for path in files if re.search("MIT|NOTICE|COPYRIGHT", path.name.upper())]
    if files:
        return [read(path) for path in files]
    if offers_mit:
        # The crate was published without its licence file.
        names = [author.split(" <")[0] for author in crate.authors]
        return [mit(", ".join(names) or f"the authors of {crate.name}")]
    sys.exit(f"{crate.name} {crate.version} has no licence file; add its text to notices-head.md")


def notices() -> str:
    crates = linked_crates()
    dejavu = next(crate for crate in crates if crate.name == "dejavu")
    head = Template(read(ROOT / "scripts/notices-head.md")).substitute(
        puzzlescript=mit("2013 Stephen Lavelle"),
        dejavu=read(next(dejavu.folder.glob("assets/*/LICENSE"))),
    )
    # Texts that differ only in how they are wrapped count as one.
    groups: dict[str, tuple[str, list[Crate]]] = {}
    for crate in crates:
        for text in licence_texts(crate):
            groups.setdefault(" ".join(text.split()), (text, []))[1].append(crate)
    sections = [head]
    for text, users in groups.values():
        names = "\n".join(f"- {crate.name} {crate.version} ({crate.licence})" for crate in users)
        sections.append(f"---\n\n{names}\n\n````text\n{text}\n````")
    return "\n\n".join(sections) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if the file is out of date")
    check = parser.parse_args().check
    text = notices()
    if not check:
        NOTICES.write_text(text, encoding="utf-8", newline="\n")
    elif not NOTICES.exists() or NOTICES.read_text(encoding="utf-8") != text:
        sys.exit("NOTICES.md is out of date; run scripts/notices.py")


if __name__ == "__main__":
    main()
