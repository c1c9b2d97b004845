"""Nothing is called proved before the game's keys and `undo` have been tested."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest
from games import VERDICTS, Domineering, Maze, Pile

import plybound
from plybound import GameError, Verdict


class Greedy(Pile):
    """Whoever takes the last stone loses if three were taken an odd number of times. Nothing shows
    before the end that the key has left this out."""

    is_odd = False

    def play(self, take: int) -> None:
        super().play(take)
        self.is_odd ^= take == 3

    def undo(self, take: int) -> None:
        super().undo(take)
        self.is_odd ^= take == 3

    def outcome(self) -> Verdict | None:
        return None if self.left else "win" if self.is_odd else "loss"


class Passing(Pile):
    """There is one pass in the game, and the key does not say whether it is spent."""

    passes = 1

    def moves(self) -> list[int]:
        return super().moves() + [0] * self.passes

    def play(self, take: int) -> None:
        super().play(take)
        self.passes -= take == 0

    def undo(self, take: int) -> None:
        super().undo(take)
        self.passes += take == 0


class Counted(Domineering):
    def key(self) -> Any:
        return len(self.free)


class Halved(Domineering):
    def key(self) -> Any:
        return {cell for cell in self.free if cell[0] > 0}


QUESTIONS: dict[str, Callable[[Any], object]] = {
    "solve": plybound.solve,
    "in little memory": lambda game: plybound.solve(game, table="4k"),
    "distance": lambda game: plybound.solve(game, distance=True),
    "depth": lambda game: plybound.solve(game, depth=30),
    "pn": lambda game: plybound.solve(game, method="pn"),
    "retrograde": lambda game: plybound.solve(game, method="retrograde"),
    "best": plybound.best,
}


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize(
    "game", [Greedy(9), Greedy(60), Passing(21), Counted(4, 4), Halved(4, 5)], ids=type
)
def test_a_key_that_leaves_something_out_is_refused(game: Any, question: str) -> None:
    with pytest.raises(GameError, match=r"key\(\) leaves out part of the position: .* after"):
        QUESTIONS[question](game)


def test_such_a_key_gets_no_proof_file_and_passes_none(tmp_path: Path) -> None:
    with pytest.raises(GameError, match="leaves out"):
        plybound.solve(Greedy(20), proof=tmp_path / "proof")
    assert not list(tmp_path.iterdir())

    class Marked(Pile):
        """It differs from a plain pile only where a proof does not look."""

        marks = 0

        def play(self, take: int) -> None:
            super().play(take)
            self.marks += take == 3

        def undo(self, take: int) -> None:
            super().undo(take)
            self.marks -= take == 3

        def moves(self) -> list[int]:
            return super().moves() + ([6] if self.marks and self.left == 8 else [])

    plybound.solve(Pile(20), proof=tmp_path / "proof")
    with pytest.raises((GameError, plybound.ProofError)):
        plybound.verify(tmp_path / "proof", Marked(20))


@pytest.mark.parametrize("endless", [False, True])
def test_two_rooms_with_one_key_never_give_a_wrong_verdict(endless: bool) -> None:
    refused = 0
    for seed in range(150):

        class Blurred(Maze):
            twins = (5 + seed % 20, 6 + seed % 23)

            def key(self) -> int:
                return self.twins[0] if self.line[-1] in self.twins else self.line[-1]

        maze = Blurred(seed, 40, endless)
        try:
            answer = plybound.solve(maze, nodes=20_000)
        except GameError:
            refused += 1
        else:
            assert answer.verdict in ("unknown", VERDICTS[maze.values()[0]]), seed
    assert refused > 10


def test_a_key_that_leaves_out_a_count_of_plies_does_not_make_a_draw() -> None:
    class Timed(Maze):
        def moves(self) -> list[int]:
            return [(self.line[-1] + step) % 20 for step in (1, 2, 3)]

        def outcome(self) -> Verdict | None:
            return "loss" if len(self.line) > 200 else None

    with pytest.raises(GameError, match="leaves out"):
        plybound.solve(Timed(0, 20, endless=False))


def test_a_canonical_key_that_joins_a_win_and_a_loss_is_refused() -> None:
    class Folded(Pile):
        def canonical_key(self) -> int:
            return self.left // 2

    with pytest.raises(GameError, match=r"canonical_key\(\) leaves out"):
        plybound.solve(Folded(30))


def test_keys_may_join_positions_that_play_alike_or_are_worth_the_same() -> None:
    @dataclass(frozen=True)
    class Nim:
        piles: tuple[int, ...]
        turn: int = 0

        def mover(self) -> int:
            return self.turn

        def moves(self) -> list[tuple[int, int]]:
            return [(at, left) for at, pile in enumerate(self.piles) for left in range(pile)]

        def after(self, move: tuple[int, int]) -> "Nim":
            at, left = move
            return Nim((*self.piles[:at], left, *self.piles[at + 1 :]), 1 - self.turn)

        def outcome(self) -> Verdict | None:
            return None if any(self.piles) else "loss"

        def key(self) -> list[int]:
            return sorted(self.piles)

    class Periodic(Pile):
        def canonical_key(self) -> int:
            return 1 if 1 <= self.left <= 3 else self.left

    assert plybound.solve(Nim((1, 3, 5, 7))).verdict == "loss"
    assert plybound.solve(Periodic(30), all_moves=True).verdict == "win"


def test_an_undo_that_fails_only_far_from_the_root_is_refused() -> None:
    class Slipping(Pile):
        def play(self, take: int) -> None:
            self.past = [*getattr(self, "past", []), (self.left, self.turn)]
            super().play(take)

        def undo(self, take: int) -> None:
            self.left, self.turn = self.past.pop()
            self.left += self.left == 5

    with pytest.raises(GameError, match=r"after .*: undoing . gives another position"):
        plybound.solve(Slipping(40))


@pytest.mark.parametrize("left", range(5, 12))
def test_an_undo_that_forgets_what_only_the_end_shows_is_refused(left: int) -> None:
    forgetful = type("Forgetful", (Greedy,), {"key": None, "undo": Pile.undo})(left)
    with pytest.raises(GameError, match="undo"):
        plybound.solve(forgetful)


def test_copies_may_share_one_position() -> None:
    shared = type("Shared", (Pile,), {"__deepcopy__": lambda self, memo: self})(21)
    assert plybound.solve(shared).move == 1
    assert (shared.left, shared.turn) == (21, 0)


def test_the_test_adds_a_few_thousand_moves_and_a_small_share() -> None:
    plays = 0

    class Counting(Domineering):
        def play(self, move: Any) -> None:
            nonlocal plays
            plays += 1
            super().play(move)

    nodes = plybound.solve(Counting(4, 5)).nodes
    tested, plays = plays, 0
    assert not plybound.solve(Counting(4, 5), nodes=nodes - 1).proved
    assert plays < tested < 1.04 * plays + 5000


def test_the_check_of_an_endless_game_makes_a_few_calls_for_each_move() -> None:
    calls = 0

    @dataclass(frozen=True)
    class Ring:
        place: int = 0
        turn: int = 0
        endless = True

        def mover(self) -> int:
            return self.turn

        def moves(self) -> range:
            return range(1, 6)

        def after(self, step: int) -> "Ring":
            nonlocal calls
            calls += 1
            return Ring((self.place + step) % 100, 1 - self.turn)

        def outcome(self) -> None:
            return None

        def key(self) -> int:
            return self.place

    assert plybound.check(Ring()) == (200, 200, True)
    assert calls < 200 * 5 * 20
