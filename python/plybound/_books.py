"""Making an opening book."""

from typing import Literal

from . import _native
from ._board import Board, Moves, words
from ._game import Methods, Verdict
from ._options import Duration, Path, ProgressOption
from ._progress import reporter
from ._questions import Subject, for_search, refuse_place, refuse_tables
from ._records import Record
from ._weights import Weights, bytes_for


class BookSummary(Record):
    """What `book` has made."""

    position: str
    verdict: Verdict | Literal["unknown"]
    proved: bool
    positions: int
    proved_positions: int
    left_to_solver: int
    plies: int
    complete: bool
    bytes: int
    resumed: int
    nodes: int
    seconds: float


def book(
    game: Subject,
    position: str | None = None,
    *,
    plies: int,
    out: Path,
    moves: Moves = (),
    side: int | str | None = None,
    bytes: int | str | None = None,
    solver_nodes: int | str | None = None,
    nodes: float | str | None = None,
    time: Duration | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
    weights: Path | Weights | None = None,
    tables: Path | None = None,
    progress: ProgressOption = None,
) -> BookSummary:
    """Writes an opening book for the first so many `plies` to `out`, with `nodes`, `time` and
    `memory` for each position. If an earlier call was stopped, it goes on from there.

    `side` is 0, 1, "first" or "second". A class of your own needs `key()`, and gets one thread.
    """
    limits = {"bytes": bytes, "solver_nodes": solver_nodes, "threads": threads}
    budget = {"nodes": nodes, "time": time, "memory": memory}
    options = for_search({"plies": plies, "out": out, "side": side, **limits, **budget})
    place = (position, words(moves))
    refuse_place(game, place)
    with reporter(progress, 1) as report:
        if isinstance(game, str | Board):
            if isinstance(weights, Weights):
                raise TypeError("for a bundled game, `weights` is the path of the file")
            name, place = (game, place) if isinstance(game, str) else (game.game, game._place)
            text = _native.book_bundled(name, place, options, (tables, weights), report)
        elif threads in (None, 1):
            refuse_tables(tables)
            text = _native.book_own(Methods(game), options, bytes_for(game, weights), report)
        else:
            raise ValueError("`threads` needs a game that is written in Rust")
    return BookSummary._read(text)
