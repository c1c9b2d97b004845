from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import Any, TypeAlias

from ._game import Methods
from ._tabletop import TabletopMethods

_Path: TypeAlias = str | PathLike[str]
_Place: TypeAlias = tuple[str | None, Sequence[str]]
_Reply: TypeAlias = tuple[str, str | None]
_Progress: TypeAlias = Callable[[int, int], None]

VERSION: str
MAX_THREADS: int

class GameError(ValueError): ...
class ProofError(ValueError): ...
class BookFile: ...

def work_own(
    game: Methods,
    options: dict[str, Any],
    receive: Callable[[], tuple[str, str] | None],
    send: Callable[[str, str], None],
) -> None: ...
def fingerprint_own(game: Methods) -> int: ...
def games() -> list[str]: ...
def describe(game: str, place: _Place, marked: str | None) -> dict[str, Any]: ...
def read_file(
    path: _Path, game: str | Callable[[str], str], column: int | str | None, records: bool
) -> list[dict[str, Any]]: ...
def ask(
    question: str,
    game: str,
    places: Sequence[_Place],
    options: Mapping[str, object],
    tables_weights_and_book: tuple[_Path | None, _Path | None, _Path | None],
    jobs: int,
    progress: _Progress | None,
) -> list[_Reply]: ...
def verify(path: _Path, tables: _Path | None, options: Mapping[str, object]) -> str: ...
def ask_own(
    question: str,
    game: Methods,
    options: Mapping[str, object],
    weights_and_book: tuple[bytes | None, tuple[BookFile, Methods] | None],
    progress: _Progress | None,
) -> tuple[_Reply, dict[str, Any]]: ...
def verify_own(path: _Path, game: Methods, options: Mapping[str, object]) -> str: ...
def check_own(game: Methods, positions: int, seed: int) -> tuple[int, int, bool]: ...
def train_bundled(
    game: str, place: _Place, options: Mapping[str, object], progress: _Progress | None
) -> str: ...
def train_own(game: Methods, options: Mapping[str, object], progress: _Progress | None) -> str: ...
def puzzles_bundled(
    game: str,
    place: _Place,
    options: Mapping[str, object],
    tables_and_weights: tuple[_Path | None, object],
    progress: _Progress | None,
) -> tuple[list[str], str | None]: ...
def puzzles_own(
    game: Methods,
    options: Mapping[str, object],
    weights: bytes | None,
    identity: Callable[[list[Any]], object],
    progress: _Progress | None,
) -> tuple[list[tuple[str, list[Any]]], str | None]: ...
def review_bundled(
    game: str,
    place: _Place,
    options: Mapping[str, object],
    tables_and_weights: tuple[_Path | None, object],
    progress: _Progress | None,
) -> str: ...
def review_own(
    game: Methods,
    moves: list[Any],
    options: Mapping[str, object],
    weights: bytes | None,
    progress: _Progress | None,
) -> tuple[str, list[Any]]: ...
def check_weights(path: _Path, start: Methods) -> bytes: ...
def book_bundled(
    game: str,
    place: _Place,
    options: Mapping[str, object],
    tables_and_weights: tuple[_Path | None, _Path | None],
    progress: _Progress | None,
) -> str: ...
def book_own(
    game: Methods, options: Mapping[str, object], weights: bytes | None, progress: _Progress | None
) -> str: ...
def open_book(path: _Path, start: Methods) -> BookFile: ...
def best_tabletop(
    position: object,
    calls: TabletopMethods,
    options: Mapping[str, object],
    progress: _Progress | None,
) -> dict[str, Any]: ...
def check_tabletop(position: object, calls: TabletopMethods, positions: int, seed: int) -> int: ...
