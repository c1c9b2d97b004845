"""OpenSpiel's games with chance, hidden cards or other than two rivals, as a search calls them."""

from operator import methodcaller
from random import Random

import pyspiel

from ._tabletop import MOST_PLAYERS, TabletopMethods, itself

_TYPES = pyspiel.GameType


def refuse(game: pyspiel.Game, faults: dict[str, bool]) -> None:
    """Names the game, and those of the faults that it has."""
    if found := [fault for fault, holds in faults.items() if holds]:
        name = game.get_type().short_name
        raise ValueError(f"plybound cannot search {name}: it {' and '.join(found)}")


def methods(state: pyspiel.State) -> TabletopMethods:
    """A state stands for its own view, of which a deal keeps only what the current player knows."""
    game = state.get_game()
    kind, players = game.get_type(), game.num_players()
    faults = {
        f"is for {players} players, more than {MOST_PLAYERS}": players > MOST_PLAYERS,
        "is not played in turns": kind.dynamics != _TYPES.Dynamics.SEQUENTIAL,
        # A copy of such a state knows the dice to come.
        "rolls its own dice": kind.chance_mode == _TYPES.ChanceMode.SAMPLED_STOCHASTIC,
    }
    refuse(game, faults)
    if state.is_chance_node():
        raise ValueError(f"it is chance's turn in {kind.short_name}, and not a player's")
    is_open = kind.information == _TYPES.Information.PERFECT_INFORMATION or state.is_terminal()
    known = "information_state" if kind.provides_information_state_string else "observation"
    return TabletopMethods(
        players=players,
        mover=methodcaller("current_player"),
        moves=methodcaller("legal_actions"),
        after=_after,
        rewards=lambda state: state.returns() if state.is_terminal() else None,
        evaluate=methodcaller("returns"),
        view=itself,
        key=str if is_open else methodcaller(f"{known}_string"),
        deal=(lambda state, _: state.clone()) if is_open else _resampled,
    )


def _after(state: pyspiel.State, action: int, random: Random) -> pyspiel.State:
    state.apply_action(action)
    while state.is_chance_node():
        state.apply_action(pyspiel.sample_action(state.chance_outcomes(), random.random())[0])
    return state


def _resampled(state: pyspiel.State, random: Random) -> pyspiel.State:
    try:
        return state.resample_from_infostate(state.current_player(), random.random)
    except pyspiel.SpielError as cause:
        name = state.get_game().get_type().short_name
        reason = "it has hidden information, which OpenSpiel cannot deal afresh"
        raise ValueError(f"plybound cannot search {name}: {reason} ({cause})") from cause
