"""The engine as python-chess drives it."""

import os
from collections.abc import Iterator
from pathlib import Path
from random import Random

import pytest
from chess import Board, Move
from chess.engine import INFO_ALL, Cp, InfoDict, Limit, Mate, Score, SimpleEngine

MIDDLE_GAME = "r1bq1rk1/pp2bppp/2n1pn2/3p4/3P4/2NBPN2/PP3PPP/R1BQ1RK1 w - - 4 9"
MATE_IN_TWO = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
LOOSE_QUEEN = "4k3/p7/8/3q4/4P3/8/P7/4K3 w - - 0 30"
# A selective search need not see a mate at its own depth, and stops once it has proved the result.
TO_A_PROOF = Limit(nodes=1_000_000)


@pytest.fixture
def engine() -> Iterator[SimpleEngine]:
    with SimpleEngine.popen_uci(os.environ["CHESS"], timeout=None) as engine:
        yield engine
        engine.quit()
        assert engine.returncode.result() == 0


def after(fen: str, moves: str) -> Board:
    board = Board(fen)
    for move in moves.split():
        board.push_uci(move)
    return board


def moves(names: str) -> list[Move]:
    return [Move.from_uci(name) for name in names.split()]


def choice(info: InfoDict) -> tuple[str, Score]:
    return info["pv"][0].uci(), info["score"].relative


def test_the_handshake_lists_the_options(engine: SimpleEngine) -> None:
    assert engine.id["name"] == "plybound"
    assert {name: option.type for name, option in engine.options.items()} == {
        "Hash": "spin",
        "MultiPV": "spin",
        "Move Overhead": "spin",
        "Level": "spin",
        "Ponder": "check",
        "Clear Hash": "button",
    }


def test_a_game_by_nodes_is_legal_and_within_the_budget(engine: SimpleEngine) -> None:
    board = Board()
    while board.ply() < 60 and not board.is_game_over():
        played = engine.play(board, Limit(nodes=2000), info=INFO_ALL)
        assert played.move is not None
        assert played.info["pv"][0] == played.move
        assert played.ponder == next(iter(played.info["pv"][1:]), None)
        assert played.info["nodes"] <= 2000
        assert {"depth", "multipv", "score", "nps", "time"} <= played.info.keys()
        board.push(played.move)


def test_it_follows_a_game_that_is_taken_back_and_sent_in_parts(engine: SimpleEngine) -> None:
    chance, board = Random(1), Board("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 60 40")
    for _ in range(400):
        for _ in range(min(chance.choice([0, 0, 0, 1, 3]), len(board.move_stack))):
            board.pop()
        for _ in range(chance.randrange(4)):
            if quiet := [move for move in board.legal_moves if not board.is_capture(move)]:
                board.push(chance.choice(quiet))
        sent = board.copy(stack=chance.choice([True, True, 0, 5]))
        move = engine.play(sent, Limit(nodes=50)).move
        assert move in board.legal_moves if move else not any(board.legal_moves)
    assert board.halfmove_clock > 150


def test_each_iteration_is_reported_up_to_the_depth(engine: SimpleEngine) -> None:
    with engine.analysis(Board(MIDDLE_GAME), Limit(depth=5)) as analysis:
        infos = list(analysis)
    assert [info["depth"] for info in infos] == [1, 2, 3, 4, 5]
    assert not any(info.get("lowerbound") for info in infos)


def test_a_level_limits_the_depth(engine: SimpleEngine) -> None:
    engine.configure({"Level": 2})
    assert engine.analyse(Board(MIDDLE_GAME), Limit(depth=5))["depth"] == 2


def test_multipv_ranks_different_moves_at_one_depth(engine: SimpleEngine) -> None:
    lines = engine.analyse(Board(LOOSE_QUEEN), Limit(depth=4), multipv=3)
    names, scores = zip(*map(choice, lines), strict=True)
    assert (len(set(names)), names[0]) == (3, "e4d5")
    assert scores[0] > Cp(0) > scores[1] >= scores[2]
    assert [line["depth"] for line in lines] == [4, 4, 4]


def test_multipv_goes_on_past_a_mate_and_may_exceed_the_moves(engine: SimpleEngine) -> None:
    board = Board("6k1/5ppp/8/8/8/8/8/R6K w - - 0 1")
    lines = engine.analyse(board, Limit(depth=3), multipv=50)
    assert {line["pv"][0] for line in lines} == set(board.legal_moves)
    assert (choice(lines[0]), lines[-1]["depth"]) == (("a1a8", Mate(1)), 3)


def test_searchmoves_restricts_every_line(engine: SimpleEngine) -> None:
    board, allowed = Board(LOOSE_QUEEN), moves("a2a3 e1f2")
    lines = engine.analyse(board, Limit(depth=3), multipv=3, root_moves=allowed)
    assert sorted(line["pv"][0].uci() for line in lines) == ["a2a3", "e1f2"]
    alone = engine.analyse(board, Limit(nodes=3000), root_moves=allowed[:1])
    assert (alone["pv"][0], alone["nodes"]) == (allowed[0], 3000)


def test_searchmoves_leaves_nothing_false_behind(engine: SimpleEngine) -> None:
    before = Board("r5k1/5ppp/8/8/8/8/5PPP/R5K1 b - - 0 30")
    board = after(before.fen(), "a8b8")
    fresh = [choice(engine.analyse(it, Limit(depth=4), game=object())) for it in (board, before)]
    for position, expected in zip((board, before), fresh, strict=True):
        blunder = engine.analyse(board, Limit(depth=4), root_moves=moves("a1a7"))
        assert choice(blunder) == ("a1a7", Mate(-1))
        assert choice(engine.analyse(position, Limit(depth=4))) == expected


@pytest.mark.parametrize("is_hit", [True, False])
def test_pondering(engine: SimpleEngine, is_hit: bool, caplog: pytest.LogCaptureFixture) -> None:
    caplog.set_level("DEBUG", "chess.engine")
    board = Board(MIDDLE_GAME)
    first = engine.play(board, Limit(depth=4), ponder=True)
    assert first.move is not None
    board.push(first.move)
    board.push(next(move for move in board.legal_moves if (move == first.ponder) == is_hit))
    second = engine.play(board, Limit(depth=4), ponder=True)
    assert second.move is not None
    assert board.is_legal(second.move)
    assert ("<< ponderhit" in caplog.text) == is_hit


def test_stop_ends_an_analysis(engine: SimpleEngine) -> None:
    with engine.analysis(Board(MIDDLE_GAME)) as analysis:
        next(info for info in analysis if info["depth"] >= 3)
        analysis.stop()
        assert analysis.wait().move == analysis.info["pv"][0]


@pytest.mark.parametrize("limit", [Limit(depth=30), Limit(mate=2), TO_A_PROOF])
def test_a_mate_is_counted_in_moves(engine: SimpleEngine, limit: Limit) -> None:
    assert choice(engine.analyse(Board(MATE_IN_TWO), limit)) == ("a1a6", Mate(2))
    assert choice(engine.analyse(after(MATE_IN_TWO, "a1a6"), limit))[1] == Mate(-1)


def test_a_search_for_a_mate_that_is_not_there_gives_a_good_move(engine: SimpleEngine) -> None:
    assert choice(engine.analyse(Board(LOOSE_QUEEN), Limit(mate=2)))[0] == "e4d5"


@pytest.mark.parametrize(
    ("fen", "played", "best"),
    [
        ("r3k3/1R6/8/8/8/8/8/3K4 b q - 0 1", "", "e8c8"),
        ("r3k3/8/8/8/8/8/7r/4K2R b Kq - 0 1", "e8c8 e1g1 h2h7 f1f7", "h7f7"),
        ("6br/5Ppk/6pp/8/8/8/8/K7 w - - 0 1", "", "f7f8n"),
        ("8/P6k/8/8/8/8/8/r6K w - - 0 1", "h1h2 h7h6 a7a8q", "a1a8"),
        ("7k/3p4/8/4P3/8/8/8/K7 b - - 0 1", "d7d5", "e5d6"),
    ],
)
def test_special_moves(engine: SimpleEngine, fen: str, played: str, best: str) -> None:
    assert choice(engine.analyse(after(fen, played), Limit(depth=4)))[0] == best


def test_a_perpetual_check_is_seen_in_a_game_with_counters(engine: SimpleEngine) -> None:
    board = Board("6k1/6p1/8/7Q/8/8/rq6/7K w - - 3 40")
    assert choice(engine.analyse(board, Limit(depth=8))) == ("h5e8", Cp(0))


def test_the_side_behind_takes_the_third_occurrence_only(engine: SimpleEngine) -> None:
    fen, there = "6k1/8/8/8/8/8/PP6/RK6 w - - 5 40", "b1c1 g8h8 c1b1 "
    assert choice(engine.analyse(after(fen, there), Limit(depth=3)))[1] < Cp(-300)
    board = after(fen, there + "h8g8 " + there)
    assert choice(engine.analyse(board, Limit(depth=3))) == ("h8g8", Cp(0))
    assert choice(engine.analyse(board, Limit(depth=3), root_moves=moves("h8h7")))[1] < Cp(-300)
    board.push_uci("h8g8")
    assert choice(engine.analyse(board, Limit(depth=3)))[1] > Cp(300)


def test_the_side_ahead_does_not_repeat(engine: SimpleEngine) -> None:
    fen = "k7/8/8/8/8/8/PP6/KN4N1 w - - 5 40"
    limit, both = Limit(depth=2), moves("g1f3 g1h3")
    assert choice(engine.analyse(Board(fen), limit, root_moves=both))[0] == "g1f3"
    board = after(fen, "g1f3 a8b8 f3g1 b8a8")
    assert choice(engine.analyse(board, limit, root_moves=both))[0] == "g1h3"
    lines = dict(map(choice, engine.analyse(board, limit, multipv=50)))
    assert lines["g1f3"] <= Cp(1) < lines["g1h3"]
    # The same position with no moves has no history, though the table is kept.
    assert dict(map(choice, engine.analyse(Board(board.fen()), limit, multipv=50)))["g1f3"] > Cp(1)


def test_no_mate_leads_through_a_third_occurrence(engine: SimpleEngine) -> None:
    fen, there_and_back = "7k/8/R7/1R6/8/8/8/K7 w - - 0 40", "b5b7 h8g8 b7b5 g8h8 "
    only = moves("b5b7")
    assert choice(engine.analyse(Board(fen), TO_A_PROOF, root_moves=only))[1] == Mate(2)
    board = after(fen, there_and_back * 2)
    assert choice(engine.analyse(board, TO_A_PROOF, root_moves=only))[1] == Cp(0)
    assert choice(engine.analyse(board, TO_A_PROOF)) == ("a6a7", Mate(2))


def test_the_fifty_move_rule_applies_but_a_game_may_go_on(engine: SimpleEngine) -> None:
    fen = "7k/8/R7/1R6/8/8/8/K7 w - - {} 80"
    scores = [choice(engine.analyse(Board(fen.format(n)), TO_A_PROOF))[1] for n in (97, 98)]
    assert scores == [Mate(2), Cp(0)]
    assert choice(engine.analyse(Board(fen.format(120)), TO_A_PROOF))[1] == Cp(0)
    board = after(fen.format(98), "b5b7 h8g8 a1b1 g8h8")
    assert choice(engine.analyse(board, TO_A_PROOF)) == ("a6a8", Mate(1))


@pytest.mark.parametrize("sends_moves", [True, False])
def test_the_table_lasts_until_it_is_cleared(engine: SimpleEngine, sends_moves: bool) -> None:
    def nodes(board: Board, depth: int, game: int) -> int:
        sent = board if sends_moves else Board(board.fen())
        return engine.analyse(sent, Limit(depth=depth), game=game)["nodes"]

    board = Board(MIDDLE_GAME)
    for move in engine.analyse(board, Limit(depth=5), game=1)["pv"][:2]:
        board.push(move)
    warm, cold = nodes(board, 3, game=1), nodes(board, 3, game=2)
    assert warm < cold
    engine.configure({"Clear Hash": None})
    assert nodes(board, 3, game=2) == cold


def test_the_table_survives_a_move_taken_back(engine: SimpleEngine) -> None:
    cold = engine.analyse(Board(MIDDLE_GAME), Limit(depth=5))["nodes"]
    engine.analyse(after(MIDDLE_GAME, "a2a3 a7a6"), Limit(depth=1))
    assert engine.analyse(Board(MIDDLE_GAME), Limit(depth=5))["nodes"] < cold / 2


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="needs Linux's /proc")
def test_hash_is_the_memory_that_is_taken(engine: SimpleEngine) -> None:
    def mebibytes_with(size: int) -> float:
        engine.configure({"Hash": size})
        engine.analyse(Board(), Limit(depth=2))
        status = Path(f"/proc/{engine.transport.get_pid()}/status").read_text()
        return int(status.split("VmData:")[1].split()[0]) / 1024

    assert mebibytes_with(201) - mebibytes_with(1) == pytest.approx(200, abs=2)
