"""Finding positions in which exactly one move wins in time."""

import copy
import json
import warnings
from collections.abc import Sequence
from typing import Any

from . import _native
from ._board import Board, Moves, words
from ._game import Methods, has_text
from ._options import Duration, Path, ProgressOption
from ._progress import reporter
from ._questions import Subject, cores, for_search, refuse_place, refuse_tables
from ._records import Record
from ._values import hashable
from ._weights import Weights, bytes_for


class Puzzle(Record):
    """A position in which exactly one move wins within the depth, and none wins sooner.

    Moves are text for a bundled game, and otherwise the game's own objects.
    """

    __slots__ = ("game",)

    game: Any
    """The position, as a `Board` or an object of your own class."""
    position: str
    player: str
    move: Any
    solution: list[Any]
    """That move, and best play to the end of the game against the longest defence."""
    difficulty: int
    """The lowest level that plays the move whatever its seed, or 10 if none below does."""
    history: list[Any]
    """The moves that lead to the position from the start."""


def puzzles(
    game: Subject,
    position: str | None = None,
    *,
    depth: int,
    count: int | str = 10,
    seed: int | None = None,
    moves: Moves = (),
    min_difficulty: int | None = None,
    patience: int | str | None = None,
    time: Duration | None = None,
    nodes: float | str | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
    tables: Path | None = None,
    weights: Path | Weights | None = None,
    progress: ProgressOption = None,
) -> list[Puzzle]:
    """Finds `count` puzzles of `depth` plies, in games that are played from the position.

    If there are too few, or the `time` runs out, it warns and returns those that it has found.
    `nodes` is for each position that it looks at. The same `seed` gives the same puzzles.
    """
    wanted = {"depth": depth, "count": count, "seed": seed, "min_difficulty": min_difficulty}
    limits = {"patience": patience, "time": time, "nodes": nodes, "memory": memory}
    options, place = for_search(wanted | limits), (position, words(moves))
    refuse_place(game, place)
    with reporter(progress, 1) as report:
        if isinstance(game, str | Board):
            name, place = (game, place) if isinstance(game, str) else (game.game, game._place)
            options["threads"] = cores() if threads is None else threads
            texts, shortfall = _native.puzzles_bundled(
                name, place, options, (tables, weights), report
            )
            found = [_of_bundled(name, text) for text in texts]
        elif threads in (None, 1):
            refuse_tables(tables)
            lines, shortfall = _native.puzzles_own(
                Methods(game),
                options,
                bytes_for(game, weights),
                lambda history: _identity(_after(game, history), history),
                report,
            )
            found = [_of_own(game, text, line) for text, line in lines]
        else:
            raise ValueError("`threads` needs a game that is written in Rust")
    if shortfall is not None:
        warnings.warn(shortfall, RuntimeWarning, stacklevel=2)
    return found


def _of_bundled(game: str, text: str) -> Puzzle:
    puzzle = Puzzle(**json.loads(text))
    puzzle.game = Board(game, puzzle.position)
    return puzzle


def _of_own(start: Any, text: str, line: list[Any]) -> Puzzle:
    puzzle = Puzzle(**json.loads(text))
    played = len(puzzle.history)
    puzzle.history, puzzle.move, puzzle.solution = line[:played], line[played], line[played:]
    puzzle.game = _after(start, puzzle.history)
    return puzzle


def _after(start: Any, moves: Sequence[Any]) -> Any:
    is_immutable = not hasattr(start, "undo")
    game = start if is_immutable else copy.deepcopy(start)
    for move in moves:
        if is_immutable:
            game = game.after(move)
        else:
            game.play(move)
    return game


def _identity(game: Any, history: Sequence[Any]) -> object:
    """What tells a position from the others, as well as its class lets that be done."""
    key = getattr(game, "canonical_key", None) or getattr(game, "key", None)
    value = key() if key else str(game) if has_text(game) else history
    return game.mover(), hashable(value)
