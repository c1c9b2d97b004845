"""What a Dask worker does: keep a search's process alive, and pass on its messages."""

import json
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from typing import Any, TypeAlias

from ._job import VERDICTS, Claim, JobError, Question, part_name
from ._program import Program

IDLE_SECONDS = 120.0
"""A search that has had no message for so long is ended, since its manager may be dead."""
_UNFINISHED = 3
_POLL_SECONDS = 0.05
_GUARD = "import os, signal; os.read(0, 1); os.killpg(0, signal.SIGKILL)"
"""Ends its process group when its input is closed, as it is however the worker dies."""

Message: TypeAlias = tuple[dict[str, Any], bytes]
"""A request or a reply, and the entries of the table that go with it."""
IsCancelled: TypeAlias = Callable[[], bool]


class Process:
    def __init__(self, program: Program) -> None:
        words = [program.command] if program.command else [sys.executable, "-m", "plybound._worker"]
        self._name, pipe = words[0], subprocess.PIPE
        paths = {} if program.command else {"PYTHONPATH": os.pathsep.join(sys.path)}
        with ExitStack() as stack:
            self._log = stack.enter_context(tempfile.TemporaryFile())
            self._waiter = stack.enter_context(ThreadPoolExecutor(1))
            # In a group of their own, Ctrl-C at the manager's terminal does not reach them.
            guarding = [sys.executable, "-ISc", _GUARD]
            self._guard = stack.enter_context(
                subprocess.Popen(guarding, stdin=pipe, stderr=subprocess.DEVNULL, process_group=0)
            )
            try:
                self._process: Any = subprocess.Popen(
                    [*words, *program.arguments],
                    stdin=pipe,
                    stdout=pipe,
                    stderr=self._log,
                    env=os.environ | paths,
                    process_group=self._guard.pid,
                )
            except OSError as cause:
                raise JobError(f"a worker cannot run {self._name}: {cause.strerror}") from None
            self._unsent = program.pickled.encode() + b"\n" if program.pickled else b""
            self._parts = stack.pop_all()

    def ask(self, message: Message, is_cancelled: IsCancelled) -> Message:
        text = b"%s%s\n%s\n" % (self._unsent, json.dumps(message[0]).encode(), message[1])
        self._unsent = b""

        def exchange() -> tuple[bytes, bytes]:
            # One that has failed says why when it ends.
            with suppress(OSError):
                self._process.stdin.write(text)
                self._process.stdin.flush()
            return self._process.stdout.readline(), self._process.stdout.readline()

        reply, entries = self._wait_for(exchange, is_cancelled)
        if reply and not reply.startswith(b"{"):
            raise JobError(f"{self._name} did not answer in JSON")
        if not entries.endswith(b"\n"):
            raise JobError(self.finish(is_cancelled)[2])
        return json.loads(reply), entries[:-1]

    def finish(self, is_cancelled: IsCancelled) -> tuple[int, bytes, str]:
        """Its exit status, the rest of its output, and why it failed if it did."""
        out, status = self._wait_for(
            lambda: (self._process.stdout.read(), self._process.wait()), is_cancelled
        )
        self._log.seek(0)
        log = self._log.read().decode(errors="replace")
        reason = log.rpartition("error: ")[2].strip().partition("\n\n")[0]
        if "subcommand" in reason:
            reason = f"{self._name} is from an earlier release of plybound, so build it again"
        return status, out, reason or f"{self._name} ended with status {status}"

    def close(self) -> None:
        self._parts.close()
        with suppress(OSError), self._process:
            pass

    def _wait_for(self, work: Callable[[], Any], is_cancelled: IsCancelled) -> Any:
        future = self._waiter.submit(work)
        while not is_cancelled():
            with suppress(TimeoutError):
                return future.result(_POLL_SECONDS)
        raise JobError("the job was cancelled")


_resting: dict[tuple[str, int], tuple[Process, threading.Timer]] = {}
"""By their run and their number on this worker. One that is at work is taken out."""
_ended: set[str] = set()


def ask(program: Program, number: int, message: Message, is_cancelled: IsCancelled) -> Message:
    """Any process can take any job, so one that has gone is simply started again."""
    key = (program.run, number)
    process = _wake(key) or Process(program)
    try:
        reply = process.ask(message, is_cancelled)
    except BaseException:
        process.close()
        raise
    timer = threading.Timer(IDLE_SECONDS, _end, [key])
    timer.daemon = True
    _end(key)
    _resting[key] = (process, timer)
    timer.start()
    if program.run in _ended:
        _end(key)
    return reply


def end_run(run: str) -> None:
    _ended.add(run)
    for key in list(_resting):
        if key[0] == run:
            _end(key)


def verify(question: Question, position: str, is_cancelled: IsCancelled) -> Claim | str:
    """Verifies the part that the job for `position` wrote. Returns its claim, or its fault."""
    tables = [f"--tables={question.tables}"] if question.tables else []
    words = ["verify", *tables, "--json", "--", f"{question.proof}/{part_name(position)}"]
    process = Process(Program("", question.program, words))
    try:
        status, out, reason = process.finish(is_cancelled)
    finally:
        process.close()
    if status < 0 or status == _UNFINISHED:
        raise JobError(f"a signal stopped the check of the proof of {position!r}")
    if status != 0:
        return reason
    found = json.loads(out)
    return Claim(game=found["game"], position=found["position"], verdict=VERDICTS[found["verdict"]])


def _wake(key: tuple[str, int]) -> Process | None:
    process, timer = _resting.pop(key, (None, None))
    if timer:
        timer.cancel()
    return process


def _end(key: tuple[str, int]) -> None:
    if process := _wake(key):
        process.close()
