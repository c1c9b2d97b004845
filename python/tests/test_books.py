"""Making an opening book, and playing from it."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest
from games import VERDICTS, Coins, Domineering, Maze, Pile

import plybound


def test_a_bundled_game_plays_from_its_book(tmp_path: Path) -> None:
    out = tmp_path / "book"
    made = plybound.book("connect4", "5x4", plies=3, out=out, threads=2)
    assert (made.verdict, made.proved, made.plies) == ("draw", True, 3)
    assert made.bytes == out.stat().st_size

    answers = [plybound.best("connect4", "5x4", book=out, seed=seed) for seed in range(30)]
    assert {(answer.search, answer.proved) for answer in answers} == {("book", True)}
    every = plybound.solve("connect4", "5x4", all_moves=True).moves or []
    assert {it.move for it in answers} == {it.move for it in every if it.verdict == "draw"}
    assert plybound.best("connect4", "5x4", book=out, level=2).search == "engine"
    with pytest.raises(ValueError, match="another board"):
        plybound.best("connect4", book=out)
    with pytest.raises(FileNotFoundError):
        plybound.best("connect4", book=tmp_path / "missing")


@pytest.mark.parametrize("endless", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_a_class_gets_true_moves_in_every_position(
    tmp_path: Path, seed: int, endless: bool
) -> None:
    maze = Maze(seed, 30, endless, padding=3)
    made = plybound.book(maze, plies=30, out=tmp_path / "book")
    book, values, found = plybound.Book(tmp_path / "book", maze), maze.values(), 0
    for room in range(30):
        maze.line = [room]
        answer = plybound.best(maze, book=book, nodes=50)
        if answer.search == "book":
            found += 1
            assert (answer.verdict, answer.proved) == (VERDICTS[values[room]], True)
            assert maze.value_of_move(values, room, answer.move) == values[room]
    assert made.complete
    assert found == made.positions > 5


def test_a_strategy_leaves_the_easy_positions_to_the_solver(tmp_path: Path) -> None:
    pile = Pile(41)
    made = plybound.book(pile, plies=41, side=0, solver_nodes=20, out=tmp_path / "book")
    book, searches = plybound.Book(tmp_path / "book", pile), []
    while pile.left > 0:
        answer = plybound.best(pile, book=book)
        searches.append(answer.search)
        assert answer.move == pile.left % 4
        pile.play(answer.move)
        pile.play(min(2, pile.left))
    assert searches == ["book"] * searches.count("book") + ["solver"] * searches.count("solver")
    assert made.complete
    assert 1 < searches.count("book") < len(searches)


class Mirrored(Domineering):
    def canonical_key(self) -> Any:
        return min(sorted(self.free), sorted((row, 3 - column) for row, column in self.free))


def test_mirror_images_share_an_entry(tmp_path: Path) -> None:
    start = Mirrored(4, 4)
    assert plybound.book(start, plies=2, out=tmp_path / "book").positions == 1 + 6
    book = plybound.Book(tmp_path / "book", start)
    for move in start.moves():
        start.play(move)
        answer = plybound.best(start, book=book)
        every = {it.move: it.verdict for it in plybound.solve(start, all_moves=True).moves or []}
        assert (answer.search, every[answer.move]) == ("book", answer.verdict)
        start.undo(move)


class Limited(Pile):
    """Its key leaves out the most that may be taken, which is the same all through one game."""

    def __init__(self, left: int, most: int) -> None:
        super().__init__(left)
        self.most = most

    def moves(self) -> list[Any]:
        return list(range(1, min(self.most, self.left) + 1))


def test_the_same_key_under_other_rules_gets_no_move_from_the_book(tmp_path: Path) -> None:
    plybound.book(Limited(21, 3), plies=6, out=tmp_path / "book")
    book = plybound.Book(tmp_path / "book", Limited(21, 3))
    assert plybound.best(Limited(18, 3), book=book).search == "book"
    for most in (2, 4):
        answer = plybound.best(Limited(18, most), book=book)
        assert (answer.search, answer.verdict) == ("engine", "win" if most == 4 else "loss")
        with pytest.raises(ValueError, match="other rules"):
            plybound.Book(tmp_path / "book", Limited(21, most))


WORDS = """
import sys, plybound
class Words:
    def __init__(self): self.left, self.turn = {"ant", "bee", "cow", "dog", "eel"}, 0
    def mover(self): return self.turn
    def moves(self): return list(self.left)
    def play(self, word): self.left, self.turn = self.left - {word}, 1 - self.turn
    def undo(self, word): self.left, self.turn = self.left | {word}, 1 - self.turn
    def outcome(self): return "loss" if "cow" not in self.left else None
    def key(self): return frozenset(self.left)
if sys.argv[1] == "0":
    plybound.book(Words(), plies=2, out="book")
answer = plybound.best(Words(), book=plybound.Book("book", Words()))
print(answer.search, answer.move)
"""


def test_a_book_outlasts_the_order_of_a_set(tmp_path: Path) -> None:
    for seed in "0123":
        printed = subprocess.check_output(
            [sys.executable, "-c", WORDS, seed],
            cwd=tmp_path,
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
        assert printed.split() == [b"book", b"cow"]


class Forgetful(Domineering):
    def key(self) -> Any:
        return len(self.free)


def test_what_cannot_have_a_book_is_told_why(tmp_path: Path) -> None:
    out = tmp_path / "book"
    with pytest.raises(plybound.GameError, match="needs key"):
        plybound.book(Coins((1, 2, 3)), plies=2, out=out)
    with pytest.raises(plybound.GameError, match="key"):
        plybound.book(Forgetful(4, 4), plies=2, out=out)
    with pytest.raises(ValueError, match="first"):
        plybound.book(Pile(9), plies=2, out=out, side="north")
    assert not out.exists()
    with pytest.raises(TypeError, match=r"plybound\.Book"):
        plybound.best(Pile(9), book=out)
