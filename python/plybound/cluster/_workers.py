"""The tasks that Dask's workers have in hand, one on each of their threads."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import distributed

from ._job import JobError

_RECOUNT_SECONDS = 1.0
"""How soon a worker that joins or leaves is noticed."""
_RETRIES = 2
_SCHEDULER_LOST = (
    "the Dask scheduler has stopped or restarted, or has cancelled the jobs; "
    "the journal holds the finished ones, so ask again to resume"
)


class Slot(NamedTuple):
    """One thread of one worker."""

    address: str
    number: int


class Workers:
    def __init__(self, client: distributed.Client) -> None:
        self._client = client
        self._slots: list[Slot] = []
        self._counted = -_RECOUNT_SECONDS
        self._deaths, self._is_lost = 0, False
        self._generation = client.generation
        self.running: dict[Slot, Any] = {}

    def slots(self) -> list[Slot]:
        """Those that there are now. The task of one that has gone is dropped."""
        if time.monotonic() - self._counted >= _RECOUNT_SECONDS or not self._slots:
            with self._scheduler():
                threads = self._client.nthreads()
            self._counted = time.monotonic()
            self._slots = [Slot(it, n) for it, count in threads.items() for n in range(count)]
            lost = self.running.keys() - self._slots
            self.cancel(list(lost))
            self._deaths += len({slot.address for slot in lost})
            if self._deaths > (_RETRIES + 1) * max(len(threads), 2):
                raise JobError("the workers keep dying, perhaps for lack of memory")
        return self._slots

    def start(self, slot: Slot, work: Callable[..., Any], *arguments: Any) -> None:
        """`work` is also given a function that says whether it has been cancelled."""
        with self._scheduler():
            self.running[slot] = self._client.submit(
                _Task(work, arguments), workers=[slot.address], pure=False, retries=_RETRIES
            )

    def cancel(self, slots: list[Slot]) -> None:
        if slots:
            with self._scheduler():
                self._client.cancel([self.running.pop(slot) for slot in slots])

    def wait(self) -> dict[Slot, Any]:
        """The results that come soon. A task that failed raises once the others have been taken."""
        if not self.running:
            time.sleep(_RECOUNT_SECONDS / 10)
            return {}
        results = {}
        with self._scheduler():
            with suppress(TimeoutError):
                distributed.wait(list(self.running.values()), _RECOUNT_SECONDS, "FIRST_COMPLETED")
            for slot, future in list(self.running.items()):
                # A result can go down with its worker.
                with suppress(TimeoutError):
                    if future.status == "finished":
                        results[slot], self._deaths = future.result(_RECOUNT_SECONDS), 0
                        del self.running[slot]
            for future in self.running.values():
                if not results and future.status in ("error", "cancelled"):
                    # The slot of a worker that was killed goes at the next count.
                    with suppress(distributed.KilledWorker):
                        future.result()
        return results

    def finish(self, work: Callable[[Slot, Any], tuple[Any, ...]], items: list[Any]) -> list[Any]:
        """The result for each of the items. `work` gives the function and the arguments of one."""
        results: dict[int, Any] = {}
        given: dict[Slot, int] = {}
        while len(results) < len(items):
            free = [slot for slot in self.slots() if slot not in self.running]
            taken = results.keys() | {given[slot] for slot in self.running}
            for slot, index in zip(free, (it for it in range(len(items)) if it not in taken)):  # noqa: B905
                given[slot] = index
                self.start(slot, *work(slot, items[index]))
            results |= {given[slot]: result for slot, result in self.wait().items()}
        return [results[index] for index in range(len(items))]

    def close(self, farewell: Callable[..., None], *arguments: Any) -> None:
        """Cancels every task, and has each worker call `farewell`."""
        # The scheduler may be what has failed.
        with suppress(JobError):
            self.cancel(list(self.running))
            with self._scheduler():
                self._client.run(farewell, *arguments, on_error="ignore")

    @contextmanager
    def _scheduler(self) -> Iterator[None]:
        # A restart that comes between two tasks shows in nothing else.
        self._is_lost |= self._client.generation != self._generation
        if self._is_lost or self._client.status != "running":
            raise JobError(_SCHEDULER_LOST)
        try:
            yield
        except Exception as cause:
            # A client that has lost its scheduler fails in many ways.
            if isinstance(cause, CancelledError | OSError) or self._client.status != "running":
                self._is_lost = True
                raise JobError(_SCHEDULER_LOST) from cause
            raise


class _Task:
    """Dask would look through plain arguments for tasks of its own, and that takes long."""

    def __init__(self, work: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        self.__name__, self._work, self._arguments = work.__name__, work, arguments

    def __call__(self) -> Any:
        # Dask cannot stop a thread. It marks the task, also when the manager has gone.
        worker = distributed.get_worker()
        task = worker.state.tasks[worker.get_current_task()]
        closing = (distributed.Status.closing, distributed.Status.closed)
        return self._work(
            *self._arguments, lambda: task.state == "cancelled" or worker.status in closing
        )
