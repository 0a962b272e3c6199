"""What a verb returns."""

import json
from collections.abc import Iterator, Mapping
from typing import Any


class Answer(Mapping[str, Any]):
    """One level's fields, as attributes and as a mapping. Those declared here are None where absent."""

    __slots__ = ("_source",)

    status: str
    level: int | None
    title: str | None
    cost: int | None
    moves: str | None
    at_least: int | None
    stopped_by: str | None
    error: str | None
    seed: str | None
    difficulty: float | None

    def __init__(self, line: str) -> None:
        self._source: str | dict[str, Any] = line

    def _fields(self) -> dict[str, Any]:
        # Decoding a small level's answer takes longer than finding it, so that waits for a reader.
        fields: dict[str, Any] = json.loads(self._source) if isinstance(self._source, str) else self._source
        self._source = fields
        return fields

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_") and (name in self._fields() or name in Answer.__annotations__):
            return self._fields().get(name)
        raise AttributeError(f"this answer has no field {name!r}")

    def __getitem__(self, name: str) -> Any:
        return self._fields()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields())

    def __len__(self) -> int:
        return len(self._fields())

    def __repr__(self) -> str:
        return f"Answer({', '.join(f'{name}={value!r}' for name, value in self.items())})"


class Answers(list[Answer]):
    """An answer for each level. Those of `render` show as their picture in a notebook."""

    text: str | None
    """The file that the verb makes: a pack, a game, saved answers or SVG."""

    warnings: list[str]
    """What is doubtful in the input."""

    def __init__(self, lines: str, text: str | None, warnings: list[str]) -> None:
        super().__init__(map(Answer, lines.split("\n")[:-1]))
        self.text = text
        self.warnings = warnings

    def _repr_svg_(self) -> str | None:
        return self.text if self.text and self.text.startswith(("<svg", "<?xml")) else None
