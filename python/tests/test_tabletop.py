"""Classes with dice, hidden cards or more players."""

import math
import os
import random
import signal
import subprocess
import sys
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, Self

import pytest

import plybound
from plybound import GameError


class Pig:
    """Roll as often as you dare: a 1 loses the turn's points. The first to 20 wins."""

    def __init__(self, *banked: int, points: int = 0) -> None:
        self.players: Any = len(banked)
        self.banked, self.points, self.turn = list(banked), points, 0

    def mover(self) -> Any:
        return self.turn

    def moves(self) -> Any:
        return ["roll", "hold"]

    def play(self, move: str, random: Random) -> None:
        if move == "hold":
            self.banked[self.turn] += self.points
        elif (pips := random.randint(1, 6)) > 1:
            self.points += pips
            return
        self.points, self.turn = 0, (self.turn + 1) % self.players

    def rewards(self) -> Any:
        return [points >= 20 for points in self.banked] if max(self.banked) >= 20 else None


class Guess:
    """Name the other's card, which is a 2 three times in five. It is shown, or it is not."""

    def __init__(self, card: int, is_shown: bool = False) -> None:
        self.card, self.is_shown, self.named = card, is_shown, list[int]()

    def mover(self) -> int:
        return 0

    def moves(self) -> list[int]:
        return [0, 1, 2]

    def play(self, move: int, random: Random) -> None:
        self.named.append(move)

    def rewards(self) -> list[int] | None:
        return [self.named == [self.card], self.named != [self.card]] if self.named else None

    def view(self) -> Any:
        return self.card if self.is_shown else None, self.named

    @classmethod
    def deal(cls, view: Any, random: Random) -> Self:
        card, named = view
        game = cls(random.choice([0, 1, 2, 2, 2]) if card is None else card, card is not None)
        game.named = named
        return game


class Bet(NamedTuple):
    """For one player, who may pay to see a coin before calling it. It never changes."""

    unit: float = 1
    base: float = 0
    coin: int | None = None
    won: float | None = None

    @property
    def players(self) -> int:
        return 1

    def mover(self) -> int:
        return 0

    def moves(self) -> list[Any]:
        return ["pass", "look"] if self.coin is None else [0, 1]

    def after(self, move: Any, random: Random) -> "Bet":
        if move == "look":
            return self._replace(coin=random.randrange(2))
        return self._replace(won=0.6 if move == "pass" else float(move == self.coin))

    def rewards(self) -> list[float] | None:
        return None if self.won is None else [self.base + self.unit * self.won]


class Pick:
    """The last player picks one of the `prizes`' keys, and gets its value."""

    def __init__(self, prizes: dict[Any, float], players: int = 2) -> None:
        self.prizes, self.players, self.won = prizes, players, list[float]()

    def mover(self) -> int:
        return self.players - 1

    def moves(self) -> Any:
        return list(self.prizes)

    def play(self, move: Any, random: Random) -> None:
        self.won = [0.0] * (self.players - 1) + [self.prizes[move]]

    def rewards(self) -> list[float] | None:
        return self.won or None


class Suit(Enum):
    HEARTS = 1
    SPADES = 2


@dataclass(frozen=True)
class Card:
    suit: Suit
    marks: frozenset[str]


class Token:
    """Its copies are not equal to it."""

    def __init__(self, number: int) -> None:
        self.number = number


def facts(answer: plybound.Analysis) -> dict[str, Any]:
    return answer.to_dict() | {"seconds": None}


def pig_with(**members: Any) -> Any:
    return type("Odd", (Pig,), members)(0, 0)


@pytest.mark.parametrize("others", [1, 2, 7])
def test_dice_are_weighed(others: int) -> None:
    assert plybound.best(Pig(0, *[19] * others, points=14), playouts=1000).move == "roll"
    answer = plybound.best(Pig(0, *[19] * others, points=20), playouts=1000)
    assert answer.move == "hold"
    assert answer.reward == pytest.approx(1, abs=0.01)
    assert (answer.verdict, answer.proved, answer.search) == ("unknown", False, "monte-carlo")


def test_the_search_does_not_see_a_hidden_card() -> None:
    answers = [plybound.best(Guess(card), playouts=2000, top=3) for card in range(3)]
    assert facts(answers[0]) == facts(answers[1]) == facts(answers[2])
    assert answers[0].move == 2
    assert answers[0].reward == pytest.approx(0.6, abs=0.1)
    shown = [plybound.best(Guess(card, is_shown=True), playouts=200).move for card in range(3)]
    assert shown == [0, 1, 2]


def test_the_position_is_left_as_it_was() -> None:
    for game in (Guess(1), Pig(3, 4, points=5)):
        before = repr(vars(game))
        plybound.best(game, playouts=20)
        plybound.check(game, positions=20)
        assert repr(vars(game)) == before


@pytest.mark.parametrize(("unit", "base"), [(1, 0), (1e-300, 0), (1.7e308, 0), (1, -1e12)])
def test_a_plan_may_depend_on_the_dice_at_any_scale(unit: float, base: float) -> None:
    answer = plybound.best(Bet(unit, base), playouts=2000)
    assert answer.move == "look"
    assert 0.75 < ((answer.reward or 0) - base) / unit < 1.01


@pytest.mark.parametrize("seed", range(8))
def test_a_reward_may_dwarf_the_first_ones(seed: int) -> None:
    prizes = {"a": 1e-20, "b": -1e-20, "c": 1e20, "d": 2e20}
    answer = plybound.best(Pick(prizes, players=8), nodes=500, seed=seed)
    assert answer.move == "d"
    assert answer.reward == pytest.approx(2e20, rel=0.01)
    assert (answer.nodes, answer.stopped) == (500, "nodes")


def test_the_answer_is_the_object_that_the_position_lists() -> None:
    cards = [Card(suit, frozenset(marks)) for suit in Suit for marks in ("ab", "abc")]
    for moves in (cards, [Token(1), Token(2)], [-1, 2**70, 0.5, None, (1, 2), Suit.HEARTS]):
        for move in moves:
            game = Pick({other: other is move for other in moves})
            assert plybound.best(game, playouts=300).move is move


def test_a_seed_repeats_a_run_in_any_process() -> None:
    script = """
import plybound
from test_tabletop import Card, Pig, Suit, facts
class Loose(Pig):
    def moves(self):
        return {Card(suit, frozenset(marks)) for suit in Suit for marks in ("hold", "roll", "go")}
    def play(self, card, random):
        super().play("hold" if "h" in card.marks else "roll", random)
for seed in (1, 2):
    answer = plybound.best(Loose(10, 10), playouts=100, seed=seed)
    print(answer.nodes, answer.reward, answer.move.suit, sorted(answer.move.marks))
"""
    runs = {
        subprocess.check_output(
            [sys.executable, "-c", script],
            cwd=Path(__file__).parent,
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            text=True,
        )
        for hash_seed in "123"
    }
    assert len(runs) == 1
    assert len(set(runs.pop().splitlines())) == 2


def test_budgets() -> None:
    game = Pig(10, 10)
    for nodes in (0, 1, 777):
        answer = plybound.best(game, nodes=nodes)
        assert (answer.nodes, answer.stopped, answer.move in game.moves()) == (nodes, "nodes", True)
    assert plybound.best(game, playouts=50).playouts == 50
    weak, strong = (plybound.best(game, level=level).playouts or 0 for level in (1, 5))
    assert 0 < weak < strong
    assert plybound.best(game, time="10ms").stopped == "time"
    assert plybound.best(game, clock="100ms").stopped == "time"
    assert 1024 < plybound.best(game, playouts=200, memory="2KiB").memory_bytes <= 2048
    with pytest.raises(ValueError, match="memory too small"):
        plybound.best(game, memory=1)


def test_a_forced_move_or_none_takes_no_thought() -> None:
    assert plybound.best(Pick({"only": 1}), time="1h").move == "only"
    assert plybound.best(Pig(20, 0), time="1h").move is None


def test_the_top_moves_come_best_first() -> None:
    answer = plybound.best(Pick({"a": 1, "b": 3, "c": 2}), playouts=1000, top=5)
    ranking = answer.moves or []
    assert ranking[0].move == answer.move == "b"
    assert {it.move: round(it.reward or 0) for it in ranking} == {"a": 1, "b": 3, "c": 2}
    assert sum(it.playouts or 0 for it in ranking) <= 1000


def test_an_evaluation_ends_a_short_playout() -> None:
    game = pig_with(rewards=lambda _: None, evaluate=lambda it: it.banked)
    game.points = 50
    answer = plybound.best(game, playouts=300, playout_plies=0)
    assert answer.move == "hold"
    assert answer.nodes < 300 * 50


def test_a_game_need_not_end() -> None:
    assert plybound.best(pig_with(rewards=lambda _: None), playouts=2).playouts == 2


def test_a_key_stands_for_attributes_that_cannot_be_read() -> None:
    game = pig_with(key=None)
    game.itself = game
    with pytest.raises(GameError, match=r"a position with no key\(\) is nested"):
        plybound.best(game, playouts=5)
    type(game).key = lambda it: (it.banked, it.points)
    assert plybound.best(game, playouts=5).playouts == 5


@pytest.mark.parametrize("method", ["mover", "moves", "play", "rewards", "view", "deal"])
def test_an_exception_comes_back_whole(method: str) -> None:
    error = KeyError("mine")

    def fail(*arguments: Any) -> Any:
        raise error

    game = type("Odd", (Guess,), {method: classmethod(fail) if method == "deal" else fail})(0)
    for question in (plybound.check, plybound.best):
        with pytest.raises(KeyError) as caught:
            question(game)
        assert caught.value is error
        assert caught.traceback[-1].name == "fail"


def test_ctrl_c_ends_a_search() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        plybound.best(Pig(0, 0), time="1h", progress=lambda _: signal.raise_signal(signal.SIGINT))


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"mover": lambda _: 2}, r"mover\(\) returned 2, but it must return 0 to 1"),
        ({"mover": lambda _: "north"}, r"mover\(\) returned 'north'"),
        ({"moves": lambda _: []}, "no move"),
        ({"moves": lambda it: [] if it.points else ["roll", "hold"]}, "no move"),
        ({"rewards": lambda it: [math.nan, 0] if it.points else None}, "nan.*a finite number"),
        ({"rewards": lambda it: [0, -math.inf] if it.points else None}, "inf.*a finite number"),
        ({"rewards": lambda it: [0, 0, 1] if it.points else None}, "`players` is 2"),
        ({"rewards": lambda _: False}, r"rewards\(\) returned False"),
    ],
)
def test_a_broken_rule_is_named(members: dict[str, Any], message: str) -> None:
    for question in (plybound.best, plybound.check):
        with pytest.raises(GameError, match=message):
            question(pig_with(**members))


def test_a_class_that_will_not_do_is_named() -> None:
    for players in (0, 9):
        with pytest.raises(GameError, match=f"Pig.players must be .* 1 to 8, not {players}"):
            plybound.best(Pig(*[0] * players))
    with pytest.raises(TypeError, match="Odd is not a game: it has no deal"):
        plybound.best(pig_with(view=lambda _: 0))
    with pytest.raises(TypeError, match=r"Odd\.deal must be a class method"):
        plybound.best(pig_with(view=lambda _: 0, deal=lambda it, view, random: it))


def test_a_move_that_is_legal_only_in_a_deal_is_no_answer() -> None:
    class Stray(Guess):
        def moves(self) -> list[int]:
            return [self.card]

    with pytest.raises(GameError, match=r"deal\(\) gives .* a move that is not legal"):
        plybound.best(Stray(7))


def test_what_needs_a_verdict_is_refused() -> None:
    game: Any = Pig(0, 0)
    with pytest.raises(TypeError, match=r"Pig has rewards.*only `best` and `check`"):
        plybound.solve(game)
    options: dict[str, Any] = {"depth": 2, "driver": "mtdf", "noise": 1, "pruning": False}
    for name, value in options.items():
        with pytest.raises(ValueError, match=f"`{name}` is not for a game with dice"):
            plybound.best(game, **{name: value})


@pytest.mark.parametrize("game", [Pig(0, 0, 0), Guess(1), Bet(), Pick({Token(1): 1}), Pig(20, 0)])
def test_a_sound_game_passes_the_check(game: plybound.Tabletop) -> None:
    assert plybound.check(game, positions=200) > 0


def test_the_check_finds_chance_from_elsewhere() -> None:
    game = pig_with(play=lambda it, move, _: Pig.play(it, move, random.SystemRandom()))
    with pytest.raises(GameError, match="another result from the same random numbers"):
        plybound.check(game)


def test_the_check_finds_a_deal_that_does_not_fit() -> None:
    class Forgetful(Guess):
        @classmethod
        def deal(cls, view: Any, random: Random) -> Self:
            return cls(0)

    with pytest.raises(GameError, match="a deal of its view has another view"):
        plybound.check(Forgetful(1, is_shown=True))


def test_the_check_names_moves() -> None:
    with pytest.raises(GameError, match="'roll' is listed 2 times"):
        plybound.check(pig_with(moves=lambda _: ["roll", "roll"]))
