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
    nothing. Scheduling and the network take no time, and no job is split further.
    """
    records: dict[str, list[Result]] = {}
    for result in _journal.read(Path(journal), question):
        records.setdefault(result["position"], []).append(result)
    times = {count: _duration(question, records, count) for count in {1, *workers}}
    if None in times.values():
        raise _journal.JournalError(f"{journal}: the proof is not finished")
    seconds = {count: time or 1e-9 for count, time in times.items()}
    speeds = {count: seconds[1] / seconds[count] for count in workers}
    return [
        Simulated(count, seconds[count], speeds[count], speeds[count] / count) for count in workers
    ]


def _duration(question: Question, records: dict[str, list[Result]], workers: int) -> float | None:
    longest = max((it["seconds"] for results in records.values() for it in results), default=0.0)
    tree, now = Tree(question), 0.0
    left = {position: list(results) for position, results in records.items()}
    running: dict[str, tuple[float, Result]] = {}
    while wanted := [job.position for job in tree.wanted()]:
        running = {position: running[position] for position in wanted if position in running}
        for position in [it for it in wanted if it not in running][: workers - len(running)]:
            nothing = Result(
                position=position,
                spelling=position,
                lower=None,
                upper=None,
                move=None,
                splits=[],
                nodes=0,
                seconds=longest,
            )
            result = (left.get(position) or [nothing])[0]
            running[position] = (now + result["seconds"], result)
        now = min(end for end, _ in running.values())
        for position, (end, result) in list(running.items()):
            if end == now:
                tree.absorb(result)
                left[position] = left.get(position, [])[1:]
                del running[position]
    return now if tree.root.lower == tree.root.upper else None
