"""Races plybound against OpenSpiel's searches and easyAI's, in processor time.

Usage: python benches/race.py [--limit SECONDS] [WORD ...]

It runs the positions whose names hold any WORD, and fails if two verdicts differ. It needs an
optimised plybound, `open-spiel` and `easyAI`.
"""

import argparse
import multiprocessing
import resource
import time
from collections.abc import Callable
from functools import partial
from multiprocessing.connection import Connection
from typing import Any

import easyAI
import pyspiel
from open_spiel.python.algorithms.minimax import alpha_beta_search

import plybound
from plybound import Verdict, openspiel

Search = Callable[[], int]

OPENSPIEL = [
    "breakthrough(rows=5,columns=4)",
    "clobber(rows=3,columns=6)",
    "connect_four(rows=4,columns=5)",
    "dots_and_boxes(num_rows=2,num_cols=3)",
    "havannah(board_size=3)",
    "hex(board_size=4)",
    "mnk(m=4,n=4,k=4)",
    "nim(pile_sizes=1;3;5;7)",
    "y(board_size=5)",
    "misere(game=clobber(rows=4,columns=4))",
]
DOMINEERING = [(5, 6)]
CONNECT_FOUR = [(5, 4), (4, 6)]
WIN = 100


class Domineering:
    def __init__(self, rows: int, columns: int) -> None:
        squares = [(row * columns + c, row, c) for row in range(rows) for c in range(columns)]
        self.dominoes = (
            [(1 | 1 << columns) << square for square, row, _ in squares if row + 1 < rows],
            [3 << square for square, _, column in squares if column + 1 < columns],
        )
        self.covered = self.turn = 0

    def mover(self) -> int:
        return self.turn

    def moves(self) -> list[int]:
        covered = self.covered
        return [domino for domino in self.dominoes[self.turn] if not domino & covered]

    def play(self, domino: int) -> None:
        self.covered ^= domino
        self.turn ^= 1

    undo = play

    def outcome(self) -> Verdict | None:
        covered = self.covered
        for domino in self.dominoes[self.turn]:
            if not domino & covered:
                return None
        return "loss"

    def key(self) -> int:
        return self.covered


class ConnectFour:
    ordered = True

    def __init__(self, columns: int, rows: int) -> None:
        self.rows, self.squares = rows, columns * rows
        self.order = sorted(range(columns), key=lambda column: abs(2 * column + 1 - columns))
        self.heights, self.stones, self.played = [0] * columns, [0, 0], 0

    def mover(self) -> int:
        return self.played & 1

    def moves(self) -> list[int]:
        return [column for column in self.order if self.heights[column] < self.rows]

    def play(self, column: int) -> None:
        self.stones[self.played & 1] ^= 1 << column * (self.rows + 1) + self.heights[column]
        self.heights[column] += 1
        self.played += 1

    def undo(self, column: int) -> None:
        self.played -= 1
        self.heights[column] -= 1
        self.stones[self.played & 1] ^= 1 << column * (self.rows + 1) + self.heights[column]

    def outcome(self) -> Verdict | None:
        stones = self.stones[~self.played & 1]
        for step in (1, self.rows, self.rows + 1, self.rows + 2):
            pairs = stones & stones >> step
            if pairs & pairs >> 2 * step:
                return "loss"
        return "draw" if self.played == self.squares else None

    def key(self) -> int:
        return self.stones[0] << len(self.heights) * (self.rows + 1) | self.stones[1]


class ForEasyAI(easyAI.TwoPlayerGame):  # type: ignore[misc]
    """The same object's own methods, with take-back and a table's key."""

    possible_moves = make_move = None

    def __init__(self, game: Any) -> None:
        self.game, self.players, self.current_player = game, [None, None], 1
        self.possible_moves, self.make_move, self.unmake_move = game.moves, game.play, game.undo
        self.ttentry = game.key

    def is_over(self) -> bool:
        return self.game.outcome() is not None

    def scoring(self) -> int:
        return -WIN if self.game.outcome() == "loss" else 0


def sign(number: float) -> int:
    return (number > 0) - (number < 0)


def proved(answer: plybound.Analysis) -> int:
    assert answer.proved
    return {"win": 1, "draw": 0, "loss": -1}[answer.verdict]


def openspiel_searches(name: str) -> dict[str, Search]:
    game = pyspiel.load_game(name)

    def mcts() -> int:
        rollouts = pyspiel.RandomRolloutEvaluator(1, 0)
        bot = pyspiel.MCTSBot(game, rollouts, 2, 2**31 - 1, 4000, True, 0, False)
        return sign(bot.mcts_search(game.new_initial_state()).outcome[0])

    return {
        "plybound": lambda: proved(openspiel.solve(game)),
        "alpha-beta": lambda: sign(alpha_beta_search(game, maximum_depth=999)[0]),
        "MCTS solver": mcts,
    }


def python_searches(game: Any) -> dict[str, Search]:
    def negamax() -> int:
        search = easyAI.Negamax(50, win_score=WIN, tt=easyAI.TranspositionTable())
        search(ForEasyAI(game))
        return sign(search.alpha)

    return {
        "plybound": lambda: proved(plybound.solve(game)),
        "easyAI depth-first": lambda: easyAI.solve_with_depth_first_search(
            ForEasyAI(game), WIN, tt=easyAI.TranspositionTable()
        ),
        "easyAI Negamax": negamax,
    }


def run_within(search: Search, limit: int, results: Connection) -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (limit, limit))
    start = time.process_time()
    results.send((search(), time.process_time() - start))


def timed(search: Search, limit: int) -> tuple[int | None, float]:
    """The verdict and its seconds, or no verdict and the limit."""
    context = multiprocessing.get_context("fork")
    reader, writer = context.Pipe(duplex=False)
    process = context.Process(target=run_within, args=(search, limit, writer))
    process.start()
    process.join()
    if reader.poll():
        verdict, seconds = reader.recv()
        return verdict, seconds
    if (process.exitcode or 0) >= 0:
        raise SystemExit("a search failed")
    return None, limit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limit", type=int, default=10, help="seconds for each search")
    parser.add_argument("words", nargs="*", default=[""])
    arguments = parser.parse_args()
    races = {name: partial(openspiel_searches, name) for name in OPENSPIEL}
    for kind, sizes in ((Domineering, DOMINEERING), (ConnectFour, CONNECT_FOUR)):
        races |= {f"{kind.__name__}{size}": partial(python_searches, kind(*size)) for size in sizes}
    for name, searches in races.items():
        if not any(word in name for word in arguments.words):
            continue
        results = {who: timed(search, arguments.limit) for who, search in searches().items()}
        cells = [f"{who} {'>' * (v is None)}{s:.3f} s" for who, (v, s) in results.items()]
        verdicts = {verdict for verdict, _ in results.values()} - {None}
        if len(verdicts) > 1:
            raise SystemExit(f"{name}: the verdicts differ: {results}")
        ours, seconds = results.pop("plybound")
        theirs, fastest = min(results.values(), key=lambda result: result[1])
        ratio = "-" if ours is None else f"{'>' * (theirs is None)}{fastest / seconds:.1f}x"
        print(name, *verdicts, *cells, ratio, sep="\t", flush=True)


if __name__ == "__main__":
    main()
