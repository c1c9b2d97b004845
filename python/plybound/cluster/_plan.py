"""Which worker does what next. It sees only messages, so it serves real and simulated workers.

A worker is given jobs for a slice of time, and replies with its answers and the line that it is on.
While there are too few likely jobs to go round, the top of that line is split into more. That
wastes no work, since the worker keeps its table and goes on further down the line.
"""

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, Generic, TypeVar

from ._job import Question, Result, Split, part_name
from ._process import Message
from ._program import Program
from ._tree import Job, Tree, chance_of_a_cutoff, doubt_past, fails_after

Worker = TypeVar("Worker", bound=Hashable)

_SLICE_SECONDS = 0.25
_SLICE_SECONDS_PER_WORKER = 0.02
"""So that Dask can keep up."""
_STRETCH = 4
"""Slices are so many times shorter while a worker waits, and up to so many longer in a long job."""
_LEAST_SECONDS = 0.001
_LEAST_JOB_SECONDS = 0.05
"""A smaller job would cost more to hand out than to do."""
_MOST_JOBS = 16
_LEAST_LISTED = 64
_LISTED_PER_WORKER = 8

# Differences in doubt.
_AS_LIKELY = 0.08
_WORTH_A_SPLIT = 0.1
_WORTH_LEAVING = 0.3
_NOT_WORTH_STARTING = 3.0
_PER_PLY = 0.02

_TRAFFIC = 2.4e7
"""The bytes of entries that the manager passes on each second, and that one worker gives out."""
_TRAFFIC_PER_WORKER = 4e5
_LEAST_SHARED_NODES = 4
_ALL_ENTRIES = 5e7
"""About the bytes of entries that a search makes each second. One in N costs N nodes or more."""


@dataclass
class _Hand:
    """What is known of one worker's search."""

    keeps_table: bool | None = None
    """`None` until it has replied."""
    jobs: list[Job] = field(default_factory=list)
    line: tuple[str, ...] = ()
    positions: list[str] = field(default_factory=list)
    """Those on its line, if it is in the middle of a job."""
    nodes: int = 0
    seconds: float = 0.0
    """The work that no result holds yet."""
    nodes_per_second: float = 0.0
    keys: int | None = None
    shared_nodes: int = 0
    inbox: list[bytes] = field(default_factory=list)


class Plan(Generic[Worker]):
    def __init__(self, question: Question, program: Program, tree: Tree) -> None:
        self._question, self._program, self._tree = question, program, tree
        self._hands: dict[Worker, _Hand] = {}
        self._wanted, self._is_stale = tree.wanted(), False
        self._opened = 0
        """The splits that are not yet among the wanted jobs."""
        self.cancelled = 0
        self._has_guess = not question.margin

    @property
    def wanted(self) -> list[Job]:
        """Listing them is most of a manager's work, so it is done once for a round of replies, and
        stops when there are enough. But a whole `solve` would be ended if it were left out."""
        if self._is_stale:
            hands = self._hands.values()
            lists_all = any(hand.keeps_table is False for hand in hands)
            most = math.inf if lists_all else _LEAST_LISTED + _LISTED_PER_WORKER * len(hands)
            self._wanted, self._is_stale, self._opened = self._tree.wanted(most), False, 0
        return self._wanted

    def staff(self, workers: Iterable[Worker]) -> None:
        """The jobs of any worker that has gone are open again."""
        self._hands = {worker: self._hands.get(worker) or _Hand() for worker in workers}

    def unrecorded(self) -> tuple[int, float]:
        """The nodes and the seconds that are in no result."""
        hands = self._hands.values()
        return sum(it.nodes for it in hands), sum(it.seconds for it in hands)

    def needless(self) -> list[Worker]:
        """Takes back the long jobs that no longer matter, and returns their workers."""
        wanted = {job.position for job in self.wanted}
        workers = [
            worker
            for worker, hand in self._hands.items()
            if hand.jobs
            and not (hand.keeps_table and wanted)
            and hand.jobs[0].position not in wanted
        ]
        for worker in workers:
            self._hands[worker].jobs = []
        self.cancelled += len(workers)
        return workers

    def requests(self, free: list[Worker]) -> dict[Worker, Message]:
        """For those of the `free` workers that there is something for."""
        hands = {worker: self._hands[worker] for worker in free}
        ready = [hand for hand in hands.values() if hand.keeps_table is not None]
        spare = self._spare(self.wanted)
        for choose in (self._next_on_its_line, self._nearest_jobs):
            for hand in ready:
                hand.jobs = hand.jobs or choose(hand, spare)
                if taken := {job.position for job in hand.jobs}:
                    spare = [job for job in spare if job.position not in taken]
        return {
            worker: self._request(hand)
            for worker, hand in hands.items()
            # An idle worker's inbox must not grow for ever.
            if hand.jobs or hand.keeps_table is None or len(hand.inbox) > 8 * len(self._hands)
        }

    def absorb(self, worker: Worker, message: Message) -> list[Result]:
        """Takes in a reply, and returns what the journal must hold of it."""
        (reply, entries), hand = message, self._hands[worker]
        had_table, hand.keeps_table, hand.keys = (
            hand.keeps_table,
            reply["keeps_table"],
            reply["keys"],
        )
        if reply["guess"] is not None and not self._has_guess:
            self._tree.guess, self._has_guess = reply["guess"], True
            self._is_stale = True
        self._share(hand, entries, reply["findings"])

        results, hand.positions = [], []
        for job, finding in zip(hand.jobs, reply["findings"], strict=False):
            hand.nodes, hand.seconds = (
                hand.nodes + finding["nodes"],
                hand.seconds + finding["seconds"],
            )
            splits = self._follow(hand, job, finding["splits"])
            if had_table and finding["is_open"]:
                splits = splits[: self._plies_to_split(hand, job, splits)]
                if all(self._tree.is_split(it["position"]) for it in splits):
                    continue
                self._opened += 1
            found = {name: finding[name] for name in ("spelling", "lower", "upper", "move")}
            cost = {"nodes": hand.nodes, "seconds": round(hand.seconds, 4)}
            result: Any = {"position": job.position, **found, "splits": splits, **cost}
            hand.nodes, hand.seconds = 0, 0.0
            self._tree.absorb(result)
            results.append(result)
        hand.jobs = []
        self._is_stale |= bool(results)
        return results

    def _spare(self, wanted: list[Job]) -> list[Job]:
        """The jobs that no worker has, and that are worth starting."""
        held = {job.position for hand in self._hands.values() for job in hand.jobs}
        worst = self._worst_doubt()
        likely = takewhile(lambda job: job.doubt < worst, wanted)
        return [job for job in likely if job.position not in held]

    def _worst_doubt(self) -> float:
        return (self._wanted[0].doubt if self._wanted else 0.0) + _NOT_WORTH_STARTING

    def _next_on_its_line(self, hand: _Hand, spare: list[Job]) -> list[Job]:
        own = [job for job in spare if job.position in hand.positions]
        if own and own[0].doubt <= spare[0].doubt + _WORTH_LEAVING:
            return own[:1]
        self.cancelled += bool(hand.positions)
        hand.positions = []
        return []

    def _nearest_jobs(self, hand: _Hand, spare: list[Job]) -> list[Job]:
        """Its table is likeliest to help near its last line. The first job may be quick, so it also
        gets a share of that one's brothers."""

        def plies_in_common(job: Job) -> int:
            pairs = zip(self._tree.node(job.position).line, hand.line, strict=False)
            return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))

        likeliest = [job for job in spare if job.doubt <= spare[0].doubt + _AS_LIKELY]
        if not likeliest:
            return []
        first = max(likeliest, key=plies_in_common)
        brothers = [job for job in likeliest if job.parent == first.parent and job is not first]
        share = min(_MOST_JOBS, len(likeliest) // len(self._hands)) if hand.keeps_table else 0
        return [first, *brothers[:share]]

    def _request(self, hand: _Hand) -> Message:
        def describe(job: Job) -> dict[str, Any]:
            folder, line = self._question.proof, self._tree.node(job.position).line
            proof = folder and f"{folder}/{part_name(job.position)}"
            return {
                "line": line,
                "least": job.least,
                "expects": not job.should_fail,
                "proof": proof,
            }

        seconds = max(_SLICE_SECONDS, _SLICE_SECONDS_PER_WORKER * len(self._hands))
        if all(other.jobs for other in self._hands.values()):
            seconds = min(max(seconds, hand.seconds / _STRETCH), seconds * _STRETCH)
        else:
            seconds /= _STRETCH
        job_seconds = max(self._question.job_seconds, _LEAST_SECONDS)
        hand.shared_nodes = hand.shared_nodes or math.ceil(_ALL_ENTRIES / self._room())
        request = {
            "jobs": list(map(describe, hand.jobs)),
            "keeps_table": self._question.proof is None,
            "seconds": min(seconds, job_seconds),
            "job_seconds": job_seconds,
            "shared_nodes": hand.shared_nodes if len(self._hands) > 1 else 1 << 63,
            "split_nodes": round(hand.nodes_per_second * _LEAST_JOB_SECONDS),
            "wants_a_guess": not self._has_guess,
        }
        entries, hand.inbox = b"".join(hand.inbox), []
        return request, entries

    def _share(self, hand: _Hand, entries: bytes, findings: list[Any]) -> None:
        """Passes on a worker's costly entries, and has it give out as many as there is room for."""
        for other in self._hands.values():
            if entries and other is not hand and hand.keys is not None and other.keys == hand.keys:
                other.inbox.append(entries)
        seconds = sum(finding["seconds"] for finding in findings)
        if seconds >= _LEAST_JOB_SECONDS:
            hand.nodes_per_second = sum(finding["nodes"] for finding in findings) / seconds
            wanted = hand.shared_nodes * min(max(len(entries) / seconds / self._room(), 0.5), 8)
            hand.shared_nodes = max(_LEAST_SHARED_NODES, math.ceil(wanted))

    def _room(self) -> float:
        """The bytes of entries that one worker may give out each second."""
        return min(_TRAFFIC_PER_WORKER, _TRAFFIC / len(self._hands) ** 2)

    def _follow(self, hand: _Hand, job: Job, splits: list[Split]) -> list[Split]:
        """Notes where the worker is, and gives the positions of its line their names."""
        hand.line, position = self._tree.node(job.position).line, job.position
        for split in splits:
            split["position"] = position
            self._program.name_positions(position, split["moves"])
            hand.positions += [position, position := split["moves"][0]["position"]]
            hand.line += (split["moves"][0]["move"],)
        return splits

    def _plies_to_split(self, hand: _Hand, job: Job, splits: list[Split]) -> int:
        if hand.seconds >= self._question.job_seconds:
            # So that the journal has its work so far.
            return sum(2 * split["nodes"] >= splits[0]["nodes"] for split in splits)
        hands, spare = self._hands.values(), self._spare(self._wanted)
        reserve = sum(not it.jobs for it in hands) + len(hands) // 2 - self._opened
        if reserve <= 0:
            return 0
        plies, should_fail = 0, job.should_fail
        best = (
            spare[reserve - 1].doubt - _WORTH_A_SPLIT
            if reserve <= len(spare)
            else self._worst_doubt()
        )
        least_nodes = hand.nodes_per_second * _LEAST_JOB_SECONDS
        for ply, split in enumerate(splits, 1):
            chance = chance_of_a_cutoff(split["failures"], should_fail)
            doubt = job.doubt + doubt_past(chance) + _PER_PLY * ply
            has_large_moves = split["nodes"] >= least_nodes * (split["failures"] + 1)
            if split["candidates"] > 1 and has_large_moves and doubt < best:
                plies, best = ply, doubt - _AS_LIKELY
            should_fail = fails_after(split["moves"][0], chance)
        return plies
