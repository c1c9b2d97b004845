"""Games that are written in Python, and brute force for them."""

import random
from dataclasses import dataclass
from typing import Any

from plybound import Verdict

VERDICTS: dict[int, Verdict] = {1: "win", 0: "draw", -1: "loss"}


class Pile:
    """Take one to three stones, and win by taking the last: multiples of four are lost."""

    def __init__(self, left: int) -> None:
        self.left, self.turn = left, 0

    def mover(self) -> int:
        return self.turn

    def moves(self) -> list[Any]:
        return [take for take in (1, 2, 3) if take <= self.left]

    def play(self, take: Any) -> None:
        self.left, self.turn = self.left - take, 1 - self.turn

    def undo(self, take: Any) -> None:
        self.left, self.turn = self.left + take, 1 - self.turn

    def outcome(self) -> Verdict | None:
        return None if self.left else "loss"

    def key(self) -> Any:
        return self.left


class Domineering:
    """Changes in place. Its moves are tuples, and its key is its board."""

    def __init__(self, rows: int, columns: int) -> None:
        self.free = {(row, column) for row in range(rows) for column in range(columns)}
        self.turn = 0

    def mover(self) -> int:
        return self.turn

    def moves(self) -> list[Any]:
        pairs = (((r, c), (r + 1 - self.turn, c + self.turn)) for r, c in sorted(self.free))
        return [pair for pair in pairs if pair[1] in self.free]

    def play(self, move: Any) -> None:
        self.free -= set(move)
        self.turn = 1 - self.turn

    def undo(self, move: Any) -> None:
        self.free |= set(move)
        self.turn = 1 - self.turn

    def outcome(self) -> Verdict | None:
        return None if self.moves() else "loss"

    def key(self) -> Any:
        return self.free


@dataclass(frozen=True)
class Coins:
    """Take a coin from either end of the row. It never changes, has no key, and ends in a score."""

    row: tuple[int, ...]
    lead: int = 0
    turn: int = 0

    def mover(self) -> int:
        return self.turn

    def moves(self) -> list[str]:
        return ["left end", "right end"]

    def after(self, move: str) -> "Coins":
        row = self.row if move == "left end" else self.row[::-1]
        rest = row[1:] if move == "left end" else self.row[:-1]
        return Coins(rest, -(self.lead + row[0]), 1 - self.turn)

    def outcome(self) -> Verdict | None:
        return None if self.row else VERDICTS[(self.lead > 0) - (self.lead < 0)]

    def margin(self) -> int:
        return self.lead


class Maze:
    """A random graph with draws and extra turns, and with cycles if it is `endless`."""

    def __init__(self, seed: int, size: int, endless: bool, padding: int = 0) -> None:
        rng = random.Random(seed)
        self.endless, self.padding, self.line = endless, padding, [0]
        self.movers = [rng.randrange(2) for _ in range(size)]
        self.ends = [rng.choice([-1, 0, 1, 1, -1]) for _ in range(size)]
        self.exits: list[list[int]] = []
        for room in range(size):
            near = range(max(room - 3, 0) if endless else room + 1, min(room + 7, size))
            is_end = room >= size - 4 or (room > 3 and rng.random() < 0.1)
            self.exits.append([] if is_end else rng.sample(near, 3))

    def mover(self) -> int:
        return self.movers[self.line[-1]]

    def moves(self) -> list[int]:
        return self.exits[self.line[-1]]

    def play(self, move: int) -> None:
        self.line.append(move)

    def undo(self, move: int) -> None:
        self.line.pop()

    def outcome(self) -> Verdict | None:
        return None if self.moves() else VERDICTS[self.ends[self.line[-1]]]

    def key(self) -> Any:
        return (self.line[-1], " " * self.padding) if self.padding else self.line[-1]

    def value_of_move(self, values: list[int], room: int, move: int) -> int:
        return values[move] if self.movers[move] == self.movers[room] else -values[move]

    def values(self) -> list[int]:
        """Each room's value for its mover. What no end decides is a draw."""
        values = [0] * len(self.exits)
        for _ in self.exits:
            for room, exits in enumerate(self.exits):
                results = (self.value_of_move(values, room, move) for move in exits)
                values[room] = max(results, default=self.ends[room])
        return values
