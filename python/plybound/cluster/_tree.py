"""The top of the game tree: what the finished jobs prove, and which jobs are worth running next."""

import heapq
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field

from ._job import Move, Result, Split

LOSS, WIN = -1, 1


@dataclass(eq=False)
class Node:
    """A position. The bounds are on its mover's verdict, and are always proved."""

    lower: int = LOSS
    upper: int = WIN
    has_run: bool = False
    split: Split | None = None
    best_move: str | None = None
    parents: list["Node"] = field(default_factory=list)


class Tree:
    """Positions are shared by their text. Bounds flow only from finished jobs upwards, so a cycle
    proves nothing."""

    def __init__(self, root: str) -> None:
        self._root = root
        self._nodes = {root: Node()}
        self.root = self._nodes[root]

    def node(self, position: str) -> Node:
        return self._nodes[position]

    def absorb(self, result: Result) -> None:
        node = self._nodes.setdefault(result["position"], Node())
        node.has_run = True
        changed = []
        if result["verdict"] is not None:
            node.lower = node.upper = result["verdict"]
            node.best_move = result["move"]
            changed += node.parents
        for split in result["splits"]:
            node = self._nodes.setdefault(split["position"], Node())
            if node.split is None:
                node.split = split
                for move in split["moves"]:
                    self._nodes.setdefault(move["position"], Node()).parents.append(node)
                changed.append(node)
        while changed:
            node = changed.pop()
            if self._tighten(node):
                changed += node.parents

    def wanted(self) -> list[str]:
        """Every position that could show whether the root reaches its upper bound, the likeliest to
        be needed first. Asking that one thing at a time spares telling draws from losses."""
        order = itertools.count()
        # A doubt, then depth first so that what is begun gets finished.
        queue = [(0, 0, next(order), self._root, self.root.upper - 1, self.root.upper, False)]
        seen, leaves = set(), dict[str, None]()
        while queue:
            doubt, height, _, position, alpha, beta, should_fail = heapq.heappop(queue)
            node = self._nodes[position]
            alpha, beta = max(alpha, node.lower), min(beta, node.upper)
            if alpha >= beta or (position, alpha, beta) in seen:
                continue
            seen.add((position, alpha, beta))
            if node.split is None and not node.has_run:
                leaves[position] = None
            for move, extra, fails in self._open_moves(node, alpha, should_fail):
                again = move["moves_again"]
                child = (alpha, beta, fails) if again else (-beta, -alpha, not fails)
                entry = (doubt + extra, height - 1, next(order), move["position"], *child)
                heapq.heappush(queue, entry)
        return list(leaves)

    def _open_moves(
        self, node: Node, alpha: int, should_fail: bool
    ) -> Iterator[tuple[Move, int, bool]]:
        """Each move that could beat `alpha`, the doubt that it will be needed, and whether it is
        expected to fail. Young brothers wait: they are doubtful until a move has failed."""
        if node.split is None:
            return
        moves, candidates = node.split["moves"], node.split["candidates"]
        moves = moves if node.split["ceiling"] > alpha else moves[:candidates]
        left = [move for move in moves if self._worth(move)[1] > alpha]
        failures = node.split["failures"] + len(moves) - len(left)
        fails = should_fail or failures >= 2
        for place, move in enumerate(left):
            if fails:
                yield move, int(place > 0 and failures == 0), True
            else:
                yield move, 3 * place, False

    def _worth(self, move: Move) -> tuple[int, int]:
        child = self._nodes[move["position"]]
        return (child.lower, child.upper) if move["moves_again"] else (-child.upper, -child.lower)

    def _tighten(self, node: Node) -> bool:
        """Takes in the bounds of a position's moves, and says whether its own have changed."""
        assert node.split is not None
        before, moves = (node.lower, node.upper), node.split["moves"]
        lowers, uppers = zip(*map(self._worth, moves), strict=True)
        if max(lowers) > node.lower or node.best_move is None:
            node.best_move = moves[lowers.index(max(lowers))]["move"]
        ceiling = max([node.split["ceiling"], *uppers[: node.split["candidates"]]])
        node.lower, node.upper = max(node.lower, *lowers), min(node.upper, max(uppers), ceiling)
        return (node.lower, node.upper) != before
