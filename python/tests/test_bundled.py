import json
import os
import pickle
import signal
import subprocess
import threading
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any

import pytest

import plybound
from plybound import Board, Progress

UNENDING = ("domineering", "11x11")


def test_a_verdict_comes_within_its_memory() -> None:
    answer = plybound.solve("domineering", "5x5", memory="64KiB")
    assert (answer.position, answer.verdict, answer.proved) == ("5x5 L", "loss", True)
    assert 60_000 < answer.memory_bytes <= 65_536
    assert (answer.stopped, answer.margin, answer.moves) == (None, None, None)
    assert pickle.loads(pickle.dumps(answer)) == answer


def test_a_margin_is_exact_for_every_move() -> None:
    answer = plybound.solve("reversi", "4x4", margin=True, all_moves=True)
    assert answer.margin == -10
    assert [move.margin for move in answer.moves or []] == [-10] * 4


def test_best_takes_a_win_after_the_moves_given() -> None:
    answer = plybound.best("connect4", "44", moves="5, 5", depth=4)
    assert (answer.position, answer.verdict, answer.plies) == ("4455", "win", 3)
    assert answer.move in ("3", "6")
    assert (answer.variation or [])[0] == answer.move


def test_the_top_moves_come_in_order() -> None:
    top = plybound.best("connect4", "4455", depth=4, top=3).moves or []
    assert [(move.verdict, move.score) for move in top[:2]] == [("win", 16_000 - 3)] * 2
    assert {move.move for move in top[:2]} == {"3", "6"}
    assert [(move.variation or [])[0] for move in top] == [move.move for move in top]


def test_monte_carlo_takes_its_own_options() -> None:
    answer = plybound.best("reversi", driver="monte-carlo", playouts=20)
    assert (answer.search, answer.playouts, answer.depth) == ("monte-carlo", 20, None)
    with pytest.raises(ValueError, match="`depth` cannot be used"):
        plybound.best("reversi", driver="monte-carlo", depth=2)
    with pytest.raises(ValueError, match="playouts=0: expected from 1"):
        plybound.best("reversi", playouts=0)


def test_a_clock_ends_the_search() -> None:
    assert plybound.best(*UNENDING, clock=timedelta(seconds=1), increment="10ms").stopped == "time"


def test_perft_counts_lines() -> None:
    assert plybound.perft("checkers", depth=4).leaves == 1469


@pytest.mark.parametrize("nodes", [1000, 1e3, "1k", "1,000"])
def test_a_node_budget_is_kept(nodes: float | str) -> None:
    answer = plybound.solve(*UNENDING, nodes=nodes)
    assert (answer.verdict, answer.stopped, answer.nodes) == ("unknown", "nodes", 1000)


@pytest.mark.parametrize("time", [0.01, "10ms", timedelta(milliseconds=10)])
def test_a_time_budget_ends_the_search(time: float | str | timedelta) -> None:
    assert plybound.solve(*UNENDING, time=time).stopped == "time"


@pytest.mark.skipif("PLYBOUND" not in os.environ, reason="PLYBOUND does not name the command")
@pytest.mark.parametrize(
    ("question", "game", "position", "options"),
    [
        ("solve", "domineering", "4x5", {"distance": True, "all_moves": True, "table": "8k"}),
        ("solve", "domineering", "4x4", {"method": "cut", "depth": 3, "guess": "any"}),
        ("solve", "domineering", "4x4", {"method": "window", "window": "sym", "keep": True}),
        ("solve", "domineering", "4x4", {"method": "pn", "plain": True}),
        ("solve", "connect4", "4455", {"depth": 3, "all_moves": True}),
        ("solve", "reversi", "4x4", {"margin": True, "nodes": 200}),
        ("best", "checkers", "start", {"driver": "mtdf", "depth": 4}),
        ("best", "connect4", "start", {"level": 3, "seed": 7}),
        ("best", "connect4", "44", {"depth": 4, "top": 3, "noise": 20, "seed": 1}),
        ("best", "checkers", "start", {"nodes": 900, "frames": 6, "move_slots": 64, "table": 512}),
    ],
)
def test_answers_are_the_commands(
    question: str, game: str, position: str, options: dict[str, Any]
) -> None:
    flags = [
        f"--{k.replace('_', '-')}" + ("" if v is True else f"={v}") for k, v in options.items()
    ]
    command = [os.environ["PLYBOUND"], question, game, position, "--json", *flags]
    printed = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    answer = getattr(plybound, question)(game, position, **options)
    assert answer.to_dict() == printed | {"seconds": answer.seconds}
    declared = {name for kind in type(answer).mro()[:2] for name in kind.__annotations__}
    assert set(printed) <= declared


def test_a_proof_passes_until_it_is_changed(tmp_path: Path) -> None:
    path = tmp_path / "proof"
    answer = plybound.solve("domineering", "4x4", plain=True, proof=path)
    claim = plybound.verify(path)
    assert (claim.game, claim.position, claim.verdict) == ("domineering", "4x4 L", "win")
    assert claim.proof == answer.proof
    path.write_text(path.read_text().replace("4x4 L", "5x5 L"))
    with pytest.raises(plybound.ProofError, match=r"line \d+"):
        plybound.verify(path)
    with pytest.raises(FileNotFoundError, match="absent"):
        plybound.verify(tmp_path / "absent")


def test_a_longer_audit_can_be_asked_for(tmp_path: Path) -> None:
    path = tmp_path / "proof"
    plybound.solve("domineering", "5x5", proof=path)
    assert plybound.verify(path).audit.confirmed > 3
    starved = plybound.verify(path, audit=3, seed=1, nodes=0, memory="1m").audit
    assert (starved.sampled, starved.unfinished) == (3, 3)
    with pytest.raises(ValueError, match="need `audit`"):
        plybound.verify(path, nodes=5)
    with pytest.raises(ValueError, match="audit=0: expected from 1"):
        plybound.verify(path, audit=0)


def test_files_that_would_replace_each_other_are_refused(tmp_path: Path) -> None:
    saved, link = tmp_path / "saved", tmp_path / "link"
    link.symlink_to(saved)
    with pytest.raises(ValueError, match="`checkpoint` and `proof` name the same file"):
        plybound.solve("domineering", "4x4", checkpoint=saved, proof=link)
    assert not saved.exists()


def test_a_checkpoint_that_cannot_be_trusted_is_refused_by_name(tmp_path: Path) -> None:
    saved = tmp_path / "saved"
    plybound.solve("domineering", "5x5", nodes=10, memory="1m", checkpoint=saved)
    saved.write_bytes(saved.read_bytes()[:-1])
    with pytest.raises(ValueError, match="saved: the checkpoint is damaged"):
        plybound.solve("domineering", "5x5", memory="1m", checkpoint=saved)


def test_a_proof_keeps_to_the_nodes(tmp_path: Path) -> None:
    nodes = plybound.solve("domineering", "5x5").nodes
    with pytest.warns(RuntimeWarning, match="nodes ran out"):
        answer = plybound.solve("domineering", "5x5", nodes=nodes + 1, proof=tmp_path / "proof")
    assert (answer.proved, answer.stopped, answer.proof) == (True, "nodes", None)


def test_a_long_proof_resumes_on_threads_and_is_written_in_parts(tmp_path: Path) -> None:
    saved, parts = tmp_path / "checkpoint", tmp_path / "parts"
    options: dict[str, Any] = {"plain": True, "memory": "1m", "checkpoint": saved}
    assert plybound.solve("domineering", "4x5", nodes=100, **options).stopped == "nodes"
    assert saved.exists()
    plybound.solve("domineering", "4x5", threads=2, proof=parts, parts=50, **options)
    assert len(list(parts.iterdir())) > 1
    assert plybound.verify(parts).verdict == "win"


def test_threads_choose_a_move_within_the_budget() -> None:
    answer = plybound.best("connect4", "4433", threads=2, nodes=100_000)
    assert (answer.proved, answer.move) in [(True, "2"), (True, "5")]
    assert answer.nodes <= 100_000


def test_a_proof_that_is_not_written_leaves_the_answer(tmp_path: Path) -> None:
    with pytest.warns(RuntimeWarning, match="not proved") as warned:
        answer = plybound.solve(*UNENDING, nodes=10, proof=tmp_path / "proof")
    assert (answer.stopped, answer.proof, warned[0].filename) == ("nodes", None, __file__)
    assert not list(tmp_path.iterdir())


def test_a_batch_gives_each_position_its_own_answer_in_order() -> None:
    start = Board("domineering", "4x5")
    boards = [start.after(move) for move in start.moves]
    alone = [plybound.solve(board) for board in boards]
    for jobs in (None, 1, 5):
        batch = plybound.solve_many("domineering", boards, jobs=jobs)
        assert [(a.position, a.verdict, a.nodes) for a in batch] == [
            (a.position, a.verdict, a.nodes) for a in alone
        ]
    assert [a.move for a in plybound.best_many("connect4", ["121212", "717171"], depth=2)] == [
        "1",
        "7",
    ]
    assert plybound.solve_many("connect4", []) == []


def test_ctrl_c_from_another_thread_ends_a_batch() -> None:
    # The other thread can send it only if the GIL is free.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        plybound.solve_many(UNENDING[0], [UNENDING[1]] * 4)


def test_progress_grows_and_may_end_the_work() -> None:
    seen: list[Progress] = []

    def watch(progress: Progress) -> None:
        seen.append(progress)
        if progress.nodes > seen[0].nodes:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        plybound.solve(*UNENDING, progress=watch)
    assert (seen[-1].answered, seen[-1].total) == (0, 1)


def test_progress_is_shown_on_standard_error(capsys: pytest.CaptureFixture[str]) -> None:
    plybound.solve_many("domineering", ["2x2", "3x3"], progress=True)
    assert "\r2 of 2 answered" in capsys.readouterr().err


def test_a_board_prints_for_people() -> None:
    board = Board("connect4").after(4, "4")
    assert str(board).endswith(" . . . X . . .\n 1 2 3 4 5 6 7\nX to move")
    assert str(board) in board._repr_html_()
    assert "*" in board.picture("3")
    assert repr(Board("connect4", "12x4").after(11, 1)) == "Board('connect4', '12x4 11,1')"
    won = Board("connect4", "1212121")
    assert (repr(won), won.outcome, won.moves) == ("Board('connect4', '1212121')", "loss", [])


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda p: p.solve("go"), ValueError, "unknown game.*domineering"),
        (lambda p: p.solve("connect4", 44), TypeError, "position is text"),
        (lambda p: p.solve("connect4", moves=[9]), ValueError, '"9" is not a legal move'),
        (lambda p: p.solve("connect4", memory="1,5m"), ValueError, "memory='1,5m': ambiguous"),
        (lambda p: p.solve("connect4", memory=10), ValueError, "memory"),
        (lambda p: p.solve("connect4", memory=1, table=1), ValueError, "not both"),
        (lambda p: p.solve("connect4", nodes=-1), ValueError, "nodes=-1.*negative"),
        (lambda p: p.solve("connect4", depth=251), ValueError, "depth=251.*0 to 250"),
        (lambda p: p.solve("connect4", method="magic"), ValueError, "one of exact"),
        (lambda p: p.solve("connect4", plain="no"), TypeError, "plain='no'"),
        (lambda p: p.solve("connect4", margin=True), ValueError, "does not end in a score"),
        (lambda p: p.solve("connect4", level=3), TypeError, "solve has no option 'level'"),
        (lambda p: p.solve("connect4", tables="."), ValueError, "no endgame tables"),
        (lambda p: p.solve("connect4", progress=3), TypeError, "progress=3"),
        (lambda p: p.solve(Board("connect4"), "44"), TypeError, "a position already"),
        (lambda p: p.solve_many("connect4", "44"), TypeError, "list of positions"),
        (lambda p: p.solve_many("connect4", ["start", "9"]), ValueError, r"positions\[1\]"),
        (lambda p: p.solve_many("connect4", [Board("reversi")]), TypeError, r"positions\[0\]"),
        (lambda p: p.solve_many("connect4", ["4"], jobs=0), ValueError, "jobs=0"),
        (lambda p: p.solve_many("connect4", ["4"], proof="p"), ValueError, "one file"),
    ],
)
def test_bad_input_is_named(
    call: Callable[[Any], object], kind: type[Exception], cause: str
) -> None:
    with pytest.raises(kind, match=cause):
        call(plybound)
