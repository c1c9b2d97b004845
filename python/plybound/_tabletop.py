"""What the class of a game with dice, hidden cards or more players provides."""

import copy
import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral
from operator import methodcaller
from random import Random
from typing import Any, Protocol, Self

from ._game import require
from ._native import GameError

MOST_PLAYERS = 8


class _Position(Protocol):
    def mover(self) -> int:
        """Whose turn it is, counting from 0. Asked only while the game is not over."""

    def moves(self) -> Iterable[Any]:
        """Every legal move. Asked only while the game is not over."""

    def rewards(self) -> Sequence[float] | None:
        """What each player gets, on any scale, if the game is over."""


class Tabletop(_Position, Protocol):
    """A position of a game with dice, hidden cards or more players, which changes in place. A class
    need not inherit from this.

    It has `players`, unless they are two. If anything is hidden, it has `view()`, which returns all
    that the mover knows, and the class method `deal(view, random)`, which makes up a position to
    fit. It may have `key()` and `evaluate()`.
    """

    def play(self, move: Any, random: Random, /) -> object:
        """Plays a legal move, and rolls with `random` whatever dice come before the next choice."""


class ImmutableTabletop(_Position, Protocol):
    """As `Tabletop`, for a position that never changes."""

    def after(self, move: Any, random: Random, /) -> "ImmutableTabletop":
        """The position that a legal move leads to, once the dice have been rolled."""


def itself(value: Any) -> Any:
    return value


@dataclass(frozen=True)
class TabletopMethods:
    """Such a game as the search calls it: by functions, none of which is bound to a position."""

    players: int
    mover: Callable[[Any], int]
    moves: Callable[[Any], Iterable[Any]]
    after: Callable[[Any, Any, Random], Any]
    """It may change the position that it is given."""
    rewards: Callable[[Any], Sequence[float] | None]
    evaluate: Callable[[Any], Sequence[float]] | None
    view: Callable[[Any], Any]
    key: Callable[[Any], object] | None
    """What tells one position's view from another's, if not the view itself."""
    deal: Callable[[Any, Random], Any]
    """The position shares nothing with the view that play could change."""
    copy: Callable[[Any], Any] = copy.deepcopy

    @classmethod
    def of(cls, game: Tabletop | ImmutableTabletop) -> Self:
        kind: Any = type(game)
        is_immutable = hasattr(game, "after") and not hasattr(game, "play")
        has_secrets = hasattr(game, "view") or hasattr(game, "deal")
        require(game, ["mover", "moves", "after" if is_immutable else "play"])
        if has_secrets:
            require(game, ["view", "deal"])
            if not isinstance(inspect.getattr_static(game, "deal"), classmethod | staticmethod):
                raise TypeError(
                    f"{kind.__name__}.deal must be a class method or a static method, so that it "
                    "cannot see the real position"
                )
        players = getattr(game, "players", 2)
        if not isinstance(players, Integral) or not 1 <= int(players) <= MOST_PLAYERS:
            raise GameError(
                f"{kind.__name__}.players must be a whole number from 1 to {MOST_PLAYERS}, "
                f"not {players!r}"
            )

        def optional(method: str) -> Any:
            return methodcaller(method) if callable(getattr(game, method, None)) else None

        # A game that is over need have no view.
        is_dealt = has_secrets and game.rewards() is None

        def deal(view: Any, random: Random) -> Any:
            if is_dealt:
                return kind.deal(copy.deepcopy(view), random)
            return view if is_immutable else copy.deepcopy(view)

        return cls(
            players=int(players),
            mover=methodcaller("mover"),
            moves=methodcaller("moves"),
            after=_after if is_immutable else _played,
            rewards=methodcaller("rewards"),
            evaluate=optional("evaluate"),
            view=methodcaller("view") if is_dealt else itself,
            key=None if is_dealt else optional("key"),
            deal=deal,
        )


def _after(position: ImmutableTabletop, move: Any, random: Random) -> ImmutableTabletop:
    return position.after(move, random)


def _played(position: Tabletop, move: Any, random: Random) -> Tabletop:
    position.play(move, random)
    return position
