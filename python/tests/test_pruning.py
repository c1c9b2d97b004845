"""A game's `null_move`, and the option `pruning`."""

from dataclasses import dataclass
from typing import Any, ClassVar

import pytest
from games import VERDICTS, Domineering, Maze, Pile

import plybound
from plybound import BestOptions, GameError, Verdict

NODES = 1500


class Skipping(Domineering):
    """Counts its skips in the class, since a search plays on a copy."""

    skip: ClassVar[Any] = "skip"
    skips: ClassVar[int] = 0

    def null_move(self) -> Any:
        return self.skip

    def play(self, move: Any) -> None:
        type(self).skips += move is self.skip
        super().play(() if move is self.skip else move)

    def undo(self, move: Any) -> None:
        super().undo(() if move is self.skip else move)

    def evaluate(self) -> int:
        down, across = (
            sum((row + 1 - turn, column + turn) in self.free for row, column in self.free)
            for turn in (0, 1)
        )
        return 50 * (across - down if self.turn else down - across)


def variant(**members: Any) -> Any:
    return type("Variant", (Skipping,), {"skips": 0, **members})


@pytest.mark.parametrize("skip", ["skip", 0, False, (), [], object()])
def test_the_null_move_is_played_as_the_very_object_and_is_in_no_answer(skip: Any) -> None:
    game = variant(skip=skip)(5, 5)
    answer = plybound.best(game, nodes=NODES)
    assert game.skips > 0
    assert answer.variation
    assert answer.move == answer.variation[0]
    for move in answer.variation:
        assert move in game.moves()
        game.play(move)
    assert plybound.check(variant(skip=skip)(3, 3)).is_exhaustive


@pytest.mark.parametrize("options", [{"pruning": False}, {"depth": 12}, {"level": 9}])
def test_a_search_of_every_move_alike_tries_no_null_move(options: BestOptions) -> None:
    game = variant()(5, 5)
    budget: BestOptions = {"nodes": NODES}
    plybound.best(game, **(options | budget))
    assert game.skips == 0


def test_none_is_no_null_move() -> None:
    declining, lacking = variant(skip=None)(5, 5), variant(null_move=None)(5, 5)
    one, other = (plybound.best(game, nodes=NODES) for game in (declining, lacking))
    assert (one.variation, one.score, one.depth) == (other.variation, other.score, other.depth)
    assert declining.skips == 0


def test_a_bundled_game_is_pruned_unless_that_is_declined() -> None:
    choices: list[BestOptions] = [{}, {"pruning": True}, {"pruning": False}]
    answers = [plybound.best("checkers", **(it | {"nodes": 20_000})) for it in choices]
    answers += plybound.best_many("checkers", ["start"], nodes=20_000, pruning=False)
    default, on, off, batched = ((it.depth, it.variation, it.table_hits) for it in answers)
    assert default == on != off == batched
    with pytest.raises(TypeError, match="pruning='no'"):
        plybound.best("checkers", pruning="no")  # type: ignore[arg-type]


def test_an_immutable_game_with_no_key_can_skip() -> None:
    played = set()

    @dataclass(frozen=True)
    class Race:
        lead: int = 0
        plies: int = 0

        def mover(self) -> int:
            return self.plies % 2

        def moves(self) -> list[int]:
            return [1, 2, 3, 4]

        def null_move(self) -> int:
            return 0

        def after(self, move: int) -> "Race":
            played.add(move)
            return Race(-self.lead - move, self.plies + 1)

        def outcome(self) -> Verdict | None:
            return VERDICTS[(self.lead > 0) - (self.lead < 0)] if self.plies == 41 else None

        def evaluate(self) -> int:
            return 100 * self.lead

    assert plybound.best(Race(), nodes=NODES).move == 4
    assert 0 in played


def test_an_exception_in_the_hook_reaches_the_caller_as_itself() -> None:
    error = ZeroDivisionError("mine")

    def null_move(self: Skipping) -> None:
        raise error

    game = variant(null_move=null_move)(5, 5)
    for question in (lambda: plybound.best(game, nodes=NODES), lambda: plybound.check(game)):
        with pytest.raises(ZeroDivisionError) as caught:
            question()
        assert caught.value is error


def test_what_follows_a_null_move_is_no_evidence_against_a_game_or_its_verdict() -> None:
    met: list[set[tuple[int, int]]] = [set(), set()]

    class Tainted(Pile):
        """After a skip, which its key does not show, it is another game with other winners."""

        skipped = 0

        def null_move(self) -> int:
            return 0

        def moves(self) -> list[int]:
            return super().moves()[: 2 if self.skipped else 3]

        def play(self, take: int) -> None:
            super().play(take)
            self.skipped += take == 0

        def undo(self, take: int) -> None:
            super().undo(take)
            self.skipped -= take == 0

        def key(self) -> int:
            met[self.skipped > 0].add((self.left, self.turn))
            return self.left

        def evaluate(self) -> int:
            return self.left * 37 % 50 + (100 if self.turn else -100)

    for left in range(20, 28):
        answer = plybound.best(Tainted(left))
        assert (answer.verdict, answer.proved) == ("win" if left % 4 else "loss", True)
    assert met[False] & met[True]
    assert plybound.check(Tainted(20)).is_exhaustive


def test_the_check_tells_a_null_move_from_a_legal_move_that_only_equals_it() -> None:
    class Typed(Maze):
        def __init__(self, skip: Any) -> None:
            super().__init__(0, 3, endless=False)
            self.skip, self.movers = skip, [0, 1, 1]

        def moves(self) -> list[Any]:
            return [(1,)] if self.line == [0] else []

        def null_move(self) -> Any:
            return self.skip

        def play(self, move: Any) -> None:
            super().play(2 if move[0] is True else 1)

    assert plybound.check(Typed((True,))).is_exhaustive
    with pytest.raises(GameError, match=r"the null move is the legal move \(1,\)"):
        plybound.check(Typed((1,)))


class Forgetful(Pile):
    def null_move(self) -> int:
        return 0

    def undo(self, take: int) -> None:
        if take:
            super().undo(take)


class Idle(Forgetful):
    def play(self, take: int) -> None:
        if take:
            super().play(take)


class Legal(Pile):
    def null_move(self) -> int:
        return 2


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (Legal(5), "at the root: the null move is the legal move 2"),
        (Idle(5), "at the root: the null move does not hand the turn"),
        (Forgetful(5), r"at the root: undoing null_move\(\) gives another position"),
    ],
)
def test_the_check_finds_a_flaw_in_the_null_move(game: Pile, cause: str) -> None:
    with pytest.raises(GameError, match=cause):
        plybound.check(game)
