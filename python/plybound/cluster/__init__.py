"""Spreads the proof of one position over the workers of a Dask scheduler.

A job is one run of the `plybound` command on one position. One that outruns its time is split into
the positions that follow. The manager holds the tree of these, and a journal of finished jobs.
"""

from importlib.util import find_spec

if find_spec("distributed") is None:
    raise ImportError("this needs Dask: install plybound with its `cluster` extra")

from ._job import JobError, Question
from ._journal import JournalError
from ._manager import Outcome, solve
from ._simulation import Simulated, simulate

__all__ = ["JobError", "JournalError", "Outcome", "Question", "Simulated", "simulate", "solve"]
