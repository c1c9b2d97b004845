"""Files of positions and of games, as the command's `--file` reads them."""

import copy
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeAlias, TypeVar, overload

from . import _native
from ._board import Board
from ._game import Game, ImmutableGame, one_line
from ._options import Path

Position = TypeVar("Position")
Own = TypeVar("Own", bound=Game | ImmutableGame)
OnError: TypeAlias = Callable[[int, str], object] | None


@dataclass(frozen=True)
class Entry(Generic[Position]):
    """A position or a game of a file."""

    line: int
    """Where it starts, from 1."""
    position: Position
    """For a game, the position after its last move."""
    start: Position
    """The position before the `moves`."""
    moves: list[Any] = field(default_factory=list)
    """What was played, passes included. Only `read_games` gives any."""
    cells: dict[str, str] = field(default_factory=dict)
    """The row of a spreadsheet, by the names of its columns."""


@overload
def read_positions(
    game: str, path: Path, *, column: int | str | None = ..., on_error: OnError = ...
) -> list[Entry[Board]]: ...
@overload
def read_positions(
    game: Callable[[str], Position],
    path: Path,
    *,
    column: int | str | None = ...,
    on_error: OnError = ...,
) -> list[Entry[Position]]: ...
def read_positions(
    game: Any, path: Path, *, column: int | str | None = None, on_error: OnError = None
) -> list[Entry[Any]]:
    """Reads the positions of a file.

    `game` is a bundled game's name, or a function that makes a position of your own from its text
    and raises `ValueError` if it cannot. `column` is a spreadsheet's header, or its number from 1.
    A bad line raises `ValueError`, unless `on_error` is there to take its number and the cause.
    """
    if not isinstance(game, str) and not callable(game):
        raise TypeError("expected a game's name, or a function that reads a position")
    parse = (lambda text: Board(game, text)) if isinstance(game, str) else game
    syntax = game if isinstance(game, str) else lambda text: one_line(game(text))
    entries = []
    for found in _found(path, syntax, column, on_error, records=False):
        position = parse(found["text"])
        entries.append(Entry(found["line"], position, position, cells=_cells(found)))
    return entries


@overload
def read_games(
    game: str, path: Path, *, column: int | str | None = ..., on_error: OnError = ...
) -> list[Entry[Board]]: ...
@overload
def read_games(
    game: Own, path: Path, *, column: int | str | None = ..., on_error: OnError = ...
) -> list[Entry[Own]]: ...
def read_games(
    game: Any, path: Path, *, column: int | str | None = None, on_error: OnError = None
) -> list[Entry[Any]]:
    """Reads the games of a file, each with its start and its moves, as `read_positions` reads.

    `game` is a bundled game's name, or the starting position of your own. Then each line or cell
    lists the moves of a game as `str` writes them, with spaces or commas between them.
    """
    if isinstance(game, type) or not (isinstance(game, str) or hasattr(game, "moves")):
        raise TypeError("expected a game's name, or its starting position")
    syntax = game if isinstance(game, str) else lambda text: repr(_replay(game, text)[1])
    entries = []
    for found in _found(path, syntax, column, on_error, records=True):
        if isinstance(game, str):
            text, moves = found["record"] or (found["text"], [])
            start, position = Board(game, text), Board(game, text, moves)
        else:
            start, (position, moves) = copy.deepcopy(game), _replay(game, found["text"])
        entries.append(Entry(found["line"], position, start, moves, _cells(found)))
    return entries


def _found(
    path: Path,
    syntax: str | Callable[[str], str],
    column: int | str | None,
    on_error: OnError,
    *,
    records: bool,
) -> list[dict[str, Any]]:
    if isinstance(column, int) and column < 1:
        raise ValueError("columns are numbered from 1")
    entries = _native.read_file(path, syntax, column, records)
    for bad in (entry for entry in entries if entry["error"] is not None):
        if on_error is None:
            raise ValueError(f"{path}, line {bad['line']}: {bad['error']}")
        on_error(bad["line"], bad["error"])
    return [entry for entry in entries if entry["error"] is None]


def _cells(found: dict[str, Any]) -> dict[str, str]:
    """Columns that share a name are told apart as pandas does it: `note`, `note.1`."""
    cells: dict[str, str] = {}
    for name, cell in found["cells"]:
        unique, count = name, 0
        while unique in cells:
            count += 1
            unique = f"{name}.{count}"
        cells[unique] = cell
    return cells


def _replay(start: Any, text: str) -> tuple[Any, list[Any]]:
    """The position that the moves in `text` reach, and those moves."""
    position, rest = copy.deepcopy(start), _spaced(text)
    played: list[Any] = []
    while rest or not played:
        legal = list(position.moves()) if position.outcome() is None else []
        fitting = [move for move in legal if f"{rest} ".startswith(f"{_spaced(str(move))} ")]
        if not fitting:
            raise ValueError(f"move {len(played) + 1}, at {rest[:20]!r}, is not a legal move")
        move = max(fitting, key=lambda move: len(str(move)))
        rest = rest.removeprefix(_spaced(str(move))).lstrip()
        played.append(move)
        if hasattr(position, "undo"):
            position.play(move)
        else:
            position = position.after(move)
    return position, played


def _spaced(text: str) -> str:
    """A move's own text may hold commas and spaces too, as a tuple's does."""
    return re.sub(r"[\s,]+", " ", text).strip()
