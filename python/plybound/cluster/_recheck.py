"""Holds a journal against today's program, whose rules may not be those that it was made by."""

import time
from itertools import accumulate
from typing import Any

from . import _process
from ._job import NAMES, Move, Question, Result
from ._program import Program
from ._tree import Tree
from ._workers import Slot, Workers

_LEAST_SECONDS = 5.0
_SHARE = 0.02
"""Of the journal's own time, if that is more."""
_START_SECONDS = 0.02
_LISTS_PER_TASK = 100
_JOBS_PER_LOOK = 16


def contradiction(
    question: Question, workers: Workers, tree: Tree, results: list[Result]
) -> str | None:
    """Lists the moves of every split position again, and solves the quickest jobs again."""
    program = Program.of(question)

    def ask(requests: list[dict[str, Any]]) -> list[Any]:
        def task(slot: Slot, request: dict[str, Any]) -> tuple[Any, ...]:
            return _process.ask, program, slot.number, (request, b"")

        return [reply for reply, _ in workers.finish(task, requests)]

    try:
        return _other_moves(program, ask, tree, results) or _other_value(
            question, ask, tree, results
        )
    finally:
        if results:
            workers.close(_process.end_run, program.run)


def _other_moves(program: Program, ask: Any, tree: Tree, results: list[Result]) -> str | None:
    splits = {split["position"]: split["moves"] for it in results for split in it["splits"]}
    # A line is played only once its moves are known to be legal still.
    for length in sorted({len(tree.node(position).line) for position in splits}):
        positions = [it for it in splits if len(tree.node(it).line) == length]
        lines, starts = (
            [tree.node(it).line for it in positions],
            range(0, len(positions), _LISTS_PER_TASK),
        )
        replies = ask([{"lists": lines[start : start + _LISTS_PER_TASK]} for start in starts])
        lists = [moves for reply in replies for moves in reply["lists"]]
        for position, moves in zip(positions, lists, strict=True):
            program.name_positions(position, moves)
            if _as_set(moves) != _as_set(splits[position]):
                return f"{position!r} now has other moves"
    return None


def _other_value(question: Question, ask: Any, tree: Tree, results: list[Result]) -> str | None:
    total = sum(result["seconds"] for result in results)
    seconds = max(_LEAST_SECONDS, _SHARE * total)
    proving = (it for it in results if (it["lower"], it["upper"]) != (None, None))
    solved = sorted((it["seconds"], it["position"]) for it in proving)
    costs = accumulate(cost + _START_SECONDS for cost, _ in solved)
    sample = [it for (_, it), cost in zip(solved, costs, strict=True) if cost <= seconds]
    if total <= seconds and tree.has_bounds():
        sample.append(question.position)
    # From an empty table, a job may take far longer than it did.
    deadline = time.monotonic() + seconds
    sample = list(dict.fromkeys(sample))
    for start in range(0, len(sample), _JOBS_PER_LOOK):
        if (left := deadline - time.monotonic()) <= 0:
            break
        positions = sample[start : start + _JOBS_PER_LOOK]
        jobs = [{"line": tree.node(it).line, "least": 0, "expects": True} for it in positions]
        replies = ask([{"jobs": [job], "job_seconds": left / len(jobs)} for job in jobs])
        for position, reply in zip(positions, replies, strict=True):
            node, value = tree.node(position), reply["findings"][0]["lower"]
            if value is not None and not node.lower <= value <= node.upper:
                return f"{position!r} is now " + (
                    f"{value:+}" if question.margin else f"a {NAMES[value]}"
                )
    return None


def _as_set(moves: list[Move]) -> set[tuple[str, str, bool]]:
    return {(move["move"], move["position"], move["moves_again"]) for move in moves}
