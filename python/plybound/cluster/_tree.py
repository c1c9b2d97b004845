"""The top of the game tree: what the finished jobs prove, and which jobs are worth running next."""

import heapq
import itertools
import math
from dataclasses import dataclass, field
from typing import NamedTuple

from ._job import Move, Question, Result, Split

_BEYOND_ANY_MARGIN = 4000
_TWIN_DOUBT = 2.0
"""A position whose twin is being searched will soon be in the tables."""
_SUREST = 0.98
_PLIES_OF_EVIDENCE = 100
"""So that a cycle ends."""


@dataclass(eq=False)
class Node:
    """A position. The bounds are on its value, and are always proved."""

    lower: int
    upper: int
    line: tuple[str, ...] = ()
    """Moves that lead to it from the root."""
    twin: int | None = None
    is_stuck: bool = False
    split: Split | None = None
    best_move: str | None = None
    parents: list["Node"] = field(default_factory=list)
    outlooks: dict[tuple[int, bool], "Outlook"] = field(default_factory=dict)
    """For each target and expectation, until something changes below."""


class Job(NamedTuple):
    """Is the value of the position at least `least`?"""

    position: str
    least: int
    doubt: float
    """Minus the logarithm of the chance that the answer will be needed."""
    should_fail: bool
    parent: str | None


class Outlook(NamedTuple):
    """The moves of a split position that could reach a target."""

    jobs: list[Job]
    """Each has only the doubt that its elder brothers give it."""
    doubt: float
    """Minus the logarithm of the chance that they all fail."""


def chance_of_a_cutoff(failures: int, should_fail: bool) -> float:
    """That the next move settles a position, after so many have not."""
    return 0.2 / math.pow(failures + 1, 1.3) if should_fail else 0.8 * 0.55**failures


def fails_after(move: Move, chance: float) -> bool:
    """Whether the position after a move with this chance of a cutoff is expected to fail."""
    return (chance < 0.5) == move["moves_again"]


def doubt_past(chance: float) -> float:
    """What a move with this chance of a cutoff adds to the doubt of those after it."""
    return -math.log1p(-chance)


class Tree:
    """Positions are shared by their text. Bounds flow only from finished jobs upwards, so a cycle
    proves nothing."""

    def __init__(self, question: Question) -> None:
        self._root, self._is_for_margin = question.position, question.margin
        self._top = _BEYOND_ANY_MARGIN if question.margin else 1
        self.root = Node(-self._top, self._top)
        self._nodes = {self._root: self.root}
        self.guess = 0
        """At the root's margin."""

    def node(self, position: str) -> Node:
        return self._nodes[position]

    def has_bounds(self) -> bool:
        """Whether anything is proved of the root."""
        return (self.root.lower, self.root.upper) != (-self._top, self._top)

    def is_split(self, position: str) -> bool:
        return position in self._nodes and self._nodes[position].split is not None

    def absorb(self, result: Result) -> None:
        node, changed = self._reach(result["position"]), []
        lower, upper = result["lower"], result["upper"]
        node.is_stuck |= lower is None and upper is None and not result["splits"]
        if lower is not None and (lower > node.lower or node.best_move is None):
            node.lower, node.best_move = max(lower, node.lower), result["move"]
        if upper is not None:
            node.upper = min(node.upper, upper)
        changed += node.parents
        for split in result["splits"]:
            node = self._reach(split["position"])
            if node.split is None:
                node.split = split
                for move in split["moves"]:
                    child = self._reach(move["position"], (*node.line, move["move"]))
                    child.twin = move.get("twin")
                    child.parents.append(node)
                changed += [node, *node.parents]
        while changed:
            node = changed.pop()
            if self._tighten(node) or node.outlooks:
                node.outlooks.clear()
                changed += node.parents

    def wanted(self, most: float = math.inf) -> list[Job]:
        """The jobs that could show whether the root reaches its next target, the likeliest to be
        needed first. Asking that one thing at a time spares telling draws from losses."""
        order = itertools.count()
        root = Job(self._root, self._target(), 0.0, False, None)
        # Depth first among equals, so that what is begun gets finished.
        queue, jobs = [(0.0, 0, next(order), root)], dict[str, Job]()
        seen, twins = set(), dict[int, str]()
        while queue and len(jobs) < most and self.root.lower < self.root.upper:
            _, height, _, job = heapq.heappop(queue)
            node = self._nodes[job.position]
            if not node.lower < job.least <= node.upper or (job.position, job.least) in seen:
                continue
            seen.add((job.position, job.least))
            if node.split is not None:
                if node.twin is not None:
                    twins[node.twin] = job.position
                for position, least, doubt, fails, parent in self._outlook(node, job).jobs:
                    child = Job(position, least, job.doubt + doubt, fails, parent)
                    heapq.heappush(queue, (child.doubt, height - 1, next(order), child))
            elif not node.is_stuck:
                jobs.setdefault(job.position, job)
        for position, job in jobs.items():
            twin = self._nodes[position].twin
            if twin is not None and twins.setdefault(twin, position) != position:
                jobs[position] = job._replace(doubt=job.doubt + _TWIN_DOUBT)
        return sorted(jobs.values(), key=lambda job: job.doubt)

    def _reach(self, position: str, line: tuple[str, ...] = ()) -> Node:
        return self._nodes.setdefault(position, Node(-self._top, self._top, line))

    def _target(self) -> int:
        """Margins near the truth share most of their work, so it steps away from the guess, and
        lengthens its stride only as that proves to be far out."""
        lower, upper, guess = self.root.lower, self.root.upper, self.guess
        if not self._is_for_margin:
            return upper
        middle = (lower + upper + 1) // 2
        if guess <= lower:
            return min(middle, lower + 1 + (lower - guess) // 4)
        return max(middle, upper - (guess - upper) // 4) if guess > upper else guess

    def _outlook(self, node: Node, job: Job, plies: int = _PLIES_OF_EVIDENCE) -> Outlook:
        """Young brothers wait, since they are doubtful until moves have failed. And they wait the
        more, the more of the replies to an elder have failed, since that one may then cut off."""
        split, key = node.split, (job.least, job.should_fail)
        if key in node.outlooks:
            return node.outlooks[key]
        assert split is not None
        moves, ceiling = split["moves"], split["ceiling"]
        if ceiling is not None and ceiling < job.least:
            moves = moves[: split["candidates"]]
        left = [move for move in moves if self._worth(move)[1] >= job.least]
        jobs, doubt = [], 0.0
        for failures, move in enumerate(left, split["failures"] + len(moves) - len(left)):
            chance = chance_of_a_cutoff(failures, job.should_fail)
            least = job.least if move["moves_again"] else 1 - job.least
            jobs.append(
                Job(move["position"], least, doubt, fails_after(move, chance), job.position)
            )
            child = self._nodes[move["position"]]
            if plies and child.split:
                fails = math.exp(-self._outlook(child, jobs[-1], plies - 1).doubt)
                chance = min(1 - fails if move["moves_again"] else fails, _SUREST)
            doubt += doubt_past(chance)
        node.outlooks[key] = Outlook(jobs, doubt)
        return node.outlooks[key]

    def _worth(self, move: Move) -> tuple[int, int]:
        child = self._nodes[move["position"]]
        return (child.lower, child.upper) if move["moves_again"] else (-child.upper, -child.lower)

    def _tighten(self, node: Node) -> bool:
        """Takes in the bounds of a position's moves, and says whether its own have changed."""
        assert node.split is not None
        before, moves, ceiling = (
            (node.lower, node.upper),
            node.split["moves"],
            node.split["ceiling"],
        )
        lowers, uppers = zip(*map(self._worth, moves), strict=True)
        if max(lowers) > node.lower or node.best_move is None:
            node.best_move = moves[lowers.index(max(lowers))]["move"]
        if ceiling is not None:
            node.upper = min(node.upper, max([ceiling, *uppers[: node.split["candidates"]]]))
        node.lower, node.upper = max(node.lower, *lowers), min(node.upper, max(uppers))
        return (node.lower, node.upper) != before
