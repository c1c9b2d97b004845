"""What a worker does: solve one position, or say how to split it."""

import hashlib
import json
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypedDict

VERDICTS = {"loss": -1, "draw": 0, "win": 1}
NAMES = {value: name for name, value in VERDICTS.items()}
_UNFINISHED = 3
_POLL_SECONDS = 0.05
_GUARD = "import os, signal; os.read(0, 1); os.killpg(0, signal.SIGTERM)"
"""Ends its process group when its input is closed, as it is however the worker dies."""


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


class Claim(TypedDict):
    """What a part has been verified to prove."""

    game: str
    position: str
    verdict: int


def part_name(position: str) -> str:
    return hashlib.sha256(position.encode()).hexdigest()[:32] + ".proof"


def run(question: Question, position: str, is_cancelled: Callable[[], bool]) -> Result:
    started = time.monotonic()
    options = [
        *_search_options(question),
        # Only the report that comes with the stop is wanted.
        "--progress=1000h",
        *([f"--proof={question.proof}/{part_name(position)}"] if question.proof else []),
    ]
    answer, log = _ask(question, ["solve", _time_limit(question), *options], position, is_cancelled)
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


def verdict(question: Question, position: str, is_cancelled: Callable[[], bool]) -> int | None:
    """The verdict alone, if the program proves one in a job's time."""
    words = ["solve", _time_limit(question), *_search_options(question)]
    answer = _ask_leniently(question, words, position, is_cancelled)
    return VERDICTS[answer["verdict"]] if answer and answer["proved"] else None


def moves(question: Question, position: str, is_cancelled: Callable[[], bool]) -> list[Move] | None:
    """Every legal move, if the program lists them."""
    answer = _ask_leniently(question, ["moves"], position, is_cancelled)
    return answer["moves"] if answer else None


def verify(question: Question, position: str, is_cancelled: Callable[[], bool]) -> Claim | str:
    """Verifies the part that the job for `position` wrote. Returns its claim, or its fault."""
    tables = [f"--tables={question.tables}"] if question.tables else []
    words = ["verify", *tables, "--json", "--", f"{question.proof}/{part_name(position)}"]
    status, out, log = _run(question, words, is_cancelled)
    if status < 0 or status == _UNFINISHED:
        raise JobError(f"a signal stopped the check of the proof of {position!r}")
    if status != 0:
        return _reason(question, status, log)
    found = _read(question, out)
    return Claim(game=found["game"], position=found["position"], verdict=VERDICTS[found["verdict"]])


def _time_limit(question: Question) -> str:
    return f"--time={max(1, round(question.job_seconds * 1000))}ms"


def _search_options(question: Question) -> list[str]:
    return [
        f"--memory={question.memory}",
        f"--threads={question.threads}",
        *(["--plain"] if question.plain else []),
        *([f"--tables={question.tables}"] if question.tables else []),
    ]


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


def _ask_leniently(
    question: Question, words: list[str], position: str, is_cancelled: Callable[[], bool]
) -> Any:
    """The answer, or `None`. A job that needs the program will say why it fails."""
    try:
        return _ask(question, words, position, is_cancelled)[0]
    except JobError:
        return None


def _ask(
    question: Question, words: list[str], position: str, is_cancelled: Callable[[], bool]
) -> tuple[Any, str]:
    """The program's JSON answer, and its standard error."""
    words = [*words, "--json", "--", question.game, *filter(None, [position])]
    status, out, log = _run(question, words, is_cancelled)
    if status not in (0, _UNFINISHED):
        raise JobError(_reason(question, status, log))
    return _read(question, out), log


def _run(
    question: Question, words: list[str], is_cancelled: Callable[[], bool]
) -> tuple[int, str, str]:
    """The program's exit status, its standard output and its standard error."""
    pipe, nothing = subprocess.PIPE, subprocess.DEVNULL
    # In a group of their own, Ctrl-C at the manager's terminal does not reach them.
    guarding = [sys.executable, "-ISc", _GUARD]
    with subprocess.Popen(guarding, stdin=pipe, stderr=nothing, process_group=0) as guard:
        try:
            process = subprocess.Popen(
                [question.program, *words],
                stdin=nothing,
                stdout=pipe,
                stderr=pipe,
                encoding="utf-8",
                errors="replace",
                process_group=guard.pid,
            )
        except OSError as cause:
            raise JobError(f"a worker cannot run {question.program}: {cause.strerror}") from None
        with process:
            while True:
                try:
                    out, log = process.communicate(timeout=_POLL_SECONDS)
                    return process.returncode, out, log
                except subprocess.TimeoutExpired:
                    if is_cancelled():
                        process.terminate()


def _reason(question: Question, status: int, log: str) -> str:
    reason = log.strip().removeprefix("error: ").partition("\n\n")[0]
    return reason or f"{question.program} ended with status {status}"


def _read(question: Question, out: str) -> Any:
    try:
        return json.loads(out)
    except ValueError:
        raise JobError(f"{question.program} did not answer in JSON") from None
