"""Learning an evaluation, and playing by it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

import pytest

import plybound

Square = tuple[int, int]
Domino = tuple[Square, Square]


class Domineering:
    """On 4x4, with the features of the bundled game."""

    feature_layout = (4, 4, 1)

    def __init__(self, covered: frozenset[Square] = frozenset(), turn: int = 0) -> None:
        self.covered, self.turn = covered, turn

    def mover(self) -> int:
        return self.turn

    def moves(self) -> list[Domino]:
        flat = [((row, column), (row, column + 1)) for row in range(4) for column in range(3)]
        every = flat if self.turn else [(one[::-1], other[::-1]) for one, other in flat]
        return [domino for domino in every if self.covered.isdisjoint(domino)]

    def after(self, domino: Domino) -> Self:
        return type(self)(self.covered | set(domino), 1 - self.turn)

    def outcome(self) -> plybound.Verdict | None:
        return None if self.moves() else "loss"

    def key(self) -> frozenset[Square]:
        return self.covered

    def features(self) -> Iterator[int]:
        return (4 * row + col if self.turn else 4 * col + row for row, col in self.covered)


def train(game: Any, out: Path, *position: str, **options: Any) -> plybound.Trained:
    options = {"games": 32, "bytes": 1000, "match_time": 0, **options}
    return plybound.train(game, *position, out=out, **options)


def test_a_bundled_game_trains_and_goes_on(tmp_path: Path) -> None:
    out, news = tmp_path / "4x4.weights", list[plybound.Progress]()
    trained = train("reversi", out, "4x4", match_time="1ms", progress=news.append)
    assert (trained.games, trained.bytes, news[-1].nodes) == (32, out.stat().st_size, 32)
    assert trained.history[0].model == trained.model
    for match in (trained.monte_carlo, trained.own_evaluation):
        assert match is not None
        assert match.low <= match.score <= match.high
    assert train(plybound.Board("reversi", "4x4"), out, games=40).games == 40

    own, learned = (plybound.best("reversi", "4x4", depth=1, weights=it) for it in (None, out))
    assert own.score != learned.score
    with pytest.raises(ValueError, match="for reversi, not for checkers"):
        plybound.best("checkers", weights=out)
    with pytest.raises(TypeError, match="solve has no option 'weights'"):
        plybound.solve("reversi", "4x4", weights=out)  # type: ignore[call-arg]


def test_a_class_trains_and_plays(tmp_path: Path) -> None:
    out, again = tmp_path / "one", tmp_path / "again"
    assert train(Domineering(), out).own_evaluation is None
    train(Domineering(), again)
    assert out.read_bytes() == again.read_bytes()

    weights = plybound.Weights(out, Domineering())
    later = Domineering().after(((0, 1), (1, 1)))
    assert plybound.best(later, nodes=30, weights=weights).search != "monte-carlo"
    answer = plybound.best(later, weights=weights)
    assert (answer.verdict, answer.proved) == (plybound.solve(later).verdict, True)
    with pytest.raises(TypeError, match=r"plybound.Weights\(path, start\)"):
        plybound.best(later, weights=out)
    with pytest.raises(ValueError, match="from another start"):
        plybound.Weights(out, later)
    with pytest.raises(FileNotFoundError):
        plybound.Weights(tmp_path / "none", later)


def test_the_same_game_in_another_language_has_the_same_scores(tmp_path: Path) -> None:
    out = tmp_path / "4x4.weights"
    train("domineering", out, "4x4", games=2000)
    weights = plybound.Weights(out, Domineering())
    # At these levels the bundled game goes by its rules alone, as the class does.
    own = plybound.best(Domineering(), level=2, noise=0, weights=weights)
    bundled = plybound.best("domineering", "4x4", level=2, noise=0, weights=out)
    assert own.score == bundled.score != 0


def test_an_exception_in_progress_keeps_the_weights_so_far(tmp_path: Path) -> None:
    def stop(progress: plybound.Progress) -> None:
        if progress.nodes > 100:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(Domineering(), tmp_path / "out", games=10**9, progress=stop)
    assert train(Domineering(), tmp_path / "out", games=1).games > 100


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"feature_layout": None}, "lists no features"),
        ({"features": None}, "lists no features"),
        ({"feature_layout": (4, 4)}, "must be a count"),
        ({"feature_layout": 10}, "whole numbers from 0 to 9"),
        ({"features": lambda _: 3}, "features.. returned 3"),
    ],
)
def test_faulty_features_are_named(tmp_path: Path, members: dict[str, Any], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        train(type("Faulty", (Domineering,), members)(), tmp_path / "out")
    assert not list(tmp_path.iterdir())
