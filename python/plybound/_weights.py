"""A learned evaluation for a game's class."""

import os
from os import PathLike

from . import _native
from ._game import Game, ImmutableGame, Methods


class Weights:
    """The file that `train` wrote for a class of your own, to pass to `best`.

    `start` is the position that it was trained from. It is needed to check that the file is for
    these rules and these features.
    """

    def __init__(self, path: str | PathLike[str], start: Game | ImmutableGame) -> None:
        self._bytes = _native.check_weights(path, Methods(start))
        self._path, self._kind = os.fspath(path), type(start)

    def __repr__(self) -> str:
        return f"<Weights {self._path!r} for {self._kind.__name__}>"


def bytes_for(game: object, weights: object) -> bytes | None:
    """What the `weights` option holds for a position of a class."""
    if weights is None:
        return None
    if not isinstance(weights, Weights):
        raise TypeError(
            f"weights={weights!r}: for a class of your own, pass plybound.Weights(path, start), "
            "which checks the file against the position that it was trained from"
        )
    if not isinstance(game, weights._kind):
        raise ValueError(f"{weights!r} cannot evaluate a {type(game).__name__}")
    return weights._bytes
