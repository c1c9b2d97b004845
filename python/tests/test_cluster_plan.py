"""The cluster's plan and its tree against brute force, with workers that answer at random."""

import random
from functools import cache
from typing import Any

import pytest

from plybound.cluster import Question
from plybound.cluster._plan import Plan
from plybound.cluster._program import Program
from plybound.cluster._tree import Tree


class RandomGame:
    """Positions are numbers, with transpositions, draws and extra turns."""

    def __init__(self, seed: int, top: int) -> None:
        self.random = chance = random.Random(seed)
        self.top, self.ends = top, [chance.randint(-top, top) for _ in range(60)]
        self.moves: list[list[Any]] = [
            [
                {"move": str(it), "position": str(it), "moves_again": chance.random() < 0.2}
                | {"twin": chance.randrange(40)}
                for it in chance.sample(range(number + 1, number + 12), chance.randint(1, 4))
            ]
            for number in range(48)
        ]
        self.value = cache(self._value)

    def _value(self, number: int) -> int:
        return max(map(self.worth, self.moves[number])) if number < 48 else self.ends[number]

    def worth(self, move: Any) -> int:
        return self.value(int(move["position"])) * (1 if move["moves_again"] else -1)

    def reply(self, request: Any, keeps_table: bool) -> tuple[Any, bytes]:
        findings = []
        for job in request["jobs"]:
            findings.append(self._finding(int(job["line"][-1]) if job["line"] else 0, job["least"]))
            if findings[-1]["is_open"] or self.random.random() < 0.3:
                break
        guess = self.random.randint(-self.top, self.top) if request["wants_a_guess"] else None
        return {"findings": findings, "keeps_table": keeps_table, "keys": 1, "guess": guess}, b"0 "

    def _finding(self, start: int, least: int) -> Any:
        number, splits = start, list[Any]()
        while number < 48 and self.random.random() < (0.4 if splits else 0.8):
            moves = self.random.sample(self.moves[number], len(self.moves[number]))
            count = self.random.randint(1, len(moves))
            # A move that does no better than a candidate may have been pruned.
            best = max(map(self.worth, moves[:count]))
            rest = max([-self.top, *(it for it in map(self.worth, moves[count:]) if it > best)])
            ceiling = self.random.choice([None, self.random.randint(rest, self.top)])
            split = {"moves": moves, "candidates": count, "ceiling": ceiling, "nodes": 1000}
            splits.append(split | {"failures": len(moves) - count})
            number = int(moves[0]["position"])
        value = self.value(start)
        lower = self.random.randint(least, value) if value >= least and not splits else None
        upper = self.random.randint(value, least - 1) if value < least and not splits else None
        lower = upper if upper == -self.top else lower
        moves = self.moves[start] if start < 48 and lower is not None else []
        good = [it["move"] for it in moves if lower is not None and self.worth(it) >= lower]
        bounds = {"lower": lower, "upper": upper, "move": self.random.choice(good or [None])}
        cost = {"nodes": 1000, "seconds": 0.25}
        return {"spelling": "", "is_open": bool(splits), "splits": splits, **bounds, **cost}


def resume(question: Question, results: list[Any], guess: int) -> Tree:
    tree = Tree(question)
    tree.guess = guess
    for result in results:
        tree.absorb(result)
    return tree


@pytest.mark.parametrize("top", [1, 20])
def test_the_value_is_right_however_workers_reply_come_and_go(top: int) -> None:
    splits = 0
    for seed in range(500):
        game, question = RandomGame(seed, top), Question("game", "0", margin=top > 1)
        chance, tree, results = game.random, Tree(question), []
        plan, running = Plan[int](question, Program.of(question), tree), dict[int, Any]()
        workers = list(range(chance.randint(1, 6)))
        while plan.wanted:
            if chance.random() < 0.05:
                running.pop(workers.pop(0), None)
                workers.append(chance.getrandbits(32))
            plan.staff(workers)
            for worker in plan.needless():
                del running[worker]
            running |= plan.requests([it for it in workers if it not in running])
            worker = chance.choice(list(running))
            results += plan.absorb(worker, game.reply(running.pop(worker)[0], seed % 5 > 0))
            assert tree.root.lower <= game.value(0) <= tree.root.upper, seed
            if chance.random() < 0.1:
                assert tree.wanted() == resume(question, results, tree.guess).wanted(), seed
        assert tree.root.lower == tree.root.upper, seed
        [move] = [move for move in game.moves[0] if move["move"] == tree.root.best_move]
        assert game.worth(move) == game.value(0), seed

        resumed = resume(question, results, 0)
        assert resumed.root.lower == resumed.root.upper == game.value(0), seed
        splits += sum(len(result["splits"]) for result in results)
    assert splits > 1000
