"""Keeps a Dask scheduler's workers on the jobs that matter most."""

import logging
import os
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

import distributed

from . import _folder, _job, _proof, _recheck
from ._job import NAMES, JobError, Question, Result, part_name
from ._journal import Journal, JournalError
from ._tree import Tree
from ._workers import Workers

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
    with ExitStack() as stack:
        if question.proof:
            _folder.refuse_overlap(Path(question.proof), Path(journal))
        log = stack.enter_context(closing(Journal(Path(journal), question)))
        if question.proof:
            spelling = log.results[0]["spelling"] if log.results else None
            stack.enter_context(_folder.claimed(Path(question.proof), question.game, spelling))
        run = _Run(question, client, log, progress)
        if change := _recheck.contradiction(question, client, run.tree, log.results):
            raise JournalError(f"{journal}: the rules have changed since it was made: {change}")
        outcome = run.search()
        while question.proof and outcome.proved and not run.write_proof(Path(question.proof)):
            outcome = run.search()
        return outcome


class _Run:
    def __init__(
        self,
        question: Question,
        client: distributed.Client,
        log: Journal,
        progress: Callable[[Outcome], None],
    ) -> None:
        self._question, self._client, self._log, self._progress = question, client, log, progress
        self._started, self._cancelled = time.monotonic(), 0
        self._redone: set[str] = set()
        self._claims: dict[str, _job.Claim] = {}
        self._rest_on(list(log.results))

    def search(self) -> Outcome:
        """Runs jobs until none is wanted."""
        tree, has_news = self.tree, False
        with closing(Workers(self._client, self._question, _job.run)) as workers:
            while True:
                wanted = tree.wanted()
                workers.keep_only(wanted)
                cancelled = self._cancelled + workers.cancelled
                outcome = _outcome(tree, self._log.results, len(wanted), cancelled, self._started)
                if has_news:
                    self._progress(outcome)
                if not wanted:
                    self._cancelled = cancelled
                    return outcome
                results = workers.advance(wanted).values()
                for result in results:
                    self._log.append(result)
                    self._results.append(result)
                    tree.absorb(result)
                has_news = bool(results)

    def write_proof(self, folder: Path) -> bool:
        """Joins the jobs' parts if all that it needs verify. Otherwise their jobs are reopened."""
        solved = {it["position"]: it for it in self._results if it["verdict"] is not None}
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
        kept = (it for it in self._results if it["position"] not in faults or it["verdict"] is None)
        self._rest_on(list(kept))
        return False

    def _faults(self, folder: Path, results: list[Result]) -> dict[str, str]:
        """Has the workers verify the parts of these results, and says what is wrong with each."""
        missing = "it is missing from the folder, which the manager and the workers must share"
        positions = [result["position"] for result in results]
        faults = {it: missing for it in positions if not (folder / part_name(it)).exists()}
        left = [it for it in positions if it not in faults and it not in self._claims]
        with closing(Workers(self._client, self._question, _job.verify)) as workers:
            for position, found in workers.finish(left).items():
                if isinstance(found, str):
                    faults[position] = found
                else:
                    self._claims[position] = found
        for result in results:
            claim = self._claims.get(result["position"])
            wanted = (result["spelling"], result["verdict"])
            if claim and (claim["position"], claim["verdict"]) != wanted:
                faults[result["position"]] = "it proves something else"
        self._claims = {it: claim for it, claim in self._claims.items() if it not in faults}
        return faults

    def _rest_on(self, results: list[Result]) -> None:
        self._results, self.tree = results, Tree(self._question.position)
        for result in results:
            self.tree.absorb(result)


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
