"""Reviews of games."""

import random

import pytest
from games import VERDICTS, Coins, Domineering, Maze, Pile

import plybound
from plybound import Board


def test_a_bundled_game_is_its_moves_however_they_are_given() -> None:
    spelled = plybound.review("connect4", "4455", nodes=5000)
    assert [it.move for it in spelled.moves] == list("4455")
    assert spelled.moves == plybound.review("connect4", moves="4 4 5 5", nodes=5000).moves
    assert spelled.moves == plybound.review(Board("connect4").after(4, 4, 5, 5), nodes=5000).moves
    slip = spelled.moves[3]
    assert (slip.verdict, slip.proved, slip.changed, slip.suspect) == ("loss", True, None, True)
    assert slip.best.move in ("3", "6")
    assert spelled.to_dict()["moves"][3]["best"]["proved"] is False


def test_a_class_gets_its_own_moves_back() -> None:
    found = plybound.review(Pile(9), moves=[2, 3, 1, 3])
    assert [it.changed for it in found.moves] == [True, False, False, False]
    assert [(it.move, it.best.move) for it in found.moves[:2]] == [(2, 1), (3, 3)]
    (corner,) = plybound.review(Domineering(3, 3), moves=[((0, 0), (1, 0))]).moves
    assert corner.best.move in [((0, 1), (1, 1)), ((1, 1), (2, 1))]


def test_margins() -> None:
    (greedy,) = plybound.review(Coins((2, 9, 4, 1)), moves=["left end"]).moves
    assert (greedy.margin, greedy.best.margin, greedy.points_lost) == (-4, 4, 8)
    assert greedy.best.move == "right end"


@pytest.mark.parametrize("endless", [False, True])
def test_every_proof_is_true(endless: bool) -> None:
    changes = 0
    for seed in range(20):
        maze, rng, rooms = Maze(seed, 30, endless), random.Random(seed), [0]
        while maze.exits[rooms[-1]] and len(rooms) < 12:
            rooms.append(rng.choice(maze.exits[rooms[-1]]))
        values = maze.values()
        for room, it in zip(rooms, plybound.review(maze, moves=rooms[1:]).moves, strict=False):
            worth = maze.value_of_move(values, room, it.move)
            assert it.verdict == VERDICTS[worth] if it.proved else endless and worth == 0
            assert it.changed in (None, worth < values[room])
            if it.best.proved:
                assert maze.value_of_move(values, room, it.best.move) == values[room]
            changes += it.changed is True
    assert changes > 10


def test_refusals() -> None:
    with pytest.raises(ValueError, match=r"moves\[1\]: 7 is not a legal move"):
        plybound.review(Pile(9), moves=[1, 7])
    with pytest.raises(ValueError, match="no moves to review"):
        plybound.review("checkers")
    with pytest.raises(TypeError, match="are a list"):
        plybound.review(Pile(9), moves="1 2")
