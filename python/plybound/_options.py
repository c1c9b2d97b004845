"""The keyword arguments of a question. Each is the command's option of that name."""

from collections.abc import Callable
from datetime import timedelta
from os import PathLike
from typing import Literal, TypeAlias, TypedDict

from ._own_book import Book
from ._progress import Progress
from ._weights import Weights

Path: TypeAlias = str | PathLike[str]
Duration: TypeAlias = float | str | timedelta
ProgressOption: TypeAlias = bool | Callable[[Progress], object] | None


class _Common(TypedDict, total=False):
    memory: int | str | None
    table: int | str | None
    nodes: float | str | None
    time: Duration | None
    frames: int | None
    move_slots: int | None
    depth: int | None
    tables: Path | None
    progress: ProgressOption


class SolveOptions(_Common, total=False):
    """What `solve` takes."""

    method: Literal["exact", "cut", "bracket", "window", "pn", "retrograde", "guided"] | None
    guess: Literal["count", "any"] | None
    window: Literal["one", "sym"] | None
    keep: bool
    plain: bool
    distance: bool
    margin: bool
    nimber: bool
    all_moves: bool
    proof: Path | None
    parts: int | str | None
    threads: int | None
    checkpoint: Path | None


class BestOptions(_Common, total=False):
    """What `best` takes."""

    driver: Literal["full", "aspiration", "mtdf", "prove-win", "monte-carlo"] | None
    weights: Path | Weights | None
    book: Path | Book | None
    playouts: int | str | None
    playout_plies: int | None
    level: int | None
    noise: int | None
    seed: int | None
    top: int | None
    pruning: bool
    threads: int | None
    clock: Duration | None
    increment: Duration | None
