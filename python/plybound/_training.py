"""Learning an evaluation by self-play."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from . import _native
from ._board import Board, Moves, words
from ._game import Methods
from ._options import Duration, Path, ProgressOption
from ._progress import TrainingProgress, reporter
from ._questions import Subject, for_search, refuse_place


class Match(NamedTuple):
    """How the learned evaluation fared at equal time."""

    score: float
    """Its share of the points, from 0 to 1."""
    low: float
    """With `high`, a 95% interval for the score."""
    high: float
    wins: int
    draws: int
    losses: int
    seconds_per_move: float


class Rating(NamedTuple):
    """One model's lead in one play-off."""

    games: int
    seconds: float
    model: str
    elo: float


@dataclass
class Trained:
    """What `train` has made."""

    model: str
    bytes: int
    games: int
    seconds: float
    history: list[Rating]
    own_evaluation: Match | None
    """`None` if the game has no evaluation, or no match was played."""
    monte_carlo: Match | None


def train(
    game: Subject,
    position: str | None = None,
    *,
    out: Path,
    moves: Moves = (),
    time: Duration | None = None,
    games: int | str | None = None,
    bytes: int | str | None = None,
    seed: int | None = None,
    threads: int | None = None,
    match_time: Duration | None = None,
    progress: ProgressOption = None,
) -> Trained:
    """Learns an evaluation for so much `time`, or up to so many `games`, and writes it to `out`. If
    that file exists, it goes on from there.

    A class of your own needs `features()` and `feature_layout`, and trains on one thread.
    """
    limits = {"time": time, "games": games, "bytes": bytes, "match_time": match_time}
    options = for_search({"out": out, "seed": seed, "threads": threads, **limits})
    place = (position, words(moves))
    refuse_place(game, place)
    with reporter(progress, 1, TrainingProgress) as report:
        if isinstance(game, str):
            text = _native.train_bundled(game, place, options, report)
        elif isinstance(game, Board):
            text = _native.train_bundled(game.game, game._place, options, report)
        elif threads in (None, 1):
            text = _native.train_own(Methods(game), options, report)
        else:
            raise ValueError("`threads` needs a game that is written in Rust")
    record = json.loads(text)
    del record["interrupted"]
    record["history"] = [Rating(**rating) for rating in record["history"]]
    for rival in ("own_evaluation", "monte_carlo"):
        record[rival] = record[rival] and Match(**record[rival])
    return Trained(**record)
