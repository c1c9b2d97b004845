"""Puzzles, against a search that knows only the rules."""

import copy
import pickle
import warnings
from typing import Any

import pytest
from games import Coins, Domineering, Maze, Pile

import plybound
from plybound import Board, Verdict


class Misere(Pile):
    """Whoever takes the last stone loses."""

    def outcome(self) -> Verdict | None:
        return None if self.left else "win"


def after(game: Any, move: Any) -> Any:
    if hasattr(game, "after"):
        return game.after(move)
    game = copy.deepcopy(game)
    game.play(move)
    return game


def wins(game: Any, player: int, plies: int) -> bool:
    is_to_move = game.mover() == player
    if game.outcome() is not None:
        return bool(game.outcome() == ("win" if is_to_move else "loss"))
    results = (wins(after(game, move), player, plies - 1) for move in game.moves())
    return plies > 0 and (any(results) if is_to_move else all(results))


def assert_sound(puzzle: plybound.Puzzle, depth: int) -> None:
    game, solver = puzzle.game, puzzle.game.mover()
    winning = [move for move in game.moves() if wins(after(game, move), solver, depth - 1)]
    assert winning == [puzzle.move] == puzzle.solution[:1]
    for move, left in zip(puzzle.solution, reversed(range(depth)), strict=True):
        assert not wins(game, solver, left)
        game = after(game, move)
        assert wins(game, solver, left)


def test_a_bundled_game_gives_the_same_on_any_threads() -> None:
    found = plybound.puzzles("connect4", depth=5, count=6, seed=3)
    assert found == plybound.puzzles(Board("connect4"), depth=5, count=6, seed=3, threads=1)
    assert found != plybound.puzzles("connect4", depth=5, count=6, seed=4)
    for puzzle in found:
        assert puzzle.game.position == puzzle.position == "".join(puzzle.history)
        answer = plybound.solve(puzzle.game, depth=5, all_moves=True)
        assert [it.move for it in answer.moves or [] if it.win_within] == [puzzle.move]
    assert set(found[0].to_dict()) >= {"position", "move", "solution", "difficulty"}
    assert pickle.loads(pickle.dumps(found[0])).game.position == found[0].position


def test_a_class_gives_its_own_moves_and_positions() -> None:
    start = Domineering(4, 4)
    found = plybound.puzzles(start, depth=3, count=5)
    assert len({(frozenset(it.game.free), it.game.turn) for it in found}) == 5
    assert len(start.free) == 16
    for puzzle in found:
        assert_sound(puzzle, 3)


def test_a_small_game_gives_all_that_it_has_and_warns() -> None:
    with pytest.warns(RuntimeWarning, match="found 6 of 10 puzzles"):
        found = plybound.puzzles(Misere(15), depth=4, patience=200)
    assert {(it.game.left, it.game.turn) for it in found} == {
        (left, turn) for left in (6, 7, 8) for turn in (0, 1)
    }
    with pytest.warns(RuntimeWarning, match="an even number of plies, so try `depth` 2"):
        assert plybound.puzzles(Misere(15), depth=3, patience=20) == []


def test_a_class_with_no_key_gives_no_position_twice() -> None:
    with pytest.warns(RuntimeWarning):
        found = plybound.puzzles(Coins((3, 3, 3, 1, 5, 4, 3, 3)), depth=4, count=99, patience=100)
    assert len({it.game for it in found}) == len(found) > 1
    for puzzle in found:
        assert_sound(puzzle, 4)


@pytest.mark.parametrize("endless", [False, True])
def test_extra_turns_and_cycles(endless: bool) -> None:
    count = 0
    for seed in range(12):
        maze, depth = Maze(seed, 24, endless), 2 + seed % 3
        # Half of them do not say that they are endless.
        maze.endless = endless and seed % 2 == 0
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
            found = plybound.puzzles(maze, depth=depth, patience=20)
        for puzzle in found:
            assert_sound(puzzle, depth)
        count += len(found)
    assert count >= 5


def test_refusals() -> None:
    with pytest.raises(ValueError, match="depth=0"):
        plybound.puzzles("connect4", depth=0)
    with pytest.raises(ValueError, match="`count` must be"):
        plybound.puzzles("connect4", depth=3, count=0)
    with pytest.raises(ValueError, match="the game is over"):
        plybound.puzzles(Pile(0), depth=1)
    with pytest.raises(ValueError, match="`threads` needs"):
        plybound.puzzles(Pile(9), depth=3, threads=2)


def test_a_key_that_joins_different_positions_is_caught() -> None:
    class Careless(Pile):
        def key(self) -> Any:
            return self.left // 2

    with pytest.raises(plybound.GameError):
        plybound.puzzles(Careless(15), depth=3, count=1, patience=50)
