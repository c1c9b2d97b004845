"""Going over the moves of a game."""

import json
from collections.abc import Iterable
from typing import Any, Literal

from . import _native
from ._board import Board, words
from ._game import Methods, Verdict
from ._options import Duration, Path, ProgressOption
from ._progress import reporter
from ._questions import Subject, for_search, refuse_place, refuse_tables
from ._records import MarginBounds, Record
from ._weights import Weights, bytes_for


class Worth(Record):
    """What a move is worth to the player who makes it."""

    move: Any
    """Text for a bundled game; otherwise the game's own object."""
    verdict: Verdict | Literal["unknown"]
    proved: bool
    plies: int | None
    margin: int | None = None
    margin_bounds: MarginBounds | None = None
    score: int | None
    """A guess, where the verdict is not proved."""


class MoveReview(Worth):
    """One move of a game."""

    ply: int
    position: str
    player: str
    forced: bool
    best: Worth
    """What the position was worth. Its move is the one played, unless a better is known."""
    changed: bool | None
    """Whether the move made the result worse. It is `None` unless that is proved."""
    suspect: bool
    """Whether it only looks like a mistake."""
    points_lost: int | None = None


class Review(Record):
    """A game that has been reviewed."""

    start: str
    position: str
    moves: list[MoveReview]
    search: Literal["engine", "monte-carlo"]
    nodes: int
    table_hits: int
    evictions: int
    memory_bytes: int
    seconds: float
    stopped: None


def review(
    game: Subject,
    position: str | None = None,
    *,
    moves: str | Iterable[Any] = (),
    nodes: float | str | None = None,
    time: Duration | None = None,
    memory: int | str | None = None,
    tables: Path | None = None,
    weights: Path | Weights | None = None,
    progress: ProgressOption = None,
) -> Review:
    """Says what each move was worth, what the best was, and where the result changed.

    The game is the `moves` from a position, or those of a `Board`, or a position that is spelled as
    moves. With a class of your own, `game` is the start and `moves` are its own objects. `nodes`
    and `time` are for each position.
    """
    options = for_search({"nodes": nodes, "time": time, "memory": memory})
    with reporter(progress, 1) as report:
        if isinstance(game, str | Board):
            place = (position, words(moves))
            refuse_place(game, place)
            name, place = (game, place) if isinstance(game, str) else (game.game, game._place)
            return _read(_native.review_bundled(name, place, options, (tables, weights), report))
        if position is not None or isinstance(moves, str):
            raise TypeError("a game of your own takes no `position`, and its `moves` are a list")
        refuse_tables(tables)
        played = list(moves)
        text, best = _native.review_own(
            Methods(game), played, options, bytes_for(game, weights), report
        )
    found = _read(text)
    for reviewed, move, best_move in zip(found.moves, played, best, strict=True):
        reviewed.move, reviewed.best.move = move, best_move
    return found


def _read(text: str) -> Review:
    fields = json.loads(text)
    bests = [Worth._of(move.pop("best"), list) for move in fields["moves"]]
    moves = [MoveReview._of(move, list) for move in fields["moves"]]
    for move, best in zip(moves, bests, strict=True):
        move.best = best
    return Review(**{**fields, "moves": moves})
