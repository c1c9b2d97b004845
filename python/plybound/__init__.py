"""Game-tree search that fits in the memory you give it, stops when you say, and tells you
whether its answer is proved or a guess.

>>> import plybound
>>> answer = plybound.solve("domineering", "6x6", memory="64KiB")
>>> answer.verdict, answer.proved
('win', True)
"""

from . import _native
from ._board import Board
from ._books import BookSummary, book
from ._files import Entry, read_games, read_positions
from ._game import Game, ImmutableGame, Verdict
from ._native import GameError, ProofError
from ._options import BestOptions, SolveOptions
from ._own_book import Book
from ._progress import Progress
from ._puzzles import Puzzle, puzzles
from ._questions import best, best_many, check, perft, solve, solve_many, verify
from ._records import Analysis, Coverage, MoveAnalysis, Verified
from ._review import MoveReview, Review, Worth, review
from ._tabletop import ImmutableTabletop, Tabletop
from ._training import Trained, train
from ._weights import Weights

__version__ = _native.VERSION

GAMES = tuple(_native.games())
"""The names of the bundled games."""

__all__ = [
    "GAMES",
    "Analysis",
    "BestOptions",
    "Board",
    "Book",
    "BookSummary",
    "Coverage",
    "Entry",
    "Game",
    "GameError",
    "ImmutableGame",
    "ImmutableTabletop",
    "MoveAnalysis",
    "MoveReview",
    "Progress",
    "ProofError",
    "Puzzle",
    "Review",
    "SolveOptions",
    "Tabletop",
    "Trained",
    "Verdict",
    "Verified",
    "Weights",
    "Worth",
    "best",
    "best_many",
    "book",
    "check",
    "perft",
    "puzzles",
    "read_games",
    "read_positions",
    "review",
    "solve",
    "solve_many",
    "train",
    "verify",
]
