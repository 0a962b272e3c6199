"""Levels in the forms that a program has them in, and their way to the service."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeAlias

from ._answers import Answers
from ._native import KletkaError, answer_call


class Array(Protocol):
    """A NumPy array, or anything else that turns into lists."""

    def tolist(self) -> Any: ...


class Level:
    """A level, or a pack, that shows as a picture in a notebook. It is given as a verb takes it."""

    def __init__(self, puzzle: str, levels: "Levels", **options: Any) -> None:
        self.puzzle = puzzle
        self.text, self.options = prepared(levels, options)

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str | None:
        return call("render", self.puzzle, self, {"timeout": 1}).text


Levels: TypeAlias = str | bytes | os.PathLike[str] | Level | Array | Sequence[Any]
"""Text, a `Path`, a list of rows or an array; or a list of such levels, or an array of three dimensions.

A `legend` that is a mapping gives the symbol for each value of an array, as in `{0: " ", 1: "#"}`.
"""


def prepared(levels: Levels, options: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """The text of the levels, and the options that are left for the service."""
    if isinstance(levels, Level):
        return levels.text, {**levels.options, **options}
    legend = options.get("legend")
    if isinstance(legend, Mapping) and all(isinstance(it, str) and len(it) == 1 for it in legend.values()):
        names_kinds = any(isinstance(key, str) and len(key) > 1 for key in legend)
        if not names_kinds or not isinstance(levels, str | bytes | os.PathLike) and has_named_cells(levels, legend):
            return text_of(levels, legend), {**options, "legend": None}
    return text_of(levels, None), options


def listed(thing: Any) -> Any:
    return thing.tolist() if hasattr(thing, "tolist") else thing


def has_named_cells(levels: Any, legend: Mapping[Any, str]) -> bool:
    """Whether the first cell is a word such as "wall" that the legend has."""
    depth = 0
    while isinstance(levels := listed(levels), list | tuple) and levels:
        levels, depth = levels[0], depth + 1
    return depth >= 2 and isinstance(levels, str) and levels in legend


def is_row(thing: Any, legend: Mapping[Any, str] | None) -> bool:
    if isinstance(thing, str):
        return "\n" not in thing.rstrip("\r\n")
    if not isinstance(thing, Sequence) or isinstance(thing, bytes) or len(thing) == 0:
        return False
    words = legend or {}
    return all(isinstance(it, int | float) or isinstance(it, str) and (len(it) == 1 or it in words) for it in thing)


def text_of(levels: Any, legend: Mapping[Any, str] | None) -> str:
    if isinstance(levels, os.PathLike):
        with open(levels, "rb") as file:
            levels = file.read()
    if isinstance(levels, bytes):
        try:
            levels = levels.decode("utf-16" if levels[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        except UnicodeError as error:
            raise KletkaError(f"the levels are not UTF-8 or UTF-16 text: {error}") from None
    if isinstance(levels, Level) and any(value is not None for value in levels.options.values()):
        raise KletkaError("a Level in a list cannot have options of its own; give them to the verb")
    if isinstance(levels, str | Level):
        if legend:
            raise KletkaError('a legend from values to symbols is for rows and arrays; text takes one like "wall=1"')
        return str(levels)
    levels = listed(levels)
    if not isinstance(levels, Sequence):
        raise KletkaError(f"levels are text, rows or an array, not {type(levels).__name__}")
    if len(levels) > 0 and is_row(listed(levels[0]), legend):
        return grid_of([listed(row) for row in levels], legend)
    texts = [it if isinstance(it, str) and not legend else text_of(it, legend) for it in levels]
    if not all(map(str.strip, texts)):
        raise KletkaError(f"item {[it.strip() for it in texts].index('')} of the list is empty")
    return "\n\n".join(texts)


def least_levels(levels: Any, legend: Any) -> int:
    """The items of a list of levels, and otherwise 0."""
    if not isinstance(levels, list | tuple):
        return len(levels) if getattr(levels, "ndim", 0) == 3 else 0
    return 0 if not levels or is_row(listed(levels[0]), legend if isinstance(legend, Mapping) else None) else len(levels)


def grid_of(rows: list[Any], legend: Mapping[Any, str] | None) -> str:
    if not all(is_row(row, legend) or row == "" for row in rows):
        raise KletkaError("a list must hold either the rows of one level or whole levels")
    rows = [row.rstrip("\r\n") if isinstance(row, str) else [listed(cell) for cell in row] for row in rows]
    if legend:
        unknown = {cell for row in rows for cell in row} - legend.keys()
        if unknown:
            raise KletkaError(f"the legend has no symbol for {', '.join(sorted(map(repr, unknown)))}")
        return "\n".join("".join(legend[cell] for cell in row) for row in rows)
    if all(isinstance(cell, str) for row in rows for cell in row):
        return "\n".join(map("".join, rows))
    return json.dumps(rows)


def encoded(options: dict[str, Any]) -> str:
    def plain(value: Any) -> Any:
        if isinstance(value, range) and value.step == 1:
            return [value.start, value.stop - 1]
        if not hasattr(value, "tolist"):
            raise TypeError(f"{type(value).__name__} is no value for one")
        return value.tolist()

    try:
        return json.dumps(options, default=plain, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise KletkaError(f"an option is wrong: {error}") from None


def arguments(puzzle: str, levels: Levels, options: dict[str, Any]) -> tuple[str, str, str]:
    """The puzzle, the text and the options, as the native half takes them."""
    if not isinstance(puzzle, str):
        raise KletkaError('the first argument is the name of a puzzle, such as "golf"')
    text, options = prepared(levels, options)
    if not text.isascii():
        try:
            text.encode()
        except UnicodeError as error:
            raise KletkaError(f"the levels are not text: {error}") from None
    return puzzle, text, encoded(options)


def call(verb: str, puzzle: str, levels: Levels, options: dict[str, Any]) -> Answers:
    lines, text, warnings = answer_call(verb, *arguments(puzzle, levels, options))
    found, given = lines.count("\n"), least_levels(levels, options.get("legend"))
    if found < given and verb != "generate" and options.get("level") is None:
        raise KletkaError(f"the list has {given} items, but only {found} of them hold a level that could be reached")
    return Answers(lines, text, warnings)
