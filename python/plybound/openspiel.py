"""Solves and plays OpenSpiel's deterministic two-player games of perfect information.

A move is an action's number. A verdict is for the current player, who wins by ending with the
larger return.
"""

from collections.abc import Callable
from typing import Any, Unpack

import pyspiel

from . import _questions
from ._game import Verdict
from ._options import BestOptions, SolveOptions
from ._records import Analysis

__all__ = ["Bot", "Game", "best", "solve"]

Evaluation = Callable[[pyspiel.State], float]

# A wrong key is a wrong proof. So a state's key is its history, unless its game is listed below and
# is loaded with no other parameters than these. OpenSpiel's own strings will not do in general:
# they may leave out a counter, a repetition or a move that is half made.

# Each action puts a stone on the cell of that number for good, and nothing else is remembered.
_KEYED_BY_STONES = {
    "gomoku": {"anti", "connect", "dims", "size", "wrap"},
    "havannah": {"ansi_color_output", "board_size"},
    "hex": {"board_size", "num_cols", "num_rows", "plain_obs_tensor", "string_rep"},
    "mnk": {"k", "m", "n"},
    "tic_tac_toe": set(),
    "y": {"ansi_color_output", "board_size"},
}
# The text and the mover hold all that the rules read.
_KEYED_BY_TEXT = {
    "breakthrough": {"columns", "rows"},
    "clobber": {"columns", "rows"},
    "connect_four": {"columns", "egocentric_obs_tensor", "rows", "x_in_row"},
    "dots_and_boxes": {"num_cols", "num_rows", "utility_margin"},
    "mancala": set(),
    "nim": {"is_misere", "pile_sizes"},
    "othello": set(),
    "pentago": {"ansi_color_output"},
}

# With more plies than this left and no key, one line could use up a whole search, so it deepens.
_LONG_GAME = 128
_USUAL_MOVES = 128


def solve(state: pyspiel.State | pyspiel.Game, **options: Unpack[SolveOptions]) -> Analysis:
    """As `plybound.solve`, for a state or for the start of a game."""
    return _questions.solve(Game(state), **options)


def best(
    state: pyspiel.State | pyspiel.Game,
    *,
    evaluate: Evaluation | None = None,
    **options: Unpack[BestOptions],
) -> Analysis:
    """As `plybound.best`. `evaluate(state)` says how good a state looks for its current player."""
    return _questions.best(Game(state, evaluate), **options)


class Bot(pyspiel.Bot):  # type: ignore[misc]
    """A player for OpenSpiel's tournaments, which calls `best` with these options."""

    def __init__(self, evaluate: Evaluation | None = None, **options: Unpack[BestOptions]) -> None:
        pyspiel.Bot.__init__(self)
        self._evaluate, self._options = evaluate, options

    def step(self, state: pyspiel.State) -> int:
        return int(best(state, evaluate=self._evaluate, **self._options).move)

    def restart_at(self, state: pyspiel.State) -> None:
        """It keeps nothing from move to move."""


class Game:
    """A state as a `plybound.Game`, for `plybound.check` and `plybound.verify`.

    It plays on copies, since not every game has a correct `undo_action`.
    """

    def __init__(
        self, state: pyspiel.State | pyspiel.Game, evaluate: Evaluation | None = None
    ) -> None:
        if isinstance(state, pyspiel.Game):
            _refuse_unfit(state)
            state = state.new_initial_state()
        elif not isinstance(state, pyspiel.State):
            raise TypeError(f"expected an OpenSpiel state or game, not {state!r}")
        game = state.get_game()
        _refuse_unfit(game)
        self._state, self._evaluate = state.clone(), evaluate
        self._is_over = state.is_terminal()
        last_mover = state.full_history()[-1].player if state.history() else 1
        self._mover = 1 - last_mover if self._is_over else self._checked(state.current_player())
        self._stones = 0
        self._past: list[tuple[pyspiel.State, int, int]] = []

        self._has_stones = _is_listed(game, _KEYED_BY_STONES)
        self.key: Callable[[], int | str] | None = None
        if self._has_stones:
            self.key = self._stones_key
        elif _is_listed(game, _KEYED_BY_TEXT):
            self.key = self._text_key
        self.evaluate = self._evaluation if evaluate else None
        self.margin = self._margin if game.get_parameters().get("utility_margin") else None
        plies = max(game.max_game_length() - state.move_number(), 1)
        self.endless = self.key is None and plies > _LONG_GAME
        self.max_plies = _LONG_GAME if self.endless else plies
        likely_moves = max(_USUAL_MOVES, 2 * len(state.legal_actions()))
        self.max_moves = min(game.num_distinct_actions(), likely_moves)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Game":
        return Game(self._state, self._evaluate)

    def __str__(self) -> str:
        return " ".join([str(self._state.get_game()), *map(str, self._state.history())])

    def mover(self) -> int:
        return self._mover

    def moves(self) -> list[int]:
        return self._state.legal_actions()  # type: ignore[no-any-return]

    def play(self, action: int) -> None:
        state, mover = self._state, self._mover
        self._past.append((state, mover, self._stones))
        if self._has_stones:
            self._stones |= 1 << (2 * action + mover)
        self._state = state = state.child(action)
        player = state.current_player()
        if player == 0 or player == 1:
            self._mover = player
        else:
            self._is_over = state.is_terminal()
            self._mover = 1 - mover if self._is_over else self._checked(player)

    def undo(self, action: int) -> None:
        self._state, self._mover, self._stones = self._past.pop()
        self._is_over = False

    def outcome(self) -> Verdict | None:
        if not self._is_over:
            return None
        returns = self._state.returns()
        mine, theirs = returns[self._mover], returns[1 - self._mover]
        return "win" if mine > theirs else "loss" if mine < theirs else "draw"

    def _stones_key(self) -> int:
        return self._stones

    def _text_key(self) -> str:
        return str(self._state)

    def _margin(self) -> int:
        return round(float(self._state.returns()[self._mover]))

    def _evaluation(self) -> float:
        return self._evaluate(self._state) if self._evaluate else 0

    def _checked(self, player: int) -> int:
        if player not in (0, 1):
            raise ValueError(f"{self} is no player's turn: plybound cannot search through chance")
        return player


def _is_listed(game: pyspiel.Game, games: dict[str, set[str]]) -> bool:
    known = games.get(game.get_type().short_name)
    # The swap rule gives the second action another meaning.
    given = {name for name, value in game.get_parameters().items() if name != "swap" or value}
    is_built_in = type(game).__module__.partition(".")[0] == "pyspiel"
    return known is not None and given <= known and is_built_in


def _refuse_unfit(game: pyspiel.Game) -> None:
    kind, types = game.get_type(), pyspiel.GameType
    faults = {
        f"is for {game.num_players()}, not 2 players": game.num_players() != 2,
        "has chance": kind.chance_mode != types.ChanceMode.DETERMINISTIC,
        "has hidden information": kind.information != types.Information.PERFECT_INFORMATION,
        "is not played in turns": kind.dynamics != types.Dynamics.SEQUENTIAL,
        "is not zero-sum": kind.utility not in (types.Utility.ZERO_SUM, types.Utility.CONSTANT_SUM),
    }
    if found := [fault for fault, holds in faults.items() if holds]:
        raise ValueError(f"plybound cannot search {kind.short_name}: it {' and '.join(found)}")
