"""What the searches need to know of the values that a game uses as moves and keys."""

import dataclasses
from collections.abc import Hashable, Mapping, Sequence, Set
from typing import Any

from ._native import GameError


def fields(record: Any) -> tuple[Any, ...]:
    """All that a dataclass holds, even what it does not compare."""
    return tuple(getattr(record, field.name) for field in dataclasses.fields(record))


def hashable(move: Any) -> Hashable:
    """A value that is the same for equal moves, and does not change when they do."""
    try:
        hash(move)
    except TypeError:
        if isinstance(move, Mapping):
            return frozenset(map(hashable, move.items()))
        if isinstance(move, Set):
            return frozenset(move)
        if isinstance(move, Sequence):
            return tuple(map(hashable, move))
        if dataclasses.is_dataclass(move):
            compared = (field.name for field in dataclasses.fields(move) if field.compare)
            return tuple(hashable(getattr(move, name)) for name in compared)
        if hasattr(move, "tolist"):
            return hashable(move.tolist())
        raise GameError(
            f"a move cannot hold a {type(move).__name__}, which has no __hash__: give it one, "
            "or make it a dataclass"
        ) from None
    return move  # type: ignore[no-any-return]
