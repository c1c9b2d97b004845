"""News of long work."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

_PERIOD_SECONDS = 0.2


class Progress(NamedTuple):
    """How far the work has come."""

    nodes: int
    """The positions expanded."""
    seconds: float
    answered: int
    """The positions answered, of the `total` that were given."""
    total: int

    def __str__(self) -> str:
        share = f"{self.answered:,} of {self.total:,} answered, " if self.total > 1 else ""
        return f"{share}{self.nodes:,} positions in {self.seconds:.1f} s"


class TrainingProgress(Progress):
    """The same for `train`, whose `nodes` are games."""

    def __str__(self) -> str:
        return f"{self.nodes:,} games in {self.seconds:.1f} s"


@contextmanager
def reporter(
    option: object, total: int, news: type[Progress] = Progress
) -> Iterator[Callable[[int, int], None] | None]:
    """What the searches call with their nodes and their answers so far."""
    if option is None or option is False:
        yield None
        return
    show = _overwrite_line if option is True else option
    if not callable(show):
        raise TypeError(f"progress={option!r}: expected True, False or a function")
    start = shown = time.monotonic()

    def report(nodes: int, answered: int) -> None:
        nonlocal shown
        now = time.monotonic()
        if answered == total or now - shown >= _PERIOD_SECONDS:
            shown = now
            show(news(nodes, now - start, answered, total))

    try:
        yield report
    finally:
        if option is True and shown != start:
            print(file=sys.stderr)


def _overwrite_line(progress: Progress) -> None:
    print(f"\r{progress}", end="", file=sys.stderr, flush=True)
