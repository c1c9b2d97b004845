"""The cluster: its tree against brute force, and the rest with real workers on the loopback."""

import json
import os
import random
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import distributed
import psutil
import pytest

from plybound import cluster
from plybound.cluster._job import Move, Result, Split, _split
from plybound.cluster._journal import Journal
from plybound.cluster._tree import Tree

PROGRAM = os.environ.get("PLYBOUND", "")
needs_program = pytest.mark.skipif(not PROGRAM, reason="PLYBOUND does not name the command")


class RandomGame:
    """Positions are numbers, with transpositions, draws and extra turns. Jobs split at random."""

    def __init__(self, seed: int) -> None:
        self.random = chance = random.Random(seed)
        self.ends = [chance.choice([-1, 0, 1]) for _ in range(60)]
        self.moves = [
            [
                Move(move=str(child), position=str(child), moves_again=chance.random() < 0.2)
                for child in chance.sample(range(number + 1, number + 12), chance.randint(1, 4))
            ]
            for number in range(48)
        ]
        self.verdict: Callable[[int], int] = cache(self._verdict)

    def _verdict(self, number: int) -> int:
        return max(map(self.worth, self.moves[number])) if number < 48 else self.ends[number]

    def worth(self, move: Move) -> int:
        return self.verdict(int(move["position"])) * (1 if move["moves_again"] else -1)

    def job(self, position: str) -> Result:
        number, splits = int(position), list[Split]()
        while number < 48 and self.random.random() < (0.4 if splits else 0.9):
            moves = self.random.sample(self.moves[number], len(self.moves[number]))
            count = self.random.randint(1, len(moves))
            # A move that does no better than a candidate may have been pruned.
            best = max(map(self.worth, moves[:count]))
            least = max([-1, *(it for it in map(self.worth, moves[count:]) if it > best)])
            ceiling, failures = self.random.randint(least, 1), len(moves) - count
            splits.append(
                Split(
                    position=str(number),
                    moves=moves,
                    candidates=count,
                    ceiling=ceiling,
                    failures=failures,
                )
            )
            number = int(moves[0]["position"])
        best_move = max(self.moves[number], key=self.worth)["move"] if number < 48 else None
        verdict = None if splits else self.verdict(number)
        return Result(
            position=position,
            spelling=position,
            verdict=verdict,
            move=best_move,
            splits=splits,
            nodes=1,
            seconds=1.0,
        )


def test_the_tree_agrees_with_brute_force_in_any_order_of_jobs() -> None:
    for seed in range(1000):
        game, tree = RandomGame(seed), Tree("0")
        while wanted := tree.wanted():
            tree.absorb(game.job(game.random.choice(wanted)))
            assert tree.root.lower <= game.verdict(0) <= tree.root.upper, seed
        assert tree.root.lower == tree.root.upper, seed
        [move] = [move for move in game.moves[0] if move["move"] == tree.root.best_move]
        assert game.worth(move) == game.verdict(0), seed


def lost(position: str, children: list[str], seconds: float) -> Result:
    """A split into `children` after two moves have failed, or with none a win."""
    moves = [Move(move=it, position=it, moves_again=False) for it in children]
    split = Split(position=position, moves=moves, candidates=len(moves), ceiling=-1, failures=2)
    verdict, splits = (None, [split]) if children else (1, [])
    return Result(
        position=position,
        spelling=position,
        verdict=verdict,
        move=None,
        splits=splits,
        nodes=1,
        seconds=seconds,
    )


def test_a_cycle_proves_nothing() -> None:
    tree = Tree("a")
    tree.absorb(lost("a", ["b"], 1))
    tree.absorb(lost("b", ["a"], 1))
    assert (tree.wanted(), tree.root.lower, tree.root.upper) == ([], -1, 1)


def write_journal(path: Path, question: cluster.Question, results: list[Result]) -> None:
    journal = Journal(path, question)
    for result in results:
        journal.append(result)
    journal.close()


SAMPLE = Path(__file__).with_name("v1.journal")
"""A split that took a second, into four wins that took two each."""


def test_a_journal_of_version_1_is_simulated() -> None:
    runs = cluster.simulate(cluster.Question("game"), SAMPLE, [1, 2, 16])
    assert [(run.seconds, run.speed) for run in runs] == [(9, 1), (5, 9 / 5), (3, 3)]
    assert runs[2].efficiency == 3 / 16


def test_a_journal_cut_anywhere_keeps_its_whole_lines(tmp_path: Path) -> None:
    whole, path, question = SAMPLE.read_bytes(), tmp_path / "journal", cluster.Question("game")
    for length in range(0, len(whole), 17):
        path.write_bytes(whole[:length])
        write_journal(path, question, [lost("new", [], 1)])
        journal = Journal(path, question)
        journal.close()
        assert len(journal.results) == max(1, whole[:length].count(b"\n"))


def test_a_journal_that_is_damaged_foreign_or_in_use_is_refused_untouched(tmp_path: Path) -> None:
    whole, path, question = SAMPLE.read_bytes(), tmp_path / "journal", cluster.Question("game")
    for data, asked, reason in [
        (whole.replace(b'"verdict":1', b'"verdict":0', 1), question, "line 3 is damaged"),
        (b"notes", question, "not a journal"),
        (b"notes\n", question, "not a journal"),
        (whole, replace(question, position="4"), "position is '', not '4'"),
        (whole, replace(question, plain=True), "plain"),
    ]:
        path.write_bytes(data)
        with pytest.raises(cluster.JournalError, match=reason):
            Journal(path, asked)
        assert path.read_bytes() == data
    first = Journal(path, question)
    with pytest.raises(cluster.JournalError, match="another manager"):
        Journal(path, question)
    first.close()


@pytest.fixture(scope="module")
def client() -> Iterator[distributed.Client]:
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as local,
        distributed.Client(local) as client,
    ):
        yield client


def wait_until(holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def answer(*words: str) -> Any:
    return json.loads(subprocess.check_output([PROGRAM, "solve", *words, "--json"]))


def splitting(game: str, position: str, parts: int) -> cluster.Question:
    """A question whose jobs have a part of the time that it takes, however fast the program is."""
    seconds = answer(game, position)["seconds"] / parts
    return cluster.Question(game, position, PROGRAM, seconds)


@needs_program
@pytest.mark.parametrize(("game", "position"), [("domineering", "7x9"), ("connect4", "43443335")])
def test_jobs_that_outrun_their_time_are_split(
    client: distributed.Client, tmp_path: Path, game: str, position: str
) -> None:
    outcome = cluster.solve(splitting(game, position, 3), client, tmp_path / "journal")
    alone = answer(game, position)
    assert (outcome.verdict, outcome.proved) == (alone["verdict"], True)
    assert outcome.jobs > 1
    after = answer(game, position, "--moves", str(outcome.move))["verdict"]
    assert after == {"win": "loss", "draw": "draw", "loss": "win"}[alone["verdict"]]


@needs_program
@pytest.mark.parametrize(
    ("game", "position", "verdict"),
    [
        ("domineering", "4x4", "win"),
        ("domineering", "2x4 R", "win"),
        ("connect4", "1111112222225555556666663333337", "draw"),
    ],
)
def test_the_workers_proofs_join_into_one_that_verifies(
    client: distributed.Client, tmp_path: Path, game: str, position: str, verdict: str
) -> None:
    folder = tmp_path / "proof"
    question = cluster.Question(game, position, PROGRAM, proof=str(folder))
    # However fast the program is, two plies are split.
    root = split_of(question, position)
    replies = [split_of(question, it["position"]) for it in root["splits"][0]["moves"]]
    write_journal(tmp_path / "journal", question, [root, *replies])
    assert cluster.solve(question, client, tmp_path / "journal").verdict == verdict
    printed = subprocess.check_output([PROGRAM, "verify", folder], text=True)
    assert f"is a {verdict}" in printed


def split_of(question: cluster.Question, position: str) -> Result:
    splits = _split(question, position, [], None, lambda: False)
    return Result(
        position=position,
        spelling=position,
        verdict=None,
        move=None,
        splits=splits,
        nodes=0,
        seconds=0,
    )


def programs_at_work() -> list[psutil.Process]:
    def is_solving(process: psutil.Process) -> bool:
        try:
            return bool(process.cmdline()[:2] == [PROGRAM, "solve"])
        except psutil.Error:
            return False

    return list(filter(is_solving, psutil.Process().children(recursive=True)))


HARD, LOST = "11x11 L", "3x1 R"


@needs_program
def test_a_job_that_no_longer_matters_is_cancelled(
    client: distributed.Client, tmp_path: Path
) -> None:
    question = cluster.Question("domineering", "root", PROGRAM, job_seconds=600)
    write_journal(tmp_path / "journal", question, [lost("root", [HARD, LOST], 1)])
    outcome = cluster.solve(question, client, tmp_path / "journal")
    assert (outcome.verdict, outcome.move, outcome.cancelled_jobs) == ("win", LOST, 1)
    wait_until(lambda: not programs_at_work() and not any(client.processing().values()))


def with_many_jobs(journal: Path) -> cluster.Question:
    """A loss that needs every one of 30 jobs."""
    question = cluster.Question("domineering", "root", PROGRAM)
    wins = [f"{rows}x1 L" for rows in range(2, 32)]
    write_journal(journal, question, [lost("root", wins, 1)])
    return question


@needs_program
def test_a_dead_worker_loses_no_finished_job(client: distributed.Client, tmp_path: Path) -> None:
    def kill() -> None:
        for pid in killed:
            os.kill(pid, signal.SIGKILL)

    def kill_the_workers(outcome: cluster.Outcome) -> None:
        if not killed:
            killed.extend(client.run(os.getpid).values())
            # By then they hold the next jobs.
            killer.start()

    killed: list[int] = []
    killer = threading.Timer(0.05, kill)
    question = with_many_jobs(tmp_path / "journal")
    outcome = cluster.solve(question, client, tmp_path / "journal", kill_the_workers)
    assert outcome.verdict == "loss"
    assert len(killed) == 2
    assert not set(killed) & set(client.run(os.getpid).values())
    assert_no_job_was_finished_twice(tmp_path / "journal")


def assert_no_job_was_finished_twice(journal: Path) -> None:
    positions = [json.loads(line[9:])["position"] for line in journal.read_text().splitlines()[1:]]
    assert len(set(positions)) == len(positions) == 31


def command(question: cluster.Question, journal: Path, *options: str) -> list[str]:
    how = f"--program={PROGRAM}", f"--job-seconds={question.job_seconds}", f"--journal={journal}"
    words = question.game, *question.position.split(), *how, *options
    return [sys.executable, "-m", "plybound.cluster", *words]


@needs_program
def test_a_restarted_manager_loses_no_finished_job(
    client: distributed.Client, tmp_path: Path
) -> None:
    journal, question = tmp_path / "journal", with_many_jobs(tmp_path / "journal")
    words = command(question, journal, "--json", "--scheduler", client.scheduler.address)
    with subprocess.Popen([*words, "--progress"], stderr=subprocess.PIPE) as manager:
        assert manager.stderr is not None
        assert json.loads(manager.stderr.readline())["jobs"] >= 1
        manager.kill()
    before = journal.read_bytes()
    assert json.loads(subprocess.check_output(words))["verdict"] == "loss"
    assert journal.read_bytes().startswith(before)
    assert len(journal.read_bytes()) > len(before)
    assert_no_job_was_finished_twice(journal)


@needs_program
def test_the_commands_own_cluster_listens_on_the_loopback_alone(tmp_path: Path) -> None:
    question = cluster.Question("domineering", HARD, PROGRAM, job_seconds=600)
    with psutil.Popen(command(question, tmp_path / "journal", "--workers=1")) as manager:
        try:
            wait_until(programs_at_work)
            family = [manager, *manager.children(recursive=True)]
            sockets = [it for process in family for it in process.net_connections()]
        finally:
            manager.terminate()
        assert manager.wait() == 3
    assert {it.laddr.ip for it in sockets if it.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
    wait_until(lambda: not any(it.is_running() and it.status() != "zombie" for it in family))


@needs_program
@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"position": "0x"}, "malformed size"),
        ({"program": "/no/such/program"}, "cannot run /no/such/program"),
        ({"memory": "1"}, "memory too small"),
    ],
)
def test_a_job_that_cannot_run_says_why(
    client: distributed.Client, tmp_path: Path, change: dict[str, Any], reason: str
) -> None:
    question = replace(cluster.Question("domineering", "4x4", PROGRAM), **change)
    with pytest.raises(cluster.JobError, match=reason):
        cluster.solve(question, client, tmp_path / "journal")
    assert (tmp_path / "journal").read_bytes() == b""
