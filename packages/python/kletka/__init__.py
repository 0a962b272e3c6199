"""An exact solver and design bench for turn-based grid puzzles.

Each verb takes a puzzle's name, its levels, and the command line's options as keywords. It returns
an answer for each level, with the fields of the command line's JSON.

>>> import kletka
>>> answer, = kletka.solve("golf", "#####\\n#@ o#\\n#####", timeout=1)
>>> answer.status, answer.cost, answer.moves
('solved', 1, 'R')
"""

from ._answers import Answer, Answers
from ._levels import Level, Levels
from ._native import KletkaError
from ._session import Session
from ._verbs import analyze, check, export, generate, render, simplify, solve, verify

__all__ = [
    "Answer",
    "Answers",
    "KletkaError",
    "Level",
    "Levels",
    "Session",
    "analyze",
    "check",
    "export",
    "generate",
    "render",
    "simplify",
    "solve",
    "verify",
]
