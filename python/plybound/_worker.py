"""What `plybound work` is for a game in Rust, for a class: `python -m plybound._worker`.

Its first line of input is the pickled position and options, in hexadecimal.
"""

import os
import pickle
import sys
from typing import Any

from . import _native
from ._game import Methods


def as_game(subject: Any) -> Any:
    """A position of a class, or the same for an OpenSpiel game or state."""
    if type(subject).__module__.partition(".")[0] != "pyspiel":
        return subject
    from . import openspiel

    return openspiel.Game(subject)


def main() -> None:
    # What the game prints must not be taken for a reply.
    with os.fdopen(os.dup(1), "w", encoding="utf-8") as replies:
        os.dup2(2, 1)

        def line() -> str:
            return sys.stdin.buffer.readline().decode()

        def receive() -> tuple[str, str] | None:
            return (request, line()) if (request := line()) else None

        def send(reply: str, entries: str) -> None:
            print(reply, entries, sep="\n", file=replies, flush=True)

        try:
            subject, options = pickle.loads(bytes.fromhex(line()))
            _native.work_own(Methods(as_game(subject)), options, receive, send)
        except Exception as cause:
            sys.exit(f"error: {type(cause).__name__}: {cause}")


if __name__ == "__main__":
    main()
