"""Answers: the command's JSON objects, with their fields as attributes."""

import json
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from ._game import Verdict

MovesNamed: TypeAlias = Callable[[list[str]], list[Any]]
"""Gives the game's own moves for a line from the root."""


class Record:
    """A field that the question did not ask for is `None`."""

    def __init__(self, /, **fields: Any) -> None:
        vars(self).update(fields)

    @classmethod
    def _read(cls, text: str, moves_named: MovesNamed = list) -> Self:
        return cls._of(json.loads(text), moves_named)

    @classmethod
    def _of(cls, fields: dict[str, Any], moves_named: MovesNamed) -> Self:
        def read(name: str, value: Any) -> Any:
            if name in ("solution", "variation") and value is not None:
                return moves_named(value)
            if isinstance(value, list):
                return [read(name, item) for item in value]
            if isinstance(value, dict):
                return _PARTS.get(name, Record)._of(value, moves_named)
            return moves_named([value])[0] if name == "move" and value is not None else value

        return cls(**{name: read(name, value) for name, value in fields.items()})

    def to_dict(self) -> dict[str, Any]:
        """The fields that the command prints, as dicts and lists."""

        def plain(value: Any) -> Any:
            if isinstance(value, list):
                return [plain(item) for item in value]
            return value.to_dict() if isinstance(value, Record) else value

        return {name: plain(value) for name, value in vars(self).items()}

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        fields = (f"{name}={value!r}" for name, value in vars(self).items() if value is not None)
        return f"{type(self).__name__}({', '.join(fields)})"


class MarginBounds(Record):
    """What is proved of a margin."""

    lower: int | None
    upper: int | None


class ProofSize(Record):
    """The size of a proof file."""

    positions: int
    steps: int
    knowledge_steps: int
    table_steps: int
    bytes: int


class AuditCounts(Record):
    """What came of searching again, by the rules alone, positions that the game's bounds settle."""

    sampled: int
    confirmed: int
    unfinished: int
    nodes: int


class _Assessment(Record):
    move: Any
    """Text for a bundled game; otherwise the game's own object."""
    verdict: Verdict | Literal["unknown"] | None = None
    proved: bool | None = None
    plies: int | None = None
    win_within: bool | None = None
    margin: int | None = None
    margin_bounds: MarginBounds | None = None
    nimber: int | None = None
    depth: int | None = None
    score: int | None = None
    playouts: int | None = None
    reward: float | None = None
    """The mover's mean reward, in a game with dice, hidden cards or more players."""
    variation: list[Any] | None = None


class MoveAnalysis(_Assessment):
    """What is known of a move, for the player who makes it."""


class Analysis(_Assessment):
    """What is known of a position, for the player to move."""

    position: str
    verdict: Verdict | Literal["unknown"]
    proved: bool
    nodes: int
    table_hits: int
    evictions: int
    memory_bytes: int
    seconds: float
    stopped: Literal["nodes", "time", "plies", "memory"] | None
    search: Literal["engine", "monte-carlo", "book", "solver"] | None = None
    certificate: Any = None
    solution: list[Any] | None = None
    moves: list[MoveAnalysis] | None = None
    leaves: int | None = None
    proof: ProofSize | None = None


class Verified(Record):
    """The claim of a proof that has passed."""

    game: str
    position: str
    verdict: Verdict
    margin: int | None
    nimber: int | None = None
    proof: ProofSize
    audit: AuditCounts
    trusted: list[Literal["bounds", "tables", "splitting"]]
    """What the claim still rests on beside the rules."""


class Coverage(NamedTuple):
    """How much of a game `check` saw."""

    positions: int
    solved: int
    """The positions that are not over, and whose exact value brute force found."""
    is_exhaustive: bool


_PARTS: dict[str, type[Record]] = {
    "audit": AuditCounts,
    "margin_bounds": MarginBounds,
    "moves": MoveAnalysis,
    "proof": ProofSize,
}
