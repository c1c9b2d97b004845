"""An opening book for a game's class."""

import copy
import os
from os import PathLike

from . import _native
from ._game import Game, ImmutableGame, Methods


class Book:
    """The file that `book` wrote for a class of your own, to pass to `best`.

    `start` is the position that it was made from, where all its lines begin.
    """

    def __init__(self, path: str | PathLike[str], start: Game | ImmutableGame) -> None:
        self._file = _native.open_book(path, Methods(start))
        self._path, self._start = os.fspath(path), copy.deepcopy(start)

    def __repr__(self) -> str:
        return f"<Book {self._path!r} for {type(self._start).__name__}>"


def opened_for(game: object, book: object) -> tuple[_native.BookFile, Methods] | None:
    """What the `book` option holds for a position of a class."""
    if book is None:
        return None
    if not isinstance(book, Book):
        raise TypeError(
            f"book={book!r}: for a class of your own, pass plybound.Book(path, start), "
            "where start is the position that the book was made from"
        )
    if type(game) is not type(book._start):
        raise ValueError(f"{book!r} cannot play a {type(game).__name__}")
    return book._file, Methods(book._start)
