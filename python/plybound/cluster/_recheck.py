"""Holds a journal against today's program, whose rules may not be those that it was made by."""

from contextlib import closing
from dataclasses import replace
from itertools import accumulate

import distributed

from . import _job
from ._job import NAMES, Move, Question, Result
from ._tree import LOSS, WIN, Tree
from ._workers import Workers

_LEAST_SECONDS = 5.0
_SHARE = 0.02
"""Of the journal's own time, if that is more."""
_START_SECONDS = 0.02


def contradiction(
    question: Question, client: distributed.Client, tree: Tree, results: list[Result]
) -> str | None:
    """Lists the moves of every split position again, and solves the quickest jobs again."""
    splits = {split["position"]: split["moves"] for it in results for split in it["splits"]}
    with closing(Workers(client, question, _job.moves)) as workers:
        for position, moves in workers.finish(list(splits)).items():
            if moves is not None and _as_set(moves) != _as_set(splits[position]):
                return f"{position!r} now has other moves"

    total = sum(result["seconds"] for result in results)
    seconds = max(_LEAST_SECONDS, _SHARE * total)
    solved = sorted((it["seconds"], it["position"]) for it in results if it["verdict"] is not None)
    costs = accumulate(cost + _START_SECONDS for cost, _ in solved)
    sample = [it for (_, it), cost in zip(solved, costs, strict=True) if cost <= seconds]
    if total <= seconds and (tree.root.lower, tree.root.upper) != (LOSS, WIN):
        sample.append(question.position)
    with closing(Workers(client, replace(question, job_seconds=seconds), _job.verdict)) as workers:
        for position, verdict in workers.finish(list(dict.fromkeys(sample))).items():
            node = tree.node(position)
            if verdict is not None and not node.lower <= verdict <= node.upper:
                return f"{position!r} is now a {NAMES[verdict]}"
    return None


def _as_set(moves: list[Move]) -> set[tuple[str, str, bool]]:
    return {(move["move"], move["position"], move["moves_again"]) for move in moves}
