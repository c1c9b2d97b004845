"""Replays a journal as if there had been more workers."""

import os
from dataclasses import dataclass
from pathlib import Path

from . import _journal
from ._job import Question, Result
from ._tree import Tree


@dataclass(frozen=True)
class Simulated:
    """`speed` is against one simulated worker on the same jobs, not against an unsplit search."""

    workers: int
    seconds: float
    speed: float
    efficiency: float


def simulate(
    question: Question, journal: str | os.PathLike[str], workers: list[int]
) -> list[Simulated]:
    """Runs the manager's own choice of jobs on the costs in a finished proof's journal.

    A job that the real run never finished keeps a worker as long as the longest, and yields
    nothing. Scheduling and the network take no time.
    """
    records = {result["position"]: result for result in _journal.read(Path(journal), question)}
    times = {count: _duration(question.position, records, count) for count in {1, *workers}}
    if None in times.values():
        raise _journal.JournalError(f"{journal}: the proof is not finished")
    seconds = {count: time or 1e-9 for count, time in times.items()}
    speeds = {count: seconds[1] / seconds[count] for count in workers}
    return [
        Simulated(count, seconds[count], speeds[count], speeds[count] / count) for count in workers
    ]


def _duration(root: str, records: dict[str, Result], workers: int) -> float | None:
    longest = max((result["seconds"] for result in records.values()), default=0.0)
    tree, now = Tree(root), 0.0
    running: dict[str, tuple[float, Result]] = {}
    while wanted := tree.wanted():
        running = {position: running[position] for position in wanted if position in running}
        for position in [it for it in wanted if it not in running][: workers - len(running)]:
            result = records.get(position) or Result(
                position=position,
                spelling=position,
                verdict=None,
                move=None,
                splits=[],
                nodes=0,
                seconds=longest,
            )
            running[position] = (now + result["seconds"], result)
        now = min(end for end, _ in running.values())
        for end, result in running.values():
            if end == now:
                tree.absorb(result)
    return now if tree.root.lower == tree.root.upper else None
