"""What the workers run for a question: the user's command, or Python on the user's class."""

import hashlib
import json
import uuid
from dataclasses import dataclass

import cloudpickle

from .. import _native
from .._game import Methods
from .._worker import as_game
from ._job import Move, Question


@dataclass(frozen=True)
class Program:
    run: str
    """Tells this manager's searches from any other's."""
    command: str | None
    """`None` for a class."""
    arguments: list[str]
    pickled: str = ""

    @staticmethod
    def of(question: Question) -> "Program":
        run, game = uuid.uuid4().hex, question.game
        if question.margin and question.proof:
            raise ValueError("a proof in parts is of a verdict, so it cannot be of a `margin`")
        if isinstance(game, str):
            arguments = [
                f"--memory={question.memory}",
                f"--threads={question.threads}",
                *(["--plain"] if question.plain else []),
                *(["--margin"] if question.margin else []),
                *([f"--tables={question.tables}"] if question.tables else []),
            ]
            words = [*arguments, "--", game, *filter(None, [question.position])]
            return Program(run, question.program, ["work", *words])
        if question.position or question.tables or question.proof or question.threads != 1:
            raise ValueError(
                "`position`, `tables`, `proof` and `threads` need a game that is written in Rust"
            )
        options = {"memory": question.memory, "plain": question.plain, "margin": question.margin}
        return Program(run, None, [], cloudpickle.dumps((game, options)).hex())

    def name_positions(self, parent: str, moves: list[Move]) -> None:
        """A class's text need not say all about a position, so its moves from the root name it."""
        if self.command is None:
            for move in moves:
                move["position"] = json.dumps([*json.loads(parent or "[]"), move["move"]])


def subject_of(question: Question) -> tuple[str, str]:
    """The game and the position, as a journal names them."""
    if isinstance(question.game, str):
        return question.game.lower(), question.position
    game = as_game(question.game)
    methods = Methods(game)
    if methods.key is not None:
        digest = f"{_native.fingerprint_own(methods):016x}"
    elif methods.is_trusted:
        digest = ""
    else:
        digest = hashlib.sha256(cloudpickle.dumps(game.__getstate__())).hexdigest()[:16]
    return f"python {type(game).__name__}", f"{methods.spell()} {digest}".strip()
