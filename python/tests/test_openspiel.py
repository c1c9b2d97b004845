import random
import signal
import threading
from pathlib import Path
from typing import Any

import pyspiel
import pytest
from games import VERDICTS
from open_spiel.python.algorithms.minimax import alpha_beta_search

import plybound
from plybound import _openspiel_keys as keys
from plybound import openspiel

# Each with how many plies before the end of a random game the whole tree is small.
KEYED = {
    "breakthrough(rows=4,columns=2)": 6,
    "clobber(rows=3,columns=4)": 6,
    "connect_four(rows=3,columns=4,x_in_row=3)": 6,
    "dots_and_boxes(num_rows=2,num_cols=2)": 6,
    "dots_and_boxes(num_rows=1,num_cols=3,utility_margin=true)": 6,
    "gomoku(size=3,connect=3,anti=true,wrap=true)": 4,
    "havannah(board_size=2)": 5,
    "hex(board_size=3)": 5,
    "mancala": 3,
    "mnk(m=3,n=3,k=3)": 5,
    "nim(pile_sizes=1;3;4)": 5,
    "othello": 6,
    "tic_tac_toe": 5,
    "y(board_size=3)": 5,
}
UNKEYED = {
    "amazons(board_size=6)": 3,
    "havannah(board_size=2,swap=true)": 9,
    "hex(board_size=2,swap=true)": 9,
    "go(board_size=2,komi=0.5)": 9,
    "misere(game=tic_tac_toe())": 5,
}
SEARCHABLE = [
    kind.short_name
    for kind in pyspiel.registered_games()
    if kind.default_loadable
    and kind.chance_mode == pyspiel.GameType.ChanceMode.DETERMINISTIC
    and kind.information == pyspiel.GameType.Information.PERFECT_INFORMATION
    and kind.dynamics == pyspiel.GameType.Dynamics.SEQUENTIAL
    and kind.min_num_players <= 2 <= kind.max_num_players
]


def near_the_end(name: str, seed: int, plies: int) -> Any:
    game, rng = pyspiel.load_game(name), random.Random(seed)
    played, state = game.new_initial_state(), game.new_initial_state()
    while not played.is_terminal():
        played.apply_action(rng.choice(played.legal_actions()))
    for action in played.history()[:-plies]:
        state.apply_action(action)
    return state


def value(state: Any, player: int, depth: int = 99) -> float:
    """By OpenSpiel's alpha-beta, where a line that outlasts `depth` counts as a draw."""
    found, _ = alpha_beta_search(state.get_game(), state, lambda _: 0, depth, player)
    return float(found)


def sign(number: float) -> int:
    return (number > 0) - (number < 0)


@pytest.mark.parametrize(("name", "plies"), (KEYED | UNKEYED).items())
def test_verdicts_and_moves_agree_with_alpha_beta(name: str, plies: int) -> None:
    for seed in range(4):
        state = near_the_end(name, seed, plies)
        player, answer = state.current_player(), openspiel.solve(state)
        expected = sign(value(state, player))
        assert (answer.verdict, answer.proved) == (VERDICTS[expected], True), state.history()
        assert sign(value(state.child(answer.move), player)) == expected, state.history()


@pytest.mark.parametrize(
    "name", ["nim(pile_sizes=1;2;4)", "y(board_size=3)", "clobber(rows=3,columns=4)"]
)
def test_a_whole_game_agrees_with_the_mcts_solver(name: str) -> None:
    game = pyspiel.load_game(name)
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 0), 2, 10**7, 500, True, 0, False)
    outcome = bot.mcts_search(game.new_initial_state()).outcome
    assert openspiel.solve(game).verdict == VERDICTS[sign(outcome[0])]


def test_a_game_may_outlast_the_length_that_it_declares() -> None:
    # Whoever may swap can take whichever side wins.
    assert openspiel.solve(pyspiel.load_game("hex(board_size=3,swap=true)")).verdict == "loss"


@pytest.mark.parametrize("name", SEARCHABLE)
def test_every_searchable_game_is_played(name: str) -> None:
    state = pyspiel.load_game(name).new_initial_state()
    assert openspiel.best(state, nodes=20).move in state.legal_actions()
    late = near_the_end(name, 0, 1)
    wins_at_once = value(late, late.current_player(), depth=1) > 0
    assert openspiel.solve(late, depth=1).win_within == wins_at_once


@pytest.mark.parametrize(("name", "plies"), [*KEYED.items(), ("pentago", 1)])
def test_states_with_one_key_play_alike(name: str, plies: int) -> None:
    game = openspiel.Game(near_the_end(name, 1, plies + 1))
    key, arrivals, seen = game.key, 0, dict[Any, Any]()
    assert key is not None

    def walk(depth: int) -> Any:
        nonlocal arrivals
        arrivals += 1
        identity, state = (key(), game.mover()), game._state
        facts = (state.legal_actions(), state.returns())
        assert seen.setdefault(identity, facts) == facts, state.history()
        for action in facts[0][:12] if depth else []:
            game.play(action)
            child = walk(depth - 1)
            game.undo(action)
            assert seen.setdefault((identity, action), child) == child, state.history()
        return identity

    walk(3 if name == "pentago" else 6)
    assert arrivals > 10


@pytest.mark.parametrize(
    "name",
    [
        "gomoku(size=4,dims=3,connect=4,wrap=true)",
        "havannah(board_size=4)",
        "hex(num_rows=4,num_cols=6)",
        "mnk(m=6,n=5,k=4)",
        "y(board_size=7)",
    ],
)
def test_the_order_of_stones_does_not_matter(name: str) -> None:
    for seed in range(100):
        state = near_the_end(name, seed, 1)
        actions, rng = state.history(), random.Random(seed)
        for player in (0, 1):
            actions[player::2] = rng.sample(actions[player::2], len(actions[player::2]))
        twin = state.get_game().new_initial_state()
        for action in actions:
            twin.apply_action_with_legality_check(action)
        assert twin.legal_actions() == state.legal_actions()
        for action in state.legal_actions():
            assert twin.child(action).returns() == state.child(action).returns(), actions


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("gomoku(size=5,connect=4)", 8),
        ("gomoku(size=5,connect=4,wrap=true,anti=true)", 8),
        ("hex(num_rows=4,num_cols=6)", 2),
        ("hex(board_size=5)", 2),
        ("mnk(m=6,n=4,k=4)", 4),
        ("mnk(m=4,n=4,k=3)", 8),
        ("tic_tac_toe", 8),
        ("y(board_size=6)", 6),
    ],
)
def test_a_reflected_game_ends_alike(name: str, count: int) -> None:
    start = pyspiel.load_game(name).new_initial_state()
    symmetries = keys.symmetries(start)
    assert len(symmetries) == count
    for seed in range(100):
        state, rng = start.clone(), random.Random(seed)
        images = [start.clone() for _ in symmetries]
        while not state.is_terminal():
            action = rng.choice(state.legal_actions())
            state.apply_action(action)
            for image, symmetry in zip(images, symmetries, strict=True):
                image.apply_action_with_legality_check(symmetry[action])
                assert image.returns() == state.returns(), state.history()


def test_only_the_symmetries_of_the_state_are_used() -> None:
    game = pyspiel.load_game("tic_tac_toe")
    corner = game.new_initial_state().child(0)
    assert [len(keys.symmetries(state)) for state in (corner, corner.child(1))] == [2, 1]
    assert len(keys.symmetries(game.new_initial_state(corner.child(1).to_dict()))) == 1
    late = corner.child(4).child(8)
    assert plybound.check(openspiel.Game(late)).is_exhaustive
    answer = openspiel.solve(late, all_moves=True)
    expected = {
        action: VERDICTS[sign(value(late.child(action), 1))]
        for action in range(1, 8)
        if action != 4
    }
    assert {move.move: move.verdict for move in answer.moves or []} == expected


def test_every_game_with_a_short_key_is_among_those_tested() -> None:
    listed = keys.BY_STONES | keys.BY_TEXT
    assert set(listed) == {name.partition("(")[0] for name in KEYED} | {"pentago"}


@pytest.mark.parametrize("name", [*UNKEYED, "chess", "checkers", "oware", "ultimate_tic_tac_toe"])
def test_any_other_game_is_keyed_by_its_history(name: str) -> None:
    assert openspiel.Game(pyspiel.load_game(name)).key is None


def test_a_state_passes_the_check() -> None:
    game = openspiel.Game(pyspiel.load_game("clobber(rows=2,columns=3)"))
    assert plybound.check(game).is_exhaustive


def test_a_margin_and_its_proof(tmp_path: Path) -> None:
    state = near_the_end("dots_and_boxes(num_rows=1,num_cols=3,utility_margin=true)", 2, 7)
    answer = openspiel.solve(state, margin=True, proof=tmp_path / "proof")
    assert answer.margin == value(state, state.current_player())
    assert plybound.verify(tmp_path / "proof", openspiel.Game(state)).margin == answer.margin


MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"


def test_a_proof_names_the_position_that_was_set_up(tmp_path: Path) -> None:
    path, chess = tmp_path / "proof", pyspiel.load_game("chess")
    state = chess.new_initial_state(MATE_IN_ONE)
    assert MATE_IN_ONE in openspiel.solve(state, proof=path).position
    assert MATE_IN_ONE in path.read_text().splitlines()[2]
    assert plybound.verify(path, openspiel.Game(state)).verdict == "win"
    for other in (chess, chess.new_initial_state(MATE_IN_ONE.replace("3K3", "2K4"))):
        with pytest.raises(plybound.ProofError, match="the game that was given is at"):
            plybound.verify(path, openspiel.Game(other))


def test_states_that_were_set_up_differently_have_different_names() -> None:
    noughts, clobber = map(pyspiel.load_game, ("tic_tac_toe", "clobber(rows=2,columns=2)"))
    start = noughts.new_initial_state()
    states = [noughts.new_initial_state(start.child(cell).to_dict()).child(4) for cell in (0, 1)]
    states += [clobber.new_initial_state(text) for text in ("0xoxo", "1xoxo", "0xo.o")]
    names = {str(openspiel.Game(state)) for state in [*states, start.child(4), clobber]}
    assert len(names) == 7
    assert {"tic_tac_toe() 4", "clobber(columns=2,rows=2)"} < names


def test_a_released_proof_that_does_not_name_its_set_up_still_verifies() -> None:
    path, chess = Path(__file__).with_name("set-up.proof"), pyspiel.load_game("chess")
    verified = plybound.verify(path, openspiel.Game(chess.new_initial_state(MATE_IN_ONE)))
    assert verified.verdict == "win"
    assert MATE_IN_ONE in verified.position
    with pytest.raises(plybound.ProofError):
        plybound.verify(path, openspiel.Game(chess))


def test_a_long_game_is_deepened_to_a_mate() -> None:
    state = pyspiel.load_game("chess").new_initial_state()
    for move in ("f3", "e5", "g4"):
        state.apply_action(state.string_to_action(move))
    answer = openspiel.solve(state)
    assert (answer.verdict, state.action_to_string(answer.move)) == ("win", "Qh4#")
    assert openspiel.solve(state.child(answer.move)).verdict == "loss"


def test_the_bot_beats_a_random_player() -> None:
    game = pyspiel.load_game("hex(board_size=3)")
    bots = [openspiel.Bot(nodes="10k"), pyspiel.make_uniform_random_bot(1, 0)]
    assert pyspiel.evaluate_bots(game.new_initial_state(), bots, 0) == [1, -1]


def test_a_game_with_no_evaluation_is_played_by_monte_carlo() -> None:
    state = pyspiel.load_game("hex(board_size=5)").new_initial_state()
    assert openspiel.best(state, nodes=300).search == "monte-carlo"
    assert openspiel.best(state, nodes=300, evaluate=lambda _: 0).search == "engine"
    answer = openspiel.best(state, playouts=30, seed=4)
    assert (answer.playouts, answer.move) == (30, openspiel.Bot(playouts=30, seed=4).step(state))


def test_an_evaluation_guides_best() -> None:
    game = pyspiel.load_game("hex(board_size=5)")
    answer = openspiel.best(game, depth=1, evaluate=lambda state: abs(state.history()[0] - 17))
    assert answer.move == 17


def test_ctrl_c_ends_a_search() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        openspiel.solve(pyspiel.load_game("hex"))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("backgammon", "backgammon: it has chance"),
        ("dark_hex", "dark_hex: it has hidden information"),
        ("oshi_zumo", "oshi_zumo: it is not played in turns"),
        ("chinese_checkers(players=3)", "chinese_checkers: it is for 3, not 2 players"),
        ("chess(chess960=true)", "chess.*through chance"),
    ],
)
def test_other_games_are_refused_by_name(name: str, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        openspiel.solve(pyspiel.load_game(name).new_initial_state())


DEALT = [
    "bridge(use_double_dummy_result=false)",
    "euchre",
    "hearts",
    "kuhn_poker(players=3)",
    "leduc_poker",
    "oh_hell",
    "universal_poker",
]
WITH_CHANCE = [
    kind.short_name
    for kind in pyspiel.registered_games()
    if kind.default_loadable
    and kind.chance_mode == pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC
    and kind.information == pyspiel.GameType.Information.PERFECT_INFORMATION
    and kind.dynamics == pyspiel.GameType.Dynamics.SEQUENTIAL
]


def after_choices(name: str, choices: int, seed: int = 0) -> Any:
    """A random state in which a player is to move."""
    state, rng = pyspiel.load_game(name).new_initial_state(), random.Random(seed)
    while state.is_chance_node() or (choices := choices - 1) >= 0:
        state.apply_action(rng.choice(state.legal_actions()))
    return state


@pytest.mark.parametrize(
    "name",
    [
        *WITH_CHANCE,
        "bargaining",
        "blackjack",
        "gin_rummy",
        "chinese_checkers(players=3)",
        "cliff_walking",
    ],
)
def test_a_game_with_chance_or_more_players_is_played(name: str) -> None:
    state = after_choices(name, 0)
    before = state.serialize()
    assert openspiel.Bot(playouts=4, playout_plies=20).step(state) in state.legal_actions()
    assert state.serialize() == before


@pytest.mark.parametrize("name", DEALT)
def test_the_move_does_not_depend_on_the_hidden_cards(name: str) -> None:
    state = after_choices(name, 1)
    twins = [
        state.resample_from_infostate(state.current_player(), random.Random(seed).random)
        for seed in range(4)
    ]
    assert len({str(twin.history()) for twin in twins}) > 1
    answers = [openspiel.best(twin, playouts=20, top=9) for twin in [state, *twins]]
    assert all((it.moves, it.nodes) == (answers[0].moves, answers[0].nodes) for it in answers)


def test_the_bot_plays_its_cards() -> None:
    jack, queen, king, fold, bet = 0, 1, 2, 0, 1
    for card, expected in ((jack, fold), (king, bet)):
        state = pyspiel.load_game("kuhn_poker").new_initial_state()
        state = state.child(queen).child(card).child(bet)
        assert openspiel.Bot(playouts=100).step(state) == expected


def test_the_bot_plays_for_its_own_seat_at_dice() -> None:
    roll, hold, four, six = 0, 1, 3, 5
    state = pyspiel.load_game("pig(players=3,winscore=20)").new_initial_state()
    for action in [roll, six, roll, six, roll, six, hold] * 2 + [roll, four] * 4:
        state.apply_action(action)
    # Each of the others is a roll from winning, and so is the third player.
    answer = openspiel.best(state, playouts=500)
    assert (state.current_player(), answer.move) == (2, roll)
    assert (answer.reward or 0) > 0.1


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("dark_hex", "dark_hex: it has hidden information, which OpenSpiel cannot deal afresh"),
        ("oshi_zumo", "oshi_zumo: it is not played in turns"),
        ("pig(players=9)", "pig: it is for 9 players, more than 8"),
        ("stones_and_gems", "stones_and_gems: it rolls its own dice"),
        ("kuhn_poker", "chance's turn in kuhn_poker"),
    ],
)
def test_the_bot_refuses_a_game_by_name(name: str, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        openspiel.Bot().step(pyspiel.load_game(name).new_initial_state())


def test_an_evaluation_of_a_game_with_chance_is_refused() -> None:
    with pytest.raises(ValueError, match="`evaluate` is not for a game with dice"):
        openspiel.best(pyspiel.load_game("pig"), evaluate=lambda _: 0)
