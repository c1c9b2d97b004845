"""The `plybound-cluster` command."""

import argparse
import json
import logging
import math
import os
import runpy
import signal
import sys
from contextlib import ExitStack
from dataclasses import asdict
from typing import Any

import distributed

from . import JobError, JournalError, Outcome, Question, _local, simulate, solve

_ANSWERED, _BAD_INPUT, _UNFINISHED = 0, 2, 3


def count(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


def counts(text: str) -> list[int]:
    return [count(word) for word in text.split(",")]


def seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError
    return float(text)


def _grammar() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "plybound-cluster", description="Prove a position's verdict on a Dask cluster."
    )
    add = parser.add_argument
    add("game", help="the game's name, FILE.py:EXPRESSION, or openspiel:GAME")
    add("position", nargs="*", help="the position [default: the game's start]")
    add(
        "--journal", required=True, metavar="FILE", help="keeps finished jobs; resumes if it exists"
    )
    where = parser.add_mutually_exclusive_group().add_argument
    where("--scheduler", metavar="ADDRESS", help="use this Dask scheduler's workers")
    where("--workers", type=count, metavar="N", help="start N here [default: one for each core]")
    where("--simulate", type=counts, metavar="N,N", help="replay the journal with so many workers")
    add("--program", default=Question.program, help="the command that workers run")
    add("--job-seconds", type=seconds, default=Question.job_seconds, help="the longest job")
    add("--memory", default=Question.memory, metavar="SIZE", help="of each worker")
    add("--threads", type=count, default=Question.threads, metavar="N", help="of each worker")
    add("--margin", action="store_true", help="prove the exact final margin")
    add("--plain", action="store_true", help="use the rules alone")
    add("--tables", metavar="DIR", help="endgame tables, where the workers find them")
    add("--proof", type=os.path.abspath, metavar="DIR", help="write a proof in parts there")
    add("--progress", action="store_true", help="a JSON line on standard error after each job")
    add("--json", action="store_true", help="print the answer as JSON")
    return parser


def _game(text: str) -> Any:
    source, _, expression = text.partition(".py:")
    if expression:
        sys.path.insert(0, os.path.dirname(os.path.abspath(source)))
        try:
            return eval(expression, runpy.run_path(f"{source}.py"))
        except Exception as cause:
            raise ValueError(f"{text}: {type(cause).__name__}: {cause}") from cause
    if text.startswith("openspiel:"):
        import pyspiel

        try:
            return pyspiel.load_game(text.removeprefix("openspiel:"))
        except pyspiel.SpielError as cause:
            raise ValueError(str(cause).partition("\n")[0]) from cause
    return text


def _solve(question: Question, args: argparse.Namespace) -> Outcome:
    def report(outcome: Outcome) -> None:
        if args.progress:
            print(json.dumps(asdict(outcome)), file=sys.stderr, flush=True)
        elif sys.stderr.isatty():
            line = (
                f"{outcome.jobs} jobs done, {outcome.open_jobs} open, {outcome.nodes:,} positions"
            )
            print(f"{line if outcome.open_jobs else ''}\x1b[K", end="\r", file=sys.stderr)

    # Dask logs a traceback for what then reaches us as an error.
    for handler in logging.getLogger("distributed").handlers:
        handler.setLevel(logging.CRITICAL)
    with ExitStack() as stack:
        workers = args.workers or max(1, (os.cpu_count() or 1) // args.threads)
        scheduler = args.scheduler or stack.enter_context(_local.start(workers))
        client = stack.enter_context(distributed.Client(scheduler))
        return solve(question, client, args.journal, report)


def main() -> int:
    args = _grammar().parse_intermixed_args()
    how = {name: getattr(args, name) for name in Question.__dataclass_fields__}
    how["position"] = " ".join(args.position)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        question = Question(**how | {"game": _game(args.game)})
        if args.simulate:
            for run in simulate(question, args.journal, args.simulate):
                text = f"{run.workers} simulated: {run.seconds:.1f} s, speed {run.speed:.1f}"
                print(
                    json.dumps(asdict(run))
                    if args.json
                    else f"{text}, efficiency {run.efficiency:.1%}"
                )
            return _ANSWERED
        outcome = _solve(question, args)
    except (ImportError, JobError, JournalError, OSError, TypeError, ValueError) as cause:
        print(f"error: {cause}", file=sys.stderr)
        return _BAD_INPUT
    except KeyboardInterrupt:
        print(f"interrupted: the finished jobs are in {args.journal}", file=sys.stderr)
        return _UNFINISHED

    verdict = f"{outcome.verdict} for the player to move, proved" if outcome.proved else "unknown"
    verdict += "" if outcome.margin is None else f"; margin {outcome.margin}"
    move = f"; move {outcome.move}" if outcome.proved and outcome.move else ""
    cost = f"{outcome.jobs} jobs, {outcome.nodes:,} positions, {outcome.seconds:.1f} s"
    print(json.dumps(asdict(outcome)) if args.json else f"{verdict}{move}\n{cost}")
    return _ANSWERED if outcome.proved else _UNFINISHED


if __name__ == "__main__":
    sys.exit(main())
