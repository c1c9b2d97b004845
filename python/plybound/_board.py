"""A position of a bundled game."""

import html
from collections.abc import Iterable
from typing import TypeAlias

from . import _native
from ._game import Verdict

Moves: TypeAlias = str | Iterable[str | int]
Place: TypeAlias = tuple[str | None, tuple[str, ...]]


def words(moves: Moves) -> tuple[str, ...]:
    """A list of moves, or one text in which spaces or commas part them."""
    return tuple(moves.replace(",", " ").split() if isinstance(moves, str) else map(str, moves))


class Board:
    """A position of a bundled game, and the moves that led to it. It never changes.

    >>> board = Board("connect4").after(4, 4)
    >>> board.position, board.mover, board.outcome
    ('44', 0, None)
    """

    def __init__(self, game: str, position: str | None = None, moves: Moves = ()) -> None:
        self._place: Place = (position, words(moves))
        facts = _native.describe(game, self._place, None)
        self.game: str = facts["game"]
        self.position: str = facts["position"]
        self.mover: int = facts["mover"]
        self.outcome: Verdict | None = facts["outcome"]
        """The result for the mover, if the game is over."""
        self.moves: list[str] = facts["moves"]
        """Every legal move."""
        self._mover_name: str = facts["mover_name"]

    def after(self, *moves: str | int) -> "Board":
        """The board once these moves are played."""
        start, history = self._place
        return Board(self.game, start, history + words(moves))

    def picture(self, marked: str | None = None) -> str:
        """The board as text, with the move `marked` picked out."""
        return str(_native.describe(self.game, self._place, marked)["picture"])

    def __str__(self) -> str:
        name = self._mover_name
        caption = f"a {self.outcome} for {name}" if self.outcome else f"{name} to move"
        return self.picture() + caption

    def __repr__(self) -> str:
        return f"Board({self.game!r}, {self.position!r})"

    def _repr_html_(self) -> str:
        return f'<pre style="font-size: 130%; line-height: 1.2">{html.escape(str(self))}</pre>'
