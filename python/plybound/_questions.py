"""What can be asked of a game."""

import copy
import os
import warnings
from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any, TypeAlias, Unpack, overload

from . import _native
from ._board import Board, Moves, Place, words
from ._game import Game, ImmutableGame, Methods, has_text, is_tabletop, one_line
from ._options import BestOptions, Path, ProgressOption, SolveOptions
from ._own_book import opened_for
from ._progress import reporter
from ._records import Analysis, Coverage, MoveAnalysis, Verified
from ._tabletop import ImmutableTabletop, Tabletop, TabletopMethods
from ._weights import bytes_for

Subject: TypeAlias = str | Board | Game | ImmutableGame


def solve(
    game: Subject,
    position: str | None = None,
    *,
    moves: Moves = (),
    **options: Unpack[SolveOptions],
) -> Analysis:
    """Proves whether a position is won, drawn or lost for the player to move.

    `game` is a bundled game's name, a `Board`, or an object of your own class. With a name,
    `position` is as the command takes it, and `moves` are played from there first.
    """
    return _ask("solve", game, (position, words(moves)), options)


def best(
    game: Subject | Tabletop | ImmutableTabletop,
    position: str | None = None,
    *,
    moves: Moves = (),
    **options: Unpack[BestOptions],
) -> Analysis:
    """Chooses a move, proved or not. With no nodes, playouts, time or depth, it gets 5,000,000
    nodes, or 200,000 in a game with dice, hidden cards or more players."""
    return _ask("best", game, (position, words(moves)), options)


def perft(
    game: Subject,
    position: str | None = None,
    *,
    depth: int,
    moves: Moves = (),
    progress: ProgressOption = None,
) -> Analysis:
    """Counts the lines of exactly `depth` plies, in `leaves`."""
    return _ask("perft", game, (position, words(moves)), {"depth": depth, "progress": progress})


def solve_many(
    game: str,
    positions: Iterable[str | Board],
    *,
    jobs: int | None = None,
    **options: Unpack[SolveOptions],
) -> list[Analysis]:
    """Solves positions of a bundled game on all cores, or `jobs` at a time, each with its own
    budget. The answers are in the same order."""
    for name in ("proof", "checkpoint"):
        if options.get(name) is not None:
            raise ValueError(f"`{name}` names one file, so it needs `solve`")
    return _ask_bundled("solve", game, _places(game, positions), options, jobs)


def best_many(
    game: str,
    positions: Iterable[str | Board],
    *,
    jobs: int | None = None,
    **options: Unpack[BestOptions],
) -> list[Analysis]:
    """Chooses a move in each position, as `solve_many` solves them."""
    return _ask_bundled("best", game, _places(game, positions), options, jobs)


def verify(
    path: Path,
    game: Game | ImmutableGame | None = None,
    *,
    tables: Path | None = None,
    audit: bool | int | str | None = None,
    seed: int | None = None,
    nodes: float | str | None = None,
    memory: int | str | None = None,
) -> Verified:
    """Replays a proof file, and raises `ProofError` if it is wrong. A proof about your own game
    needs the position that was solved, as `game`.

    The steps that rest on the game's bounds are audited briefly. `audit` adds a longer audit of so
    many positions, which `seed` chooses, with `nodes` and `memory` for each.
    """
    options = {"audit": audit, "seed": seed, "nodes": nodes, "memory": memory}
    if game is None:
        return Verified._read(_native.verify(path, tables, options))
    refuse_tables(tables)
    if os.path.isdir(path):
        raise ValueError("a proof in parts needs a game that is written in Rust")
    methods = Methods(game)
    verified = Verified._read(_native.verify_own(path, methods, options))
    # The file may have an older name for the position that it has been checked against.
    verified.position = methods.names[0]
    return verified


@overload
def check(game: Game | ImmutableGame, *, positions: int = ..., seed: int = ...) -> Coverage: ...
@overload
def check(game: Tabletop | ImmutableTabletop, *, positions: int = ..., seed: int = ...) -> int: ...
def check(game: Any, *, positions: int = 10_000, seed: int = 0) -> Coverage | int:
    """Tests your game's keys, `undo` and knowledge against brute force, and raises `GameError`
    with a counter-example. A game of more than `positions` is sampled, as `seed` chooses.

    A game with dice, hidden cards or more players is tested in random games, of so many `positions`
    in all. The result is the number that came to an end.
    """
    if is_tabletop(game):
        methods = TabletopMethods.of(game)
        return _native.check_tabletop(copy.deepcopy(game), methods, positions, seed)
    return Coverage(*_native.check_own(Methods(game), positions, seed))


def best_tabletop(
    game: object, methods: TabletopMethods, name: str, options: Mapping[str, Any]
) -> Analysis:
    """`best`, for a position of this `name` in a game with dice, hidden cards or more players."""
    refuse_tables(options.get("tables"))
    with reporter(options.get("progress"), 1) as report:
        found = _native.best_tabletop(game, methods, for_search(options), report)
    if (ranking := found.pop("moves")) is not None:
        found["moves"] = [MoveAnalysis(**move) for move in ranking]
    return Analysis(
        position=name, verdict="unknown", proved=False, search="monte-carlo", table_hits=0, **found
    )


def refuse_place(game: object, place: Place) -> None:
    """Refuses a position and moves that cannot go with this game."""
    position, moves = place
    if not isinstance(game, str) and (position is not None or moves):
        raise TypeError("`position` and `moves` go with a game's name: this is a position already")
    if not isinstance(position, str | None):
        raise TypeError(f"a position is text, not {position!r}")


def _ask(question: str, game: Any, place: Place, options: Mapping[str, Any]) -> Analysis:
    refuse_place(game, place)
    if isinstance(game, str):
        return _ask_bundled(question, game, [place], options, 1)[0]
    if isinstance(game, Board):
        return _ask_bundled(question, game.game, [game._place], options, 1)[0]
    if question == "best" and is_tabletop(game):
        name = one_line(game) if has_text(game) else type(game).__name__
        return best_tabletop(game, TabletopMethods.of(game), name, options)

    refuse_tables(options.get("tables"))
    methods, search = Methods(game), for_search(options)
    weights, book = _take_files(question, search)
    files = (bytes_for(game, weights), opened_for(game, book))
    with reporter(options.get("progress"), 1) as report:
        (text, failure), objects = _native.ask_own(question, methods, search, files, report)
    _warn_of(failure, calls=3)
    return Analysis._read(text, lambda line: list(objects[" ".join(line)]))


def _ask_bundled(
    question: str, game: str, places: list[Place], options: Mapping[str, Any], jobs: int | None
) -> list[Analysis]:
    if jobs is None:
        jobs = cores()
    elif not 1 <= jobs <= _native.MAX_THREADS:
        raise ValueError(f"jobs={jobs!r}: expected a whole number from 1 to {_native.MAX_THREADS}")
    tables = options.get("tables")
    if tables is not None and options.get("plain"):
        raise ValueError("`plain` uses the rules alone, so it cannot be used with `tables`")
    with reporter(options.get("progress"), len(places)) as report:
        search = for_search(options)
        files = (tables, *_take_files(question, search))
        replies = _native.ask(question, game, places, search, files, jobs, report)
    for _, failure in replies:
        _warn_of(failure, calls=4)
    return [Analysis._read(text) for text, _ in replies]


def _places(game: str, positions: Iterable[str | Board]) -> list[Place]:
    if not isinstance(game, str):
        raise TypeError("a batch takes a bundled game's name: for your own, use a process pool")
    if isinstance(positions, str):
        raise TypeError("expected a list of positions, not one text")
    places: list[Place] = []
    for index, position in enumerate(positions):
        if isinstance(position, str):
            places.append((position, ()))
        elif isinstance(position, Board) and position.game == game.lower():
            places.append(position._place)
        else:
            raise TypeError(f"positions[{index}]: expected text or a {game} Board: {position!r}")
    return places


def cores() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(count or 1, _native.MAX_THREADS)


def for_search(options: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: value.total_seconds() if isinstance(value, timedelta) else value
        for name, value in options.items()
        if name not in ("progress", "tables")
    }


def _take_files(question: str, search: dict[str, Any]) -> tuple[Any, Any]:
    """The weights and the book. Any question but `best` refuses them as unknown options."""
    if question != "best":
        return None, None
    return search.pop("weights", None), search.pop("book", None)


def refuse_tables(tables: Path | None) -> None:
    if tables is not None:
        raise ValueError("a game written in Python has no endgame tables")


def _warn_of(failure: str | None, calls: int) -> None:
    """A file that was not written does not cost the answer."""
    if failure is not None:
        warnings.warn(failure, RuntimeWarning, stacklevel=calls + 1)
