"""The question, and what the jobs find out about it.

A *value* is the mover's margin if that is the question, and otherwise 1, 0 or -1 for the verdict.
"""

import hashlib
from dataclasses import dataclass
from typing import Any, NotRequired, TypedDict

VERDICTS = {"loss": -1, "draw": 0, "win": 1}
NAMES = {value: name for name, value in VERDICTS.items()}


class JobError(Exception):
    """The program could not be run, refused the position, or cannot prove anything."""


@dataclass(frozen=True)
class Question:
    """The position to solve, and how each worker searches. Paths are those that the workers see."""

    game: Any
    """A name that the `program` knows, a position of a class, or an OpenSpiel game or state."""
    position: str = ""
    program: str = "plybound"
    job_seconds: float = 60.0
    memory: str = "64MiB"
    threads: int = 1
    plain: bool = False
    tables: str | None = None
    proof: str | None = None
    """A folder for a proof in parts, which the manager and every worker can reach."""
    margin: bool = False


class Move(TypedDict):
    move: str
    position: str
    moves_again: bool
    twin: NotRequired[int]
    """A hash that symmetric positions share."""


class Split(TypedDict):
    """A position with every legal move, the most promising first."""

    position: str
    moves: list[Move]
    candidates: int
    """How many of the moves the search still meant to try."""
    ceiling: int | None
    """The value is no better than the best of this and those moves."""
    failures: int
    nodes: NotRequired[int]


class Result(TypedDict):
    """Bounds on a value, or splits along the line in hand, or neither if no time would help."""

    position: str
    spelling: str
    """The position as the program writes it."""
    lower: int | None
    upper: int | None
    move: str | None
    """Achieves the lower bound."""
    splits: list[Split]
    nodes: int
    seconds: float


class Claim(TypedDict):
    """What a part has been verified to prove."""

    game: str
    position: str
    verdict: int


def is_exact(result: Result) -> bool:
    return result["lower"] is not None and result["lower"] == result["upper"]


def part_name(position: str) -> str:
    return hashlib.sha256(position.encode()).hexdigest()[:32] + ".proof"
