"""A level in play."""

import json
from typing import Any

from ._levels import Levels, arguments
from ._native import Game


class Session:
    """The first of the levels, or the one that `level` names. Limits are for each search."""

    def __init__(self, puzzle: str, levels: Levels, **options: Any) -> None:
        self._game = Game(*arguments(puzzle, levels, options))

    def step(self, move: str) -> bool:
        """Makes a move, such as "U". False if it is illegal here, and then nothing changes."""
        return self._game.step(str(move))

    def undo(self) -> bool:
        """Takes a move back. False if there is none."""
        return self._game.undo()

    def winnable(self) -> bool | None:
        """Whether it can still be won, or None if a limit comes first."""
        return self._game.winnable()

    def hint(self) -> str | None:
        """The first move of a cheapest win from here, or None if none is found."""
        self._game.winnable()
        return self._game.hint()

    def _state(self, name: str) -> Any:
        return json.loads(self._game.state())[name]

    @property
    def moves(self) -> str:
        """Those that have been made and not undone."""
        return str(self._state("moves"))

    @property
    def cost(self) -> int:
        """What those moves cost."""
        return int(self._state("cost"))

    @property
    def won(self) -> bool:
        """Whether they win."""
        return bool(self._state("won"))

    @property
    def messages(self) -> list[str]:
        """What the game says to the player here."""
        return list(self._state("messages"))

    @property
    def warnings(self) -> list[str]:
        """What is doubtful in the text."""
        return list(self._state("warnings"))
