"""The verbs. All take `level`, `timeout`, `max_states`, `max_memory`, `threads` and the puzzle's own options."""

from typing import Any

from ._answers import Answers
from ._levels import Levels, call


def solve(puzzle: str, levels: Levels, **options: Any) -> Answers:
    """A shortest solution of each level, a proof that there is none, or a bound if a limit comes first.

    Options: any, after, never.
    """
    return call("solve", puzzle, levels, options)


def verify(puzzle: str, levels: Levels, **options: Any) -> Answers:
    """Plays `moves`, and compares them with a shortest solution.

    Options: moves, optimal.
    """
    return call("verify", puzzle, levels, options)


def analyze(puzzle: str, levels: Levels, **options: Any) -> Answers:
    """Counts solutions and dead ends, and finds the difficulty and the mechanics that are needed.

    Options: brief, solutions, redundant, map; or roam, dot or rules.
    """
    return call("analyze", puzzle, levels, options)


def check(puzzle: str, levels: Levels, **options: Any) -> Answers:
    """Holds each level to its par and its claims. The `text` is the answers to save, as `against` takes them.

    Options: unique, no_dead_ends, seeds, against, file.
    """
    return call("check", puzzle, levels, options)


def simplify(puzzle: str, levels: Levels, **options: Any) -> Answers:
    """Takes out whatever each par does not depend on. The `text` is the whole file.

    Options: unique, no_dead_ends, needs.
    """
    return call("simplify", puzzle, levels, options)


def generate(puzzle: str, levels: Levels = "", **options: Any) -> Answers:
    """Makes levels from a sketch, or of a `size`. The `text` is the whole pack or game.

    Options: size, par, difficulty, count, seed, needs, never, unique, no_dead_ends, hardest, effort, vary, append.
    """
    return call("generate", puzzle, levels, options)


def render(puzzle: str, levels: Levels, **options: Any) -> Answers:
    """Draws the levels. The `text` is SVG.

    Options: bare, moves, analysis, steps, trap, title.
    """
    return call("render", puzzle, levels, options)


def export(puzzle: str, levels: Levels, **options: Any) -> Answers:
    """Writes golf or Sokoban levels as a PuzzleScript game, which is the `text`.

    Options: to.
    """
    return call("export", puzzle, levels, options)
