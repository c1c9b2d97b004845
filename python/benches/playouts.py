"""Plays plybound against OpenSpiel's own Monte Carlo bots, at equal simulations.

Usage: python benches/playouts.py [--playouts N] [--share S] [WORD ...]

It plays the games whose names hold any WORD. Each seed is played once from every seat, with the
same random numbers for the dice and the cards. It needs `open-spiel`.
"""

import argparse
import statistics
import time
from random import Random

import pyspiel

from plybound import openspiel

SEEDS = {
    "pig(winscore=30)": 300,
    "einstein_wurfelt_nicht": 150,
    "leduc_poker": 1000,
    "pig(players=3,winscore=30)": 150,
    "oh_hell(players=3,num_tricks_fixed=4)": 300,
}
STANDARD_ERRORS = statistics.NormalDist().inv_cdf(0.975)
MEGABYTES = 100


def rival(game: pyspiel.Game, playouts: int, seed: int) -> pyspiel.Bot:
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    # OpenSpiel's examples use 2, for returns from -1 to 1.
    uct_c = game.max_utility() - game.min_utility()
    if game.get_type().information == pyspiel.GameType.Information.PERFECT_INFORMATION:
        return pyspiel.MCTSBot(game, rollouts, uct_c, playouts, MEGABYTES, True, seed, False)
    most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    return pyspiel.ISMCTSBot(seed, rollouts, uct_c, playouts, final_policy_type=most_visited)


def lead(game: pyspiel.Game, playouts: int, seed: int, seat: int) -> float:
    """Our return in one game, less the mean of all the players'."""
    seeds = Random(f"bots {seed}")
    bots = [rival(game, playouts, seeds.getrandbits(31)) for _ in range(game.num_players())]
    bots[seat] = openspiel.Bot(playouts=playouts, seed=seeds.getrandbits(31))
    state, chance = game.new_initial_state(), Random(seed)
    while not state.is_terminal():
        if state.is_chance_node():
            action, _ = pyspiel.sample_action(state.chance_outcomes(), chance.random())
        else:
            action = bots[state.current_player()].step(state)
        state.apply_action(action)
    return float(state.returns()[seat] - statistics.fmean(state.returns()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--playouts", type=int, default=100, help="simulations for each move")
    parser.add_argument("--share", type=float, default=1, help="of the usual number of games")
    parser.add_argument("words", nargs="*", default=[""])
    arguments = parser.parse_args()
    for name, seeds in SEEDS.items():
        if not any(word in name for word in arguments.words):
            continue
        game, start = pyspiel.load_game(name), time.process_time()
        seats = range(game.num_players())
        leads = [
            statistics.fmean(lead(game, arguments.playouts, seed, seat) for seat in seats)
            for seed in range(max(2, round(seeds * arguments.share)))
        ]
        error = STANDARD_ERRORS * statistics.stdev(leads) / len(leads) ** 0.5
        score = f"{statistics.fmean(leads):+.3f} ± {error:.3f}"
        games, seconds = len(leads) * len(seats), time.process_time() - start
        print(name, f"{games} games", score, f"{seconds:.0f} s", sep="\t", flush=True)


if __name__ == "__main__":
    main()
