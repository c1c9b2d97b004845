"""Joins the proofs that the jobs have written into one proof in parts."""

from pathlib import Path

from ._job import NAMES, Result, part_name
from ._tree import Tree


def join(tree: Tree, results: list[Result], folder: Path) -> None:
    """Writes a small part for each split position that the proof needs, and `root.proof` last."""
    solved = {it["position"] for it in results if it["verdict"] is not None}
    with (folder / part_name(min(solved))).open(encoding="utf-8") as any_part:
        game = [any_part.readline() for _ in range(2)][1].strip()
    waiting: list[tuple[str, bool]] = []
    named = set()

    def cite(position: str, movers: bool) -> str:
        if position in solved:
            return f"part {part_name(position)}"
        if (position, movers) not in named:
            named.add((position, movers))
            waiting.append((position, movers))
        return f"part {_player(movers)}-{part_name(position)}"

    def write(name: str, spelling: str, verdict: int, strategies: dict[bool, list[str]]) -> None:
        lines = ["plybound-proof 3", game, f"position {spelling}", f"verdict {NAMES[verdict]}"]
        if verdict == 0 and len(strategies) == 1:
            lines += [f"only {_player(movers)}" for movers in strategies]
        lines.append("basis plain")
        for movers, strategy in strategies.items():
            lines += [f"strategy {_player(movers)}", *strategy]
        lines.append(f"end {sum(line.startswith('0 ') for line in lines)}\n")
        (folder / name).write_text("\n".join(lines), encoding="utf-8", newline="\n")

    root, verdict = results[0], tree.root.lower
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
    write("root.proof", root["spelling"], verdict, top)


def _player(movers: bool) -> str:
    return "mover" if movers else "opponent"
