"""Spreads the proof of one position over the workers of a Dask scheduler.

Each of their threads keeps one search alive, which takes job after job. The manager holds the tree
of those jobs, and a journal of the finished ones.
"""

from importlib.util import find_spec

if find_spec("distributed") is None:
    raise ImportError("this needs Dask: install plybound with its `cluster` extra")

from ._job import JobError, Question
from ._journal import JournalError
from ._manager import Outcome, solve
from ._simulation import Simulated, simulate

__all__ = ["JobError", "JournalError", "Outcome", "Question", "Simulated", "simulate", "solve"]
