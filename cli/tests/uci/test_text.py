"""What python-chess would never send, and the order of the answers."""

import os
import subprocess

import pytest
from chess import Board

CHESS = os.environ["CHESS"]
MATE_IN_ONE = "position fen 6k1/5ppp/8/8/8/8/8/R6K w - - 0 1\n"
MATED = "position startpos moves f2f3 e7e5 g2g4 d8h4\n"
FOR_EVER = "wtime 4000000000 btime 4000000000"


def run(script: str | bytes, *arguments: str) -> list[str]:
    data = script.encode() if isinstance(script, str) else script
    ended = subprocess.run([CHESS, *arguments], input=data, capture_output=True, check=True)
    assert not ended.stderr
    return ended.stdout.decode().splitlines()


def best_moves(lines: list[str]) -> list[str]:
    return [line.split()[1] for line in lines if line.startswith("bestmove")]


def test_uci_is_a_subcommand_beside_the_others() -> None:
    assert run("uci\n", "uci") == run("uci\n")
    assert run("uci\n")[-1] == "uciok"
    assert {"uci", "solve"} <= {word for line in run("", "--help") for word in line.split()[:1]}
    assert '"leaves":400' in run("", "perft", "--depth", "2", "--json")[0]


def test_a_script_gets_each_answer_in_full() -> None:
    lines = run(f"go depth 3\n{MATE_IN_ONE}go depth 2\nposition startpos\ngo depth 4")
    assert best_moves(lines)[1:2] == ["a1a8"]
    assert [line.split()[2] for line in lines if line.startswith("info")] == list("12311234")


@pytest.mark.parametrize(
    "script",
    [
        "go\n",
        "go infinite\n",
        "go ponder depth 60\n",
        "go depth 60\nquit\nisready\n",
        f"go {FOR_EVER}\nstop\n",
        "go mate 30\nstop\n",
        "go wtime 0 btime 4000000000 winc 4000000000\n",
        "go wtime -50 btime -1 movestogo 0\n",
        "go btime 4000000000\n",
        "go movetime 0\n",
        "go nodes 0\n",
        "go depth 0\n",
        "go mate 0\n",
        "setoption name MultiPV value 5\ngo nodes 1\n",
    ],
)
def test_a_search_ends_with_a_legal_move(script: str) -> None:
    lines = run(script)
    assert lines[-1].startswith("bestmove")
    assert [Board().parse_uci(move).uci() for move in best_moves(lines)] == lines[-1].split()[1:2]
    assert best_moves(lines) != ["0000"]


@pytest.mark.parametrize("limit", [FOR_EVER, "movetime 4000000000"])
def test_a_forced_move_is_played_at_once(limit: str) -> None:
    assert best_moves(run(f"position startpos moves e2e4 f7f6 d1h5\ngo {limit}\n")) == ["g7g6"]


def test_there_is_no_move_once_the_game_is_over() -> None:
    assert run(MATED + "go depth 3\n") == ["info depth 0 score mate 0", "bestmove 0000"]
    stalemate = "position fen k7/8/1Q6/8/8/8/8/K7 b - - 0 1\ngo depth 3\n"
    assert run(stalemate) == ["info depth 0 score cp 0", "bestmove 0000"]


def test_a_dead_draw_has_a_short_line() -> None:
    info, best = run("position fen 8/8/8/4k3/8/8/8/4K3 w - - 0 1\ngo depth 9\n")
    assert " score cp 0 " in info
    assert info.split(" pv ")[1:] == best_moves([best])


def test_castling_is_the_kings_own_move() -> None:
    castles = "position fen r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1"
    assert best_moves(run(f"{castles}\ngo searchmoves e1g1 depth 1\n")) == ["e1g1"]
    assert best_moves(run(f"{castles} moves e1g1 e8c8\ngo searchmoves f1f8 depth 1\n")) == ["f1f8"]


@pytest.mark.parametrize("position", [MATE_IN_ONE, MATED, "position startpos\n"])
@pytest.mark.parametrize(
    ("go", "leave"),
    [("infinite", "stop"), ("ponder wtime 0", "stop"), ("ponder wtime 0", "ponderhit")],
)
def test_the_move_is_held_back_and_isready_is_answered(position: str, go: str, leave: str) -> None:
    with subprocess.Popen(
        CHESS, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as engine:

        def ask(commands: str, answer: str) -> list[str]:
            assert engine.stdin
            assert engine.stdout
            print(commands, file=engine.stdin, flush=True)
            lines = [engine.stdout.readline()]
            while lines[-1] and not lines[-1].startswith(answer):
                lines.append(engine.stdout.readline())
            return lines

        lines = ask(f"{position}go {go}", "info")
        for _ in range(20):
            lines += ask("isready", "readyok")
        assert best_moves(lines) == []
        assert len(best_moves(ask(leave, "bestmove"))) == 1


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("position", "startpos or fen"),
        ("position fen k7/8/8/K7 w - - 0 1", "8 ranks"),
        ("position fen 8/8/8/8/8/8/8/8 w - - 0 1", "bad FEN"),
        ("position startpos moves e2e4 e2e4", 'move 2: "e2e4" is an illegal move'),
        ("position startpos moves e2e4k", "illegal move"),
        ("position startpos moves é\x1b[2J", r'"é\u{1b}[2J"'),
        pytest.param("position startpos moves" + " g1f3" * 20_000, "too long", id="long"),
        ("position\0", "not text"),
    ],
)
def test_no_move_is_played_after_a_bad_position(command: str, cause: str) -> None:
    lines = run(f"{MATE_IN_ONE}{command}\ngo depth 1\n{MATE_IN_ONE}go depth 1\n")
    assert lines[0].startswith("info string")
    assert cause in lines[0]
    assert best_moves(lines) == ["0000", "a1a8"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("setoption name Hash value 0", "Hash is a number from 1 to"),
        ("setoption name Hash value 99999999999", "Hash is a number from 1 to"),
        ("setoption name MultiPV", "MultiPV is a number"),
        ("setoption name Move Overhead value -1", "Move Overhead is a number"),
        ("setoption name Ponder value maybe", "true or false"),
        ("setoption name Contempt value 1", 'no option "contempt"'),
        ("setoption", "needs a name"),
        ("go depth deep", "depth needs a number"),
        ("go depth 1 searchmoves a1b2", '"a1b2" is an illegal move'),
    ],
)
def test_a_bad_value_is_named_and_the_engine_goes_on(command: str, cause: str) -> None:
    lines = run(f"{MATE_IN_ONE}{command}\ngo depth 1\n")
    assert lines[0].startswith("info string")
    assert cause in lines[0]
    assert set(best_moves(lines)) == {"a1a8"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unknown_words_and_odd_spacing_are_passed_over(encoding: str) -> None:
    position = MATE_IN_ONE.replace(" ", " \t").replace("\n", " moves\r\n")
    script = f"joho isready\r\n\r\nxyzzy\r\ndebug on\r\nstop\r\n  {position}go fast depth 1 now\r\n"
    lines = run(script.encode(encoding))
    assert (lines[0], lines[2:]) == ("readyok", ["bestmove a1a8"])
