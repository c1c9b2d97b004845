"""Keeps a Dask scheduler's workers on the jobs that matter most."""

import os
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import distributed

from . import _job, _proof
from ._job import NAMES, JobError, Question, Result
from ._journal import Journal
from ._tree import Tree

_RECOUNT_SECONDS = 1.0
"""How soon a worker that joins is given a job."""
_RETRIES = 2


@dataclass(frozen=True)
class Outcome:
    """Where a proof stands. `jobs`, `nodes` and `job_seconds` cover the whole journal, and the rest
    this run alone."""

    verdict: str
    proved: bool
    move: str | None
    jobs: int
    nodes: int
    job_seconds: float
    open_jobs: int
    cancelled_jobs: int
    seconds: float


def solve(
    question: Question,
    client: distributed.Client,
    journal: str | os.PathLike[str],
    progress: Callable[[Outcome], None] = lambda _: None,
) -> Outcome:
    """Proves the verdict with `client`'s workers, one job to each of their threads.

    Resumes from `journal` if it exists. `progress` is called after each finished job. The verdict
    is unknown if it rests on endless play, or on lines longer than the game's limits.
    """
    started, tree, cancelled = time.monotonic(), Tree(question.position), 0
    running: dict[str, Any] = {}
    with closing(Journal(Path(journal), question)) as log:
        if question.proof:
            folder = Path(question.proof)
            folder.mkdir(exist_ok=True)
            if not log.results and (folder / "root.proof").exists():
                raise FileExistsError(f"{folder} already holds a proof")
        for result in log.results:
            tree.absorb(result)
        reported = len(log.results)
        try:
            while True:
                wanted = tree.wanted()
                needless = [running.pop(position) for position in running.keys() - set(wanted)]
                client.cancel(needless)
                cancelled += len(needless)
                outcome = _outcome(tree, log.results, len(wanted), cancelled, started)
                if reported < len(log.results):
                    reported = len(log.results)
                    progress(outcome)
                if not wanted:
                    if question.proof and outcome.proved:
                        _proof.join(tree, log.results, Path(question.proof))
                    return outcome

                free = max(1, sum(client.nthreads().values())) - len(running)
                for position in [it for it in wanted if it not in running][: max(0, free)]:
                    running[position] = client.submit(
                        _work, question, position, pure=False, retries=_RETRIES
                    )
                for result in _finished(running):
                    log.append(result)
                    tree.absorb(result)
        finally:
            # The scheduler may be what has failed.
            with suppress(Exception):
                client.cancel(list(running.values()))


def _finished(running: dict[str, Any]) -> list[Result]:
    """Waits a little for results. A job that failed raises once the others have been taken."""
    with suppress(TimeoutError):
        distributed.wait(list(running.values()), _RECOUNT_SECONDS, "FIRST_COMPLETED")
    results = []
    for position, future in list(running.items()):
        # A result can go down with its worker, and then Dask runs the job again.
        with suppress(TimeoutError):
            if future.status == "finished":
                results.append(future.result(_RECOUNT_SECONDS))
                del running[position]
    for position, future in running.items():
        if not results and future.status in ("error", "cancelled"):
            try:
                future.result()
            except (distributed.KilledWorker, distributed.CancelledError) as cause:
                raise JobError(f"Dask gave up the job for {position!r}: {cause}") from cause
    return results


def _work(question: Question, position: str) -> Result:
    # Dask cannot stop a thread. It marks the task, also when the manager has gone.
    worker = distributed.get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    return _job.run(question, position, lambda: task.state == "cancelled" or _is_closing(worker))


def _is_closing(worker: distributed.Worker) -> bool:
    return worker.status in (distributed.Status.closing, distributed.Status.closed)


def _outcome(
    tree: Tree, results: list[Result], open_jobs: int, cancelled: int, started: float
) -> Outcome:
    proved = tree.root.lower == tree.root.upper
    return Outcome(
        verdict=NAMES[tree.root.lower] if proved else "unknown",
        proved=proved,
        move=tree.root.best_move,
        jobs=len(results),
        nodes=sum(result["nodes"] for result in results),
        job_seconds=round(sum(result["seconds"] for result in results), 3),
        open_jobs=open_jobs,
        cancelled_jobs=cancelled,
        seconds=round(time.monotonic() - started, 3),
    )
