"""The values that a game may use as moves and in keys."""

import dataclasses
import enum
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy
import pytest
from games import Pile

import plybound
from plybound import GameError, SolveOptions, Verdict


class Small(enum.IntEnum):
    TAKE = 1


class Large(enum.IntEnum):
    TAKE = 1


class Word(enum.StrEnum):
    TAKE = "take"


class One(NamedTuple):
    pile: int


class Two(NamedTuple):
    pile: int


@dataclass(frozen=True)
class Frozen:
    pile: int
    note: int = dataclasses.field(default=0, compare=False)


@dataclass
class Thawed:
    pile: Any


class Careless:
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Careless)

    def __hash__(self) -> int:
        return 0


EQUAL: list[tuple[Any, Any]] = [
    (Small.TAKE, Large.TAKE),
    (1, True),
    (1, Small.TAKE),
    (True, 1.0),
    (-1, -1.0),
    (0.0, -0.0),
    ("take", Word.TAKE),
    ((0, Small.TAKE), (0, Large.TAKE)),
    ([1], [True]),
    ([1], (1,)),
    (One(0), Two(0)),
    (Frozen(0, 1), Frozen(0, 2)),
    (Thawed(1), Thawed(True)),
    ({1: 2}, {(1, 2)}),
]
"""Values that are equal, or easily taken to be, and that a game can still tell apart."""


def pile_with(moves: tuple[Any, Any], left: int, keyed: bool = True) -> Pile:
    """The first of the `moves` takes one stone, and the second two."""

    def size(move: Any) -> int:
        return 1 if move is moves[0] else 2

    methods = {
        "moves": lambda self: moves[: self.left],
        "play": lambda self, move: Pile.play(self, size(move)),
        "undo": lambda self, move: Pile.undo(self, size(move)),
        "key": Pile.key if keyed else None,
    }
    pile: Pile = type("Named", (Pile,), methods)(left)
    return pile


@pytest.mark.parametrize("keyed", [True, False])
@pytest.mark.parametrize("moves", [*EQUAL, (Careless(), Careless())], ids=repr)
def test_equal_moves_stay_apart(moves: tuple[Any, Any], keyed: bool, tmp_path: Path) -> None:
    for left, verdict, winner in [(2, "win", 1), (6, "loss", None), (7, "win", 0), (8, "win", 1)]:
        game = pile_with(moves, left, keyed)
        answer = plybound.solve(game, proof=tmp_path / "proof")
        assert (answer.verdict, answer.proved) == (verdict, True)
        assert winner is None or answer.move is moves[winner]
        assert plybound.verify(tmp_path / "proof", game).verdict == verdict
    assert plybound.check(game).is_exhaustive


def test_a_move_is_played_and_answered_as_its_own_position_listed_it() -> None:
    class Noting(Pile):
        def moves(self) -> list[Any]:
            return [Frozen(take, note=self.left) for take in super().moves()]

        def play(self, move: Any) -> None:
            self.left, self.turn = move.note - move.pile, 1 - self.turn

        def undo(self, move: Any) -> None:
            self.left, self.turn = move.note, 1 - self.turn

    questions: list[SolveOptions] = [{}, {"method": "pn"}, {"method": "retrograde"}]
    for question in questions:
        assert plybound.solve(Noting(12), **question).verdict == "loss"
    left = 13
    for move in plybound.solve(Noting(left), distance=True).solution or []:
        assert move.note == left
        left -= move.pile
    assert left == 0


@pytest.mark.parametrize(
    "moves",
    [
        ([0, 1], [0, 2]),
        ([[Careless()], 1], [[Careless()], 2]),
        ({"take": [1]}, {"take": [2]}),
        ({1}, {2}),
        (Thawed([1]), Thawed([2])),
        (bytearray(b"1"), bytearray(b"2")),
        (numpy.array([0, 1]), numpy.array([0, 2])),
        (numpy.int64(1), numpy.int64(2)),
    ],
    ids=lambda moves: type(moves[0]).__name__,
)
def test_a_move_needs_no_hash(moves: tuple[Any, Any]) -> None:
    assert plybound.solve(pile_with(moves, 8)).move is moves[1]


def test_a_move_that_cannot_be_known_again_is_named() -> None:
    unhashable = type("Odd", (), {"__hash__": None})()
    with pytest.raises(GameError, match="a move cannot hold a Odd"):
        plybound.solve(pile_with(([unhashable], 2), 2))


@pytest.mark.parametrize("is_nested", [False, True])
@pytest.mark.parametrize("keys", EQUAL, ids=repr)
def test_equal_keys_stay_apart(keys: tuple[Any, Any], is_nested: bool) -> None:
    @dataclass(frozen=True)
    class Fork:
        line: tuple[int, ...] = ()

        def mover(self) -> int:
            return 0

        def moves(self) -> list[int]:
            return [0] if self.line else [0, 1]

        def after(self, move: int) -> "Fork":
            return Fork((*self.line, move))

        def outcome(self) -> Verdict | None:
            return None if len(self.line) < 2 else "win" if self.line[0] else "loss"

        def key(self) -> Any:
            key = keys[self.line[0]] if len(self.line) == 1 else str(self.line)
            return (key,) if is_nested else key

    answer = plybound.solve(Fork(), all_moves=True)
    assert [move.verdict for move in answer.moves or []] == ["loss", "win"]
    assert plybound.check(Fork()).positions == 5


@pytest.mark.parametrize("method", [None, "retrograde"])
def test_undo_may_put_back_an_equal_value_of_another_type(method: Any, tmp_path: Path) -> None:
    class Row(Pile):
        def __init__(self, left: int) -> None:
            super().__init__(left)
            self.is_gone: list[int] = [0] * left

        def play(self, take: int) -> None:
            super().play(take)
            self.is_gone[self.left : self.left + take] = [True] * take

        def undo(self, take: int) -> None:
            self.is_gone[self.left : self.left + take] = [False] * take
            super().undo(take)

        def key(self) -> Any:
            return self.is_gone

    answer = plybound.solve(Row(30), method=method, proof=tmp_path / "proof")
    assert (answer.verdict, answer.move) == ("win", 2)
    assert plybound.verify(tmp_path / "proof", Row(30)).verdict == "win"
    assert plybound.check(Row(30)).positions == plybound.check(Pile(30)).positions


@pytest.mark.parametrize(
    "key",
    [
        numpy.int64,
        lambda left: left if left == 40 else numpy.uint8(left),
        lambda left: (numpy.int16(left // 2), numpy.bool_(left % 2)),
        lambda left: numpy.arange(41) < left,
        lambda left: left / 2,
        Frozen,
        lambda left: Thawed([Frozen(left)]),
    ],
)
def test_a_key_may_hold_numpy_values_and_dataclasses(key: Any) -> None:
    methods = {"key": lambda self: key(self.left), "mover": lambda self: numpy.bool_(self.turn)}
    game = type("Keyed", (Pile,), {**methods, "max_plies": numpy.int64(40)})(40)
    answer = plybound.solve(game)
    assert (answer.verdict, answer.nodes) == ("loss", plybound.solve(Pile(40)).nodes)
