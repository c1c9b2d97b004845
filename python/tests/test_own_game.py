import enum
import itertools
import random
from pathlib import Path
from typing import Any

import pytest
from games import VERDICTS, Coins, Domineering, Maze, Pile

import plybound
from plybound import GameError, SolveOptions, Verdict

QUESTIONS: list[SolveOptions] = [
    {},
    {"distance": True},
    {"plain": True, "method": "bracket", "keep": True},
    {"method": "pn"},
    {"method": "retrograde"},
]


def test_a_class_agrees_with_the_bundled_game_and_is_left_alone() -> None:
    for rows, columns in [(3, 3), (3, 4), (4, 4), (2, 7)]:
        game = Domineering(rows, columns)
        ours = plybound.solve(game, distance=True)
        bundled = plybound.solve("domineering", f"{rows}x{columns}", distance=True)
        assert (ours.verdict, ours.proved, ours.plies) == (bundled.verdict, True, bundled.plies)
        assert vars(game) == vars(Domineering(rows, columns))
        for move in ours.solution or []:
            assert move in game.moves()
            game.play(move)
        assert game.outcome() == "loss"


# A padded key is so large that the oldest are forgotten all the time.
@pytest.mark.parametrize("padding", [0, 5000])
@pytest.mark.parametrize("endless", [False, True])
@pytest.mark.parametrize("question", QUESTIONS)
def test_proofs_agree_with_brute_force(question: SolveOptions, endless: bool, padding: int) -> None:
    proved = 0
    for seed in range(12):
        maze = Maze(seed, 24, endless, padding)
        maze.max_plies = maze.max_moves = 24  # type: ignore[attr-defined]
        values = maze.values()
        budget: SolveOptions = {"memory": "32k", "nodes": 3000}
        answer = plybound.solve(maze, **(question | budget))
        if answer.proved:
            proved += 1
            assert answer.verdict == VERDICTS[values[0]], seed
            if answer.stopped is None:
                assert maze.value_of_move(values, 0, answer.move) == values[0], seed
    assert proved >= (6 if endless else 12)


def test_an_immutable_game_with_no_key_has_margins() -> None:
    def brute_force(game: Coins) -> int:
        return max(-brute_force(game.after(m)) for m in game.moves()) if game.row else game.lead

    game = Coins((3, 9, 1, 2, 7, 4, 8))
    answer = plybound.solve(game, margin=True, all_moves=True)
    assert (answer.margin, answer.proved) == (brute_force(game), True)
    margins = {move.move: move.margin for move in answer.moves or []}
    assert margins == {move: -brute_force(game.after(move)) for move in game.moves()}
    assert plybound.perft(game, depth=5).leaves == 32


@pytest.mark.parametrize(("ordered", "move"), [(True, 1), (False, 2)])
def test_an_order_outweighs_fewer_replies_if_the_game_vouches(ordered: bool, move: int) -> None:
    maze = Maze(0, 5, endless=False)
    maze.exits, maze.movers, maze.ends = [[1, 2], [3, 4], [3], [], []], [0, 1, 1, 0, 0], [1] * 5
    maze.ordered = ordered  # type: ignore[attr-defined]
    assert plybound.solve(maze).move == move


def test_best_follows_the_evaluation() -> None:
    class Greedy(Domineering):
        def evaluate(self) -> float:
            return 0 if (2, 3) in self.free or (3, 3) in self.free else -99.5

    answer = plybound.best(Greedy(5, 5), depth=1)
    assert (answer.move, answer.score, answer.proved) == (((2, 3), (3, 3)), 100, False)


def test_monte_carlo_plays_a_class_that_has_no_evaluation() -> None:
    class Judged(Domineering):
        def evaluate(self) -> int:
            return 0

    plain, judged = Domineering(7, 7), Judged(7, 7)
    answer = plybound.best(plain, nodes=500, top=2)
    assert (answer.search, answer.nodes, answer.move in plain.moves()) == ("monte-carlo", 500, True)
    assert [move.move in plain.moves() for move in answer.moves or []] == [True, True]
    assert plybound.best(judged, nodes=500).search == "engine"
    assert plybound.best(plain, nodes=500, driver="aspiration").search == "engine"
    assert plybound.best(judged, nodes=500, driver="monte-carlo").search == "monte-carlo"
    assert plybound.best(judged, playouts=7).playouts == 7


def test_monte_carlo_proves_a_small_win() -> None:
    answer = plybound.best(Pile(7), driver="monte-carlo")
    assert (answer.move, answer.verdict, answer.proved) == (3, "win", True)


def test_its_proof_is_verified_against_the_same_position(tmp_path: Path) -> None:
    path, game = tmp_path / "proof", Coins((3, 9, 1, 2))
    plybound.solve(game, margin=True, proof=path)
    assert plybound.verify(path, game).margin == 7
    with pytest.raises(plybound.ProofError, match="the game that was given is at"):
        plybound.verify(path, Coins((3, 9, 1, 3)))
    with pytest.raises(plybound.ProofError, match="pass the game"):
        plybound.verify(path)


@pytest.mark.parametrize("keyed", [True, False])
@pytest.mark.parametrize("audit", [None, True, 5])
def test_a_proof_that_rests_on_false_bounds_is_refuted(
    tmp_path: Path, audit: int | None, keyed: bool
) -> None:
    class Mistaken(Pile):
        def bounds(self) -> tuple[Verdict, Verdict] | None:
            return ("loss", "loss") if self.left == 5 else None

    path, game = tmp_path / "proof", type("Keyed", (Mistaken,), {} if keyed else {"key": None})(8)
    assert plybound.solve(game, proof=path).verdict == "win"
    with pytest.raises(plybound.ProofError, match="bounds promise a win"):
        plybound.verify(path, game, audit=audit)


def test_verifying_says_what_it_took_on_trust(tmp_path: Path) -> None:
    class Shuffled(Pile):
        def bounds(self) -> tuple[Verdict, Verdict] | None:
            verdict: Verdict = "win" if self.left % 4 else "loss"
            return (verdict, verdict) if self.left <= 20 else None

        def moves(self) -> list[int]:
            return order.sample(super().moves(), min(self.left, 3))

    path, order = tmp_path / "proof", random.Random(0)
    plybound.solve(Shuffled(32), proof=path)
    for audit in (None, 100):
        verified = plybound.verify(path, Shuffled(32), audit=audit)
        assert verified.audit.confirmed == verified.audit.sampled > 0
        assert verified.trusted == []


@pytest.mark.parametrize("left", [401, 3001])
def test_a_long_game_needs_no_limits(left: int, tmp_path: Path) -> None:
    answer = plybound.solve(Pile(left), proof=tmp_path / "proof")
    assert (answer.verdict, answer.proved, answer.move) == ("win", True, 1)
    assert plybound.verify(tmp_path / "proof", Pile(left)).verdict == "win"


@pytest.mark.parametrize("root", [0, 1])
def test_a_wide_game_needs_no_limits(root: int) -> None:
    fan, ends = Maze(0, 5, endless=False), range(2, 20_002)
    fan.exits, fan.line = [[1], list(ends), *([] for _ in ends)], [root]
    fan.movers, fan.ends = [0] * len(fan.exits), [-1] * ends[-1] + [1]
    answer, move = plybound.solve(fan), ends[-1] if root else 1
    assert (answer.verdict, answer.proved, answer.move) == ("win", True, move)
    assert plybound.best(fan).move == move


def test_the_check_holds_a_game_only_to_limits_that_it_states() -> None:
    assert plybound.check(Pile(200)).is_exhaustive


@pytest.mark.parametrize("question", [{}, {"distance": True}, {"all_moves": True}])
def test_a_game_that_repeats_without_saying_so_is_solved(question: SolveOptions) -> None:
    for seed in range(12):
        maze = Maze(seed, 12, endless=True)
        maze.endless = False
        budget: SolveOptions = {"nodes": 20_000}
        answer = plybound.solve(maze, **(question | budget))
        assert (answer.verdict, answer.proved) == (VERDICTS[maze.values()[0]], True)
    maze.exits[:2], maze.line = [[1, 1], [0, 0]], [0]
    assert plybound.solve(maze, **question).verdict == "draw"
    with pytest.raises(GameError, match="endless = True"):
        plybound.check(maze)


def test_keys_that_differ_are_never_taken_for_one_another() -> None:
    class Suit(enum.Enum):
        FIRST = 1

    class Rank(enum.Enum):
        FIRST = 1

    keys = [
        *(0, 1, -1, -16, -17, 2**63 - 1, 2**63, 2**63 + 1, 2**64, -(2**63), 2**200, -(2**200)),
        *("", "1", b"1", b"", (), (1,), ((),), ((), ()), (((),),), (None,), (223,), (224,)),
        *(((1,), 2), (1, (2,)), ("a", "b"), ("ab", ""), {1}, {1: 2}, {2: 1}, *Suit, *Rank),
        *("x" * 254, "x" * 255, "x" * 256, (0,) * 255, (0,) * 256),
    ]

    class Fan(Maze):
        def key(self) -> Any:
            return [*keys, "root"][self.line[-1] - 1]

    fan = Fan(0, len(keys) + 1, endless=False)
    fan.exits = [list(range(1, len(keys) + 1))] + [[] for _ in keys]
    fan.movers = [0] * len(fan.movers)
    assert plybound.check(fan).positions == len(keys) + 1


def test_moves_that_print_alike_stay_apart() -> None:
    class Alike(Coins):
        def moves(self) -> list[Any]:
            return [1, "1", "'1'", "a b", "ab", "", -1, 2**40]

        def after(self, move: Any) -> Coins:
            return Coins((), -1 if move == "ab" else 1, 1)

    answer = plybound.solve(Alike((1,)), all_moves=True)
    assert [move.move for move in answer.moves or []] == Alike(()).moves()
    assert answer.move == "ab"


@pytest.mark.parametrize("method", ["mover", "moves", "play", "undo", "outcome", "key"])
def test_an_exception_reaches_the_caller_as_itself(method: str, tmp_path: Path) -> None:
    error = ZeroDivisionError("mine")

    def failing(last_call: int) -> Domineering:
        calls = itertools.count(1)

        def call(self: Domineering, *move: Any) -> Any:
            if next(calls) == last_call:
                raise error
            return getattr(Domineering, method)(self, *move)

        game: Domineering = type("Failing", (Domineering,), {method: call})(3, 3)
        return game

    for last_call in itertools.count(1):
        try:
            answer = plybound.solve(failing(last_call), proof=tmp_path / "proof")
            break
        except ZeroDivisionError as raised:
            if raised is not error:
                raise
        if (tmp_path / "proof").exists():
            plybound.verify(tmp_path / "proof", Domineering(3, 3))
    assert last_call > 5
    assert answer.verdict == "win"
    for question in (plybound.best, plybound.check):
        with pytest.raises(ZeroDivisionError, match="mine") as caught:
            question(failing(5))
        assert caught.value is error


@pytest.mark.parametrize("options", [{"checkpoint": "saved"}, {"threads": 2}])
def test_numbered_keys_never_leave_their_search(options: SolveOptions) -> None:
    with pytest.raises(ValueError, match="written in Rust"):
        plybound.solve(Domineering(3, 3), **options)


def test_a_class_is_played_on_one_thread() -> None:
    with pytest.raises(ValueError, match="written in Rust"):
        plybound.best(Domineering(3, 3), threads=2)


def test_a_method_may_ask_a_question_of_its_own(tmp_path: Path) -> None:
    class Consulting(Domineering):
        def bounds(self) -> None:
            assert plybound.solve(Coins((1, 2))).verdict == "win"

    plybound.solve(Consulting(3, 3), proof=tmp_path / "proof")
    assert plybound.verify(tmp_path / "proof", Consulting(3, 3)).verdict == "win"


def test_the_check_passes_a_sound_game() -> None:
    class Knowing(Domineering):
        def bounds(self) -> tuple[Verdict, Verdict] | None:
            return ("win", "win") if len(self.free) < 4 else None

        def canonical_key(self) -> Any:
            return min(sorted(self.free), sorted((2 - row, column) for row, column in self.free))

    assert plybound.check(Knowing(3, 3)).is_exhaustive
    assert plybound.solve(Knowing(3, 4)).verdict == plybound.solve("domineering", "3x4").verdict


def undo_that_fails_late(self: Domineering, move: Any) -> None:
    is_late = len(self.free) < 6
    Domineering.undo(self, move[:1] if is_late else move)


@pytest.mark.parametrize(
    ("flaw", "cause"),
    [
        ({"key": lambda self: len(self.free)}, "has the same key"),
        ({"canonical_key": lambda self: len(self.free)}, "same canonical key"),
        ({"bounds": lambda self: ("win", "win")}, r"after \(\(.*bounds says"),
        ({"undo": undo_that_fails_late}, "after .*: undoing .* gives another position"),
        ({"max_plies": 2}, "allows 2 plies"),
        ({"outcome": lambda self: None}, "no outcome and no move"),
    ],
)
def test_the_check_finds_a_flaw(flaw: dict[str, Any], cause: str) -> None:
    with pytest.raises(GameError, match=cause):
        plybound.check(type("Flawed", (Domineering,), flaw)(3, 4))


@pytest.mark.parametrize(
    ("flaw", "cause"),
    [
        ({"mover": lambda self: 2}, r"mover\(\) returned 2"),
        ({"outcome": lambda self: False}, r"outcome\(\) returned False"),
        ({"key": lambda self: None}, r"key\(\) returned None"),
        ({"key": lambda self: self}, "a key cannot hold a Flawed"),
        ({"bounds": lambda self: ("win", "loss")}, r"bounds\(\) returned"),
        ({"moves": lambda self: [object()]}, "compare by value"),
        ({"undo": lambda self, move: None}, "at the root: undoing"),
        ({"max_plies": "many"}, "max_plies must be a whole number"),
    ],
)
def test_a_search_names_a_broken_method(flaw: dict[str, Any], cause: str) -> None:
    with pytest.raises(GameError, match=cause):
        plybound.solve(type("Flawed", (Domineering,), flaw)(3, 4))


@pytest.mark.parametrize(
    ("game", "cause"), [(3, "no mover, moves"), (Domineering, "not its class")]
)
def test_what_is_no_game_is_refused(game: Any, cause: str) -> None:
    with pytest.raises(TypeError, match=cause):
        plybound.solve(game)
