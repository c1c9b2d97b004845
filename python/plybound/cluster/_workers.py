"""The jobs that Dask's workers have in hand."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

import distributed

from ._job import JobError, Question

_RECOUNT_SECONDS = 1.0
"""How soon a worker that joins is given a job."""
_RETRIES = 2
_SCHEDULER_LOST = (
    "the Dask scheduler has stopped or restarted, or has cancelled the jobs; "
    "the journal holds the finished ones, so ask again to resume"
)

Work = Callable[[Question, str, Callable[[], bool]], Any]
"""A function of a question, a position, and whether it has been cancelled."""


class Workers:
    """Runs `work` on positions."""

    def __init__(self, client: distributed.Client, question: Question, work: Work) -> None:
        self._client, self._question, self._work = client, question, work
        self._running: dict[str, Any] = {}
        self.cancelled = 0

    def keep_only(self, wanted: Iterable[str]) -> None:
        needless = [self._running.pop(position) for position in self._running.keys() - wanted]
        self.cancelled += len(needless)
        if needless:
            with self._scheduler():
                self._client.cancel(needless)

    def advance(self, wanted: list[str]) -> dict[str, Any]:
        """Gives each free thread one of the first positions, and waits a little for results."""
        with self._scheduler():
            free = max(1, sum(self._client.nthreads().values())) - len(self._running)
            for position in [it for it in wanted if it not in self._running][: max(0, free)]:
                self._running[position] = self._client.submit(
                    _on_worker, self._work, self._question, position, pure=False, retries=_RETRIES
                )
            return self._finished()

    def finish(self, positions: list[str]) -> dict[str, Any]:
        """The result for each of the positions."""
        results: dict[str, Any] = {}
        while left := [position for position in positions if position not in results]:
            results |= self.advance(left)
        return results

    def close(self) -> None:
        # The scheduler may be what has failed.
        with suppress(JobError):
            self.keep_only([])

    def _finished(self) -> dict[str, Any]:
        """A job that failed raises once the others have been taken."""
        with suppress(TimeoutError):
            distributed.wait(list(self._running.values()), _RECOUNT_SECONDS, "FIRST_COMPLETED")
        results = {}
        for position, future in list(self._running.items()):
            # A result can go down with its worker, and then Dask runs the job again.
            with suppress(TimeoutError):
                if future.status == "finished":
                    results[position] = future.result(_RECOUNT_SECONDS)
                    del self._running[position]
        for position, future in self._running.items():
            if not results and future.status in ("error", "cancelled"):
                try:
                    future.result()
                except distributed.KilledWorker as cause:
                    raise JobError(f"Dask gave up the job for {position!r}: {cause}") from cause
        return results

    @contextmanager
    def _scheduler(self) -> Iterator[None]:
        if self._client.status != "running":
            raise JobError(_SCHEDULER_LOST)
        try:
            yield
        except Exception as cause:
            # A client that has lost its scheduler fails in many ways.
            if isinstance(cause, CancelledError | OSError) or self._client.status != "running":
                raise JobError(_SCHEDULER_LOST) from cause
            raise


def _on_worker(work: Work, question: Question, position: str) -> Any:
    # Dask cannot stop a thread. It marks the task, also when the manager has gone.
    worker = distributed.get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    closing = (distributed.Status.closing, distributed.Status.closed)
    return work(question, position, lambda: task.state == "cancelled" or worker.status in closing)
