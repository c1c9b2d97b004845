"""Joins the proofs that the jobs have written into one proof in parts."""

from dataclasses import dataclass

from ._folder import ROOT
from ._job import NAMES, Result, part_name
from ._tree import Tree


@dataclass(frozen=True)
class Joint:
    """What the manager writes: the root, and a part for each split position that it needs."""

    bodies: dict[str, str]
    """By their names, from the line after the game's."""
    cited: list[str]
    """The positions whose jobs' parts they rest on."""

    def texts(self, game: str) -> dict[str, str]:
        head = f"plybound-proof 3\ngame {game}\n"
        return {name: head + body for name, body in self.bodies.items()}


def join(tree: Tree, root: Result, solved: set[str]) -> Joint:
    bodies, cited = {}, set()
    waiting: list[tuple[str, bool]] = []
    named = set()

    def cite(position: str, movers: bool) -> str:
        if position in solved:
            cited.add(position)
            return f"part {part_name(position)}"
        if (position, movers) not in named:
            named.add((position, movers))
            waiting.append((position, movers))
        return f"part {_player(movers)}-{part_name(position)}"

    def write(name: str, spelling: str, verdict: int, strategies: dict[bool, list[str]]) -> None:
        lines = [f"position {spelling}", f"verdict {NAMES[verdict]}"]
        if verdict == 0 and len(strategies) == 1:
            lines += [f"only {_player(movers)}" for movers in strategies]
        lines.append("basis plain")
        for movers, strategy in strategies.items():
            lines += [f"strategy {_player(movers)}", *strategy]
        lines.append(f"end {sum(line.startswith('0 ') for line in lines)}\n")
        bodies[name] = "\n".join(lines)

    verdict = tree.root.lower
    sides = [movers for movers in (True, False) if (verdict if movers else -verdict) >= 0]
    top = {movers: [cite(root["position"], movers)] for movers in sides}
    while waiting:
        position, movers = waiting.pop()
        node, strategy = tree.node(position), []
        assert node.split is not None
        moves = [it for it in node.split["moves"] if not movers or it["move"] == node.best_move]
        for move in {move["position"]: move for move in moves}.values():
            strategy += [f"0 {move['move']}", cite(move["position"], movers == move["moves_again"])]
        spelling = root["spelling"] if node is tree.root else position
        bound = node.lower if movers else node.upper
        write(f"{_player(movers)}-{part_name(position)}", spelling, bound, {movers: strategy})
    write(ROOT, root["spelling"], verdict, top)
    return Joint(bodies, sorted(cited))


def _player(movers: bool) -> str:
    return "mover" if movers else "opponent"
