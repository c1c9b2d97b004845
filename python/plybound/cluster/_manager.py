"""Keeps a Dask scheduler's workers on the jobs that matter most."""

import logging
import os
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

import distributed

from . import _folder, _job, _process, _proof, _recheck
from ._job import NAMES, JobError, Question, Result, is_exact, part_name
from ._journal import Journal, JournalError
from ._plan import Plan
from ._program import Program
from ._tree import Tree
from ._workers import Slot, Workers

_log = logging.getLogger("plybound.cluster")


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
    margin: int | None = None


def solve(
    question: Question,
    client: distributed.Client,
    journal: str | os.PathLike[str],
    progress: Callable[[Outcome], None] = lambda _: None,
) -> Outcome:
    """Proves the verdict or the margin with `client`'s workers, a search on each of their threads.

    Resumes from `journal` if it exists. `progress` is called after each finished job. The verdict
    is unknown if it rests on endless play, or on lines longer than the game's limits.
    """
    program = Program.of(question)
    with ExitStack() as stack:
        if question.proof:
            _folder.refuse_overlap(Path(question.proof), Path(journal))
        log = stack.enter_context(closing(Journal(Path(journal), question)))
        if question.proof:
            spelling = log.results[0]["spelling"] if log.results else None
            stack.enter_context(_folder.claimed(Path(question.proof), question.game, spelling))
        workers = Workers(client)
        stack.callback(workers.close, _process.end_run, program.run)
        run = _Run(question, program, workers, log, progress)
        if change := _recheck.contradiction(question, workers, run.tree, log.results):
            raise JournalError(f"{journal}: the rules have changed since it was made: {change}")
        outcome = run.search()
        while question.proof and outcome.proved and not run.write_proof(Path(question.proof)):
            outcome = run.search()
        return outcome


class _Run:
    def __init__(
        self,
        question: Question,
        program: Program,
        workers: Workers,
        log: Journal,
        progress: Callable[[Outcome], None],
    ) -> None:
        self._question, self._program, self._workers = question, program, workers
        self._log, self._progress = log, progress
        self._started, self._cancelled = time.monotonic(), 0
        self._redone: set[str] = set()
        self._claims: dict[str, _job.Claim] = {}
        self._rest_on(list(log.results))

    def search(self) -> Outcome:
        """Runs jobs until none is wanted."""
        plan, workers = Plan[Slot](self._question, self._program, self.tree), self._workers
        while plan.wanted:
            results = [it for reply in workers.wait().items() for it in plan.absorb(*reply)]
            try:
                self._hand_out(plan)
            finally:
                # Only now, so that the workers do not wait for the disk.
                if results:
                    self._log.append(results)
                    self._results += results
            if results:
                self._progress(self._outcome(plan))
        workers.cancel(list(workers.running))
        outcome = self._outcome(plan)
        self._cancelled = outcome.cancelled_jobs
        return outcome

    def _hand_out(self, plan: Plan[Slot]) -> None:
        workers, slots = self._workers, self._workers.slots()
        plan.staff(slots)
        workers.cancel(plan.needless())
        free = [slot for slot in slots if slot not in workers.running and plan.wanted]
        for slot, request in plan.requests(free).items():
            workers.start(slot, _process.ask, self._program, slot.number, request)

    def _outcome(self, plan: Plan[Slot]) -> Outcome:
        root, results, (nodes, seconds) = self.tree.root, self._log.results, plan.unrecorded()
        proved = root.lower == root.upper
        return Outcome(
            verdict=NAMES[max(-1, min(root.lower, 1))] if proved else "unknown",
            proved=proved,
            move=root.best_move,
            jobs=len(results),
            nodes=nodes + sum(result["nodes"] for result in results),
            job_seconds=round(seconds + sum(result["seconds"] for result in results), 3),
            open_jobs=len(plan.wanted),
            cancelled_jobs=self._cancelled + plan.cancelled,
            seconds=round(time.monotonic() - self._started, 3),
            margin=root.lower if proved and self._question.margin else None,
        )

    def write_proof(self, folder: Path) -> bool:
        """Joins the jobs' parts if all that it needs verify. Otherwise their jobs are reopened."""
        solved = {it["position"]: it for it in self._results if is_exact(it)}
        joint = _proof.join(self.tree, self._log.results[0], set(solved))
        faults = self._faults(folder, [solved[position] for position in joint.cited])
        if not faults:
            _folder.write(folder, joint.texts(self._claims[joint.cited[0]]["game"]))
            return True
        for position, fault in faults.items():
            part = f"{folder / part_name(position)}, the proof of {position!r}"
            if position in self._redone:
                raise JobError(f"{part}, was written again and is still of no use: {fault}")
            _log.warning("%s, will be written again: %s", part, fault)
        self._redone |= faults.keys()
        kept = (it for it in self._results if it["position"] not in faults or not is_exact(it))
        self._rest_on(list(kept))
        return False

    def _faults(self, folder: Path, results: list[Result]) -> dict[str, str]:
        """Has the workers verify the parts of these results, and says what is wrong with each."""
        missing = "it is missing from the folder, which the manager and the workers must share"
        positions = [result["position"] for result in results]
        faults = {it: missing for it in positions if not (folder / part_name(it)).exists()}
        left = [it for it in positions if it not in faults and it not in self._claims]
        claims = self._workers.finish(lambda _, it: (_process.verify, self._question, it), left)
        for position, found in zip(left, claims, strict=True):
            if isinstance(found, str):
                faults[position] = found
            else:
                self._claims[position] = found
        for result in results:
            claim = self._claims.get(result["position"])
            wanted = (result["spelling"], result["lower"])
            if claim and (claim["position"], claim["verdict"]) != wanted:
                faults[result["position"]] = "it proves something else"
        self._claims = {it: claim for it, claim in self._claims.items() if it not in faults}
        return faults

    def _rest_on(self, results: list[Result]) -> None:
        self._results, self.tree = results, Tree(self._question)
        for result in results:
            self.tree.absorb(result)
