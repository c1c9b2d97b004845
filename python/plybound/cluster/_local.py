"""A cluster on this machine that only its maker can use."""

import logging
from typing import Any

import dask
import distributed

_LOOPBACK = "127.0.0.1"
PATIENCE = {"distributed.deploy.lost-worker-timeout": "365d"}
"""Dask would give up for good on a worker that is down 15 s after any of its deaths."""
_UNWATCHED = {
    "distributed.worker.profile.enabled": False,
    "distributed.worker.memory.monitor-interval": "10s",
    "distributed.admin.tick.interval": "1s",
    "distributed.admin.system-monitor.interval": "10s",
    "distributed.admin.system-monitor.gil.enabled": False,
    "distributed.scheduler.work-stealing": False,
}
"""With no dashboard, and each task tied to its worker, these only take time from the searches."""


class _WithoutHttp:
    """Dask always starts a web server, which asks nobody who they are."""

    http_server: Any

    def start_http_server(self, *_: Any, **__: Any) -> None:
        super().start_http_server([], f"{_LOOPBACK}:0")  # type: ignore[misc]
        self.http_server.stop()


class _Scheduler(_WithoutHttp, distributed.Scheduler):  # type: ignore[misc]
    pass


class _Worker(_WithoutHttp, distributed.Worker):  # type: ignore[misc]
    pass


def start(workers: int) -> Any:
    """A scheduler runs code for whoever it lets in, so each connection needs a key made now."""
    dask.config.set(PATIENCE | _UNWATCHED)
    security = distributed.Security.temporary()
    common = {"host": _LOOPBACK, "protocol": "tls://", "security": security, "dashboard": False}
    nanny = {"worker_class": _Worker, "nthreads": 1, "silence_logs": logging.CRITICAL}
    worker = {"cls": distributed.Nanny, "options": {**common, **nanny}}
    return distributed.SpecCluster(
        scheduler={"cls": _Scheduler, "options": {**common, "port": 0}},
        workers=dict.fromkeys(range(workers), worker),
        security=security,
        silence_logs=logging.CRITICAL,
    )
