"""Plays OpenSpiel's turn-based games, and solves those for two rivals with no chance or secrets.

A move is an action's number. A verdict is for the current player, who wins by ending with the
larger return.
"""

import json
from collections.abc import Callable, Hashable
from typing import Any, Unpack

import pyspiel

from . import _openspiel_keys as keys
from . import _openspiel_tabletop as tabletop
from . import _questions
from ._game import Verdict
from ._options import BestOptions, SolveOptions
from ._records import Analysis

__all__ = ["Bot", "Game", "best", "solve"]

Evaluation = Callable[[pyspiel.State], float]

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
    """As `plybound.best`. `evaluate(state)` says how good a state looks for its current player.

    It also takes a game with chance, hidden cards or more players, though with no `evaluate`.
    """
    state = _state_of(state)
    game = state.get_game()
    if not any(_faults(game).values()):
        return _questions.best(Game(state, evaluate), **options)
    methods = tabletop.methods(state)
    if evaluate is not None:
        raise ValueError("`evaluate` is not for a game with dice, hidden cards or more players")
    return _questions.best_tabletop(state, methods, _history_text(state), options)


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
        state = _state_of(state)
        game = state.get_game()
        tabletop.refuse(game, _faults(game))
        self._state, self._evaluate = state.clone(), evaluate
        self._is_over = state.is_terminal()
        last_mover = state.full_history()[-1].player if state.history() else 1
        self._mover = 1 - last_mover if self._is_over else self._checked(state.current_player())
        self._stones = 0
        self._past: list[tuple[pyspiel.State, int, int]] = []

        self.key: Callable[[], Hashable] | None = None
        self.canonical_key: Callable[[], int] | None = None
        self._bits: list[dict[int, int]] = []
        if keys.is_listed(game, keys.BY_STONES):
            # The caller's evaluation need not be symmetric.
            self._key_by_stones(keys.symmetries(state)[: 1 if evaluate else None])
        elif keys.is_listed(game, keys.BY_TEXT):
            has_boxes = game.get_type().short_name == "dots_and_boxes"
            self.key = self._lines_and_lead if has_boxes else self._text_key
        self.evaluate = self._evaluation if evaluate else None
        self.margin = self._margin if game.get_parameters().get("utility_margin") else None
        plies = max(game.max_game_length() - state.move_number(), 1)
        self.endless = self.key is None and plies > _LONG_GAME
        # Some games outlast the length that they declare, such as Hex by a swap.
        self.max_plies = _LONG_GAME if self.endless else 2 * plies
        likely_moves = max(_USUAL_MOVES, 2 * len(state.legal_actions()))
        self.max_moves = min(game.num_distinct_actions(), likely_moves)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Game":
        return Game(self._state, self._evaluate)

    def __str__(self) -> str:
        state = self._state
        if _follows_from_history(state):
            return _history_text(state)
        # The set-up is in the serial form of some games, and only in the text of others.
        set_up = json.dumps([state.serialize(), str(state)], ensure_ascii=False)
        return f"{state.get_game()} set up as {set_up}, player {self._mover} to move"

    @property
    def _older_names(self) -> list[str]:
        """Proofs from the first release do not say that their position was set up."""
        return [_history_text(self._state)]

    def mover(self) -> int:
        return self._mover

    def moves(self) -> list[int]:
        return self._state.legal_actions()  # type: ignore[no-any-return]

    def play(self, action: int) -> None:
        state, mover = self._state, self._mover
        self._past.append((state, mover, self._stones))
        if self._bits:
            self._stones |= self._bits[mover][action]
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

    def _key_by_stones(self, symmetries: list[keys.Symmetry]) -> None:
        """Keeps each reflection of the stones played since the root, side by side in one number."""
        width = 2 * max(symmetries[0]) + 2
        self._mask, self._shifts = (1 << width) - 1, range(0, width * len(symmetries), width)
        images = list(zip(self._shifts, symmetries, strict=True))
        bits = {cell: sum(1 << at + 2 * to[cell] for at, to in images) for cell in symmetries[0]}
        self._bits = [bits, {cell: first << 1 for cell, first in bits.items()}]
        self.key = self._stones_key
        self.canonical_key = self._least_reflection if len(symmetries) > 1 else None

    def _stones_key(self) -> int:
        return self._stones & self._mask

    def _least_reflection(self) -> int:
        stones, mask = self._stones, self._mask
        least = stones & mask
        for shift in self._shifts:
            if stones >> shift & mask < least:
                least = stones >> shift & mask
        return least

    def _text_key(self) -> str:
        return str(self._state)

    def _lines_and_lead(self) -> tuple[str, int]:
        """The text marks a box with its owner, 1 or 2, but only their numbers matter."""
        text = str(self._state)
        return text.replace("2", "1"), text.count("1") - text.count("2")

    def _margin(self) -> int:
        return round(float(self._state.returns()[self._mover]))

    def _evaluation(self) -> float:
        return self._evaluate(self._state) if self._evaluate else 0

    def _checked(self, player: int) -> int:
        if player not in (0, 1):
            raise ValueError(f"{self} is no player's turn: plybound cannot search through chance")
        return player


def _state_of(state: pyspiel.State | pyspiel.Game) -> pyspiel.State:
    if isinstance(state, pyspiel.Game):
        return state.new_initial_state()
    if not isinstance(state, pyspiel.State):
        raise TypeError(f"expected an OpenSpiel state or game, not {state!r}")
    return state


def _history_text(state: pyspiel.State) -> str:
    return " ".join([str(state.get_game()), *map(str, state.history())])


def _follows_from_history(state: pyspiel.State) -> bool:
    """Whether its moves lead to it from the start, or it was set up from a diagram."""
    replay = state.get_game().new_initial_state()
    for action in state.history():
        if action not in replay.legal_actions():
            return False
        replay.apply_action(action)
    ours, theirs = ((it.serialize(), str(it), it.current_player()) for it in (state, replay))
    return ours == theirs


def _faults(game: pyspiel.Game) -> dict[str, bool]:
    """What can keep a game from having a verdict, and whether this one has it."""
    kind, types = game.get_type(), pyspiel.GameType
    return {
        f"is for {game.num_players()}, not 2 players": game.num_players() != 2,
        "has chance": kind.chance_mode != types.ChanceMode.DETERMINISTIC,
        "has hidden information": kind.information != types.Information.PERFECT_INFORMATION,
        "is not played in turns": kind.dynamics != types.Dynamics.SEQUENTIAL,
        "is not zero-sum": kind.utility not in (types.Utility.ZERO_SUM, types.Utility.CONSTANT_SUM),
    }
