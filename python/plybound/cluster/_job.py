"""What a worker does: solve one position, or say how to split it."""

import hashlib
import json
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypedDict

VERDICTS = {"loss": -1, "draw": 0, "win": 1}
NAMES = {value: name for name, value in VERDICTS.items()}
_UNFINISHED = 3
_POLL_SECONDS = 0.05


class JobError(Exception):
    """The program could not be run, refused the position, or cannot prove anything."""


@dataclass(frozen=True)
class Question:
    """The position to solve, and how each job is run. Paths are those that the workers see."""

    game: str
    position: str = ""
    program: str = "plybound"
    job_seconds: float = 60.0
    memory: str = "64MiB"
    threads: int = 1
    plain: bool = False
    tables: str | None = None
    proof: str | None = None
    """A folder for a proof in parts, which the manager and every worker can reach."""


class Move(TypedDict):
    move: str
    position: str
    moves_again: bool


class Split(TypedDict):
    """A position with every legal move, the most promising first."""

    position: str
    moves: list[Move]
    candidates: int
    """How many of the moves the search still meant to try."""
    ceiling: int
    """The mover's verdict is no better than the best of this and those moves."""
    failures: int


class Result(TypedDict):
    """A verdict, or splits along the line that was in hand, or neither if no time would help."""

    position: str
    spelling: str
    """The position as the program writes it."""
    verdict: int | None
    move: str | None
    splits: list[Split]
    nodes: int
    seconds: float


def part_name(position: str) -> str:
    return hashlib.sha256(position.encode()).hexdigest()[:32] + ".proof"


def run(question: Question, position: str, is_cancelled: Callable[[], bool]) -> Result:
    started = time.monotonic()
    limit = f"--time={max(1, round(question.job_seconds * 1000))}ms"
    options = [
        f"--memory={question.memory}",
        f"--threads={question.threads}",
        # Only the report that comes with the stop is wanted.
        "--progress=1000h",
        *(["--plain"] if question.plain else []),
        *([f"--tables={question.tables}"] if question.tables else []),
        *([f"--proof={question.proof}/{part_name(position)}"] if question.proof else []),
    ]
    answer, log = _ask(question, ["solve", limit, *options], position, is_cancelled)
    if answer["stopped"] == "interrupt":
        raise JobError(f"a signal stopped the job for {position!r}")
    if answer["stopped"] is None and not answer["proved"]:
        raise JobError("this game's keys are hashed, so its verdicts are not proofs")
    splits = []
    is_done = answer["proved"] and ("proof" in answer or not question.proof)
    if not is_done and (answer["stopped"] == "time" or answer["proved"]):
        reports = [json.loads(line) for line in log.splitlines() if line.startswith("{")]
        line = reports[-1]["line"] if reports else []
        splits = _split(question, position, line, answer["move"], is_cancelled)
        if not splits:
            # The game is over, and the time ended before the program could see that.
            answer, is_done = _ask(question, ["solve", *options], position, is_cancelled)[0], True
    return Result(
        position=position,
        spelling=answer["position"],
        verdict=VERDICTS[answer["verdict"]] if is_done else None,
        move=answer["move"],
        splits=splits,
        nodes=answer["nodes"],
        seconds=round(time.monotonic() - started, 4),
    )


def _split(
    question: Question,
    position: str,
    line: list[Any],
    hint: str | None,
    is_cancelled: Callable[[], bool],
) -> list[Split]:
    """Splits each position of the line that took most of the job: another would not finish it."""
    unknown: dict[str, Any] = {"move": hint, "waiting": [], "settled": [], "others_at_most": None}
    splits = []
    for step in [step for step in line if 2 * step["nodes"] >= line[0]["nodes"]] or [unknown]:
        candidates = [step["move"], *step["waiting"]] if step["move"] else []
        order = {name: place for place, name in enumerate(candidates + step["settled"])}
        moves: list[Move] = _ask(question, ["moves"], position, is_cancelled)[0]["moves"]
        if not moves:
            break
        moves.sort(key=lambda move: order.get(move["move"], len(order)))
        splits.append(
            Split(
                position=position,
                moves=moves,
                candidates=len(candidates),
                # A proof answers every move, those that a search prunes included.
                ceiling=VERDICTS[(None if question.proof else step["others_at_most"]) or "win"],
                failures=len(step["settled"]),
            )
        )
        position = moves[0]["position"]
    return splits


def _ask(
    question: Question, words: list[str], position: str, is_cancelled: Callable[[], bool]
) -> tuple[Any, str]:
    """The program's JSON answer, and its standard error."""
    command = [question.program, *words, "--json", "--", question.game, *filter(None, [position])]
    pipe = subprocess.PIPE
    try:
        # In a session of its own, Ctrl-C at the manager's terminal does not reach it.
        process = subprocess.Popen(
            command, stdout=pipe, stderr=pipe, encoding="utf-8", start_new_session=True
        )
    except OSError as cause:
        raise JobError(f"a worker cannot run {question.program}: {cause.strerror}") from None
    with process:
        while True:
            try:
                out, log = process.communicate(timeout=_POLL_SECONDS)
                break
            except subprocess.TimeoutExpired:
                if is_cancelled():
                    process.terminate()
    if process.returncode not in (0, _UNFINISHED):
        reason = log.strip().removeprefix("error: ").partition("\n\n")[0]
        raise JobError(reason or f"{question.program} ended with status {process.returncode}")
    try:
        return json.loads(out), log
    except ValueError:
        raise JobError(f"{question.program} did not answer in JSON") from None
