"""The cluster: its tree against brute force, and the rest with real workers on the loopback."""

import json
import os
import random
import signal
import socket
import ssl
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
from plybound.cluster import _folder, _local
from plybound.cluster._job import Move, Result, Split, _split, part_name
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


@needs_program
def test_a_journal_that_other_rules_made_is_refused_untouched(
    client: distributed.Client, tmp_path: Path
) -> None:
    question = cluster.Question("domineering", "2x3", PROGRAM, job_seconds=600)
    short, pruned = split_of(question, "2x3"), split_of(question, "2x3")
    short["splits"][0]["moves"].pop()
    pruned["splits"][0].update({"candidates": 0, "ceiling": -1})
    for name, results, change in [
        ("verdict", [split_of(question, "2x3"), lost(LOST, [], 0)], f"'{LOST}' is now a loss"),
        ("moves", [short], "'2x3' now has other moves"),
        ("knowledge", [pruned], "'2x3' is now a win"),
    ]:
        write_journal(tmp_path / name, question, results)
        before = (tmp_path / name).read_bytes()
        with pytest.raises(cluster.JournalError, match=f"rules have changed.*{change}"):
            cluster.solve(question, client, tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


def proved_in_parts(client: distributed.Client, tmp_path: Path) -> cluster.Question:
    """A loss that rests on the parts of several jobs."""
    question = cluster.Question("domineering", "5x5", PROGRAM, proof=str(tmp_path / "proof"))
    write_journal(tmp_path / "journal", question, [split_of(question, "5x5")])
    assert cluster.solve(question, client, tmp_path / "journal").verdict == "loss"
    return question


def parts_of(journal: Path) -> list[str]:
    records = [json.loads(line[9:]) for line in journal.read_text().splitlines()[2:]]
    return [part_name(record["position"]) for record in records]


def is_verified_loss(folder: Path) -> bool:
    return "is a loss" in subprocess.check_output([PROGRAM, "verify", folder], text=True)


@needs_program
def test_a_part_that_is_missing_or_damaged_is_written_again(
    client: distributed.Client, tmp_path: Path
) -> None:
    question, journal = proved_in_parts(client, tmp_path), tmp_path / "journal"
    names = parts_of(journal)
    missing, cut, garbled, swapped, sound, *_ = (tmp_path / "proof" / name for name in names)
    missing.unlink()
    cut.write_bytes(cut.read_bytes()[:-20])
    garbled.write_bytes(b"\xff\0" * 50)
    swapped.write_bytes(sound.read_bytes())
    (tmp_path / "proof/root.proof").write_text("plybound-proof 3\ngame domi")
    for _ in range(2):
        assert cluster.solve(question, client, journal).proved
        assert is_verified_loss(tmp_path / "proof")
        assert sorted(parts_of(journal)) == sorted(names + names[:4])


@needs_program
def test_another_folder_gets_a_whole_proof(client: distributed.Client, tmp_path: Path) -> None:
    question = replace(proved_in_parts(client, tmp_path), proof=str(tmp_path / "other"))
    assert cluster.solve(question, client, tmp_path / "journal").proved
    assert is_verified_loss(tmp_path / "other")


@needs_program
def test_a_part_that_never_verifies_is_an_error(client: distributed.Client, tmp_path: Path) -> None:
    program = tmp_path / "doubter"
    program.write_text(f'#!/bin/sh\n[ $1 != verify ] && exec {PROGRAM} "$@"\necho no >&2; exit 1\n')
    program.chmod(0o755)
    question = cluster.Question("domineering", "2x2", str(program), proof=str(tmp_path / "proof"))
    with pytest.raises(cluster.JobError, match="still of no use: no"):
        cluster.solve(question, client, tmp_path / "journal")
    assert not (tmp_path / "proof/root.proof").exists()


@pytest.mark.parametrize(
    ("name", "claim"),
    [("root.proof", "game game\nposition other"), (part_name(""), "game other\nposition start")],
)
def test_a_folder_with_another_proof_is_refused_untouched(
    tmp_path: Path, name: str, claim: str
) -> None:
    question, text = cluster.Question("game", proof=str(tmp_path)), f"plybound-proof 1\n{claim}\n"
    write_journal(tmp_path / "journal", question, [lost("", [], 1)])
    (tmp_path / name).write_text(text)
    with pytest.raises(FileExistsError, match=r"already holds a proof about .*other"):
        cluster.solve(question, None, tmp_path / "journal")
    assert (tmp_path / name).read_text() == text


def test_a_journal_in_the_way_of_the_proof_is_refused_before_any_job(tmp_path: Path) -> None:
    folder = tmp_path / "proof"
    folder.mkdir()
    (tmp_path / "link").symlink_to(folder)
    (tmp_path / "to-root").symlink_to(folder / "root.proof")
    (tmp_path / "linked").touch()
    (folder / part_name("4")).hardlink_to(tmp_path / "linked")
    (folder / part_name("5")).symlink_to(tmp_path / "pointed-at")
    before = set(tmp_path.rglob("*"))
    for journal, proof in [
        ("proof/root.proof", "proof"),
        (f"link/{part_name('')}", "proof/../proof"),
        ("to-root", "link"),
        ("linked", "proof"),
        ("pointed-at", "proof"),
        ("new", "link/../new"),
        ("new", "new/proof"),
    ]:
        question = cluster.Question("game", proof=str(tmp_path / proof))
        with pytest.raises(ValueError, match="in the way of the proof"):
            cluster.solve(question, None, tmp_path / journal)
    assert set(tmp_path.rglob("*")) == before
    _folder.refuse_overlap(folder, folder / "journal")


def test_a_folder_has_one_manager(tmp_path: Path) -> None:
    question = cluster.Question("game", proof=str(tmp_path))
    with _folder.claimed(tmp_path, "game", None), pytest.raises(OSError, match="another manager"):
        cluster.solve(question, None, tmp_path / "journal")


def test_the_root_is_replaced_whole_or_not_at_all(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    def full_disk(_: int) -> None:
        raise OSError("no space")

    _folder.write(tmp_path, {"root.proof": "old"})
    monkeypatch.setattr(os, "fsync", full_disk)
    monkeypatch.setattr("plybound.cluster._files.sync_names", lambda _: None)
    with pytest.raises(OSError, match="no space"):
        _folder.write(tmp_path, {"root.proof": "new"})
    assert {it.name: it.read_text() for it in tmp_path.iterdir()} == {"root.proof": "old"}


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
    listening = [it.laddr.ip for it in sockets if it.status == psutil.CONN_LISTEN]
    # The scheduler, the worker and its nanny, and no web server.
    assert listening == ["127.0.0.1"] * 3
    wait_until(lambda: have_ended(family))


def have_ended(processes: list[psutil.Process]) -> bool:
    def has_ended(process: psutil.Process) -> bool:
        try:
            return bool(not process.is_running() or process.status() == psutil.STATUS_ZOMBIE)
        except psutil.NoSuchProcess:
            return True

    return all(map(has_ended, processes))


def test_the_commands_own_cluster_lets_in_nobody_without_its_key() -> None:
    stranger = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    stranger.check_hostname, stranger.verify_mode = False, ssl.CERT_NONE
    with _local.start(1) as local, distributed.Client(local) as owner:
        assert owner.submit(abs, -1).result() == 1
        [nanny] = local.workers.values()
        for address in (local.scheduler_address, nanny.address, nanny.worker_address):
            assert address.startswith("tls://127.0.0.1:")
            with socket.create_connection(("127.0.0.1", int(address.rpartition(":")[2]))) as plain:
                try:
                    with stranger.wrap_socket(plain) as connection:
                        greeting = connection.recv(1)
                except (ssl.SSLError, ConnectionError):
                    greeting = b""
            assert greeting == b""


def test_the_search_of_a_killed_worker_ends(tmp_path: Path) -> None:
    program = tmp_path / "wrapper"
    program.write_text(f"#!/bin/sh\nsleep 600 &\ntouch {tmp_path}/started\nwait\n")
    program.chmod(0o755)
    job = f"_job.run(_job.Question('game', program={str(program)!r}), '', bool)"
    with psutil.Popen(
        [sys.executable, "-c", f"from plybound.cluster import _job; {job}"]
    ) as worker:
        wait_until((tmp_path / "started").exists)
        family = worker.children(recursive=True)
        worker.kill()
    assert len(family) >= 2
    wait_until(lambda: have_ended(family))


@needs_program
@pytest.mark.parametrize("mishap", ["restarts", "stops"])
def test_a_scheduler_that_is_lost_gets_a_message(tmp_path: Path, mishap: str) -> None:
    question = cluster.Question("domineering", HARD, PROGRAM, job_seconds=600)
    with distributed.LocalCluster(
        n_workers=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    ) as local:
        words = command(question, tmp_path / "journal", "--scheduler", local.scheduler_address)
        with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as manager:
            wait_until(programs_at_work)
            searches = programs_at_work()
            if mishap == "restarts":
                with distributed.Client(local) as other:
                    other.restart()
            else:
                local.sync(local.scheduler.close)
            printed = manager.communicate()[1]
    assert manager.returncode == 2
    assert printed.startswith("error: the Dask scheduler has stopped or restarted"), printed
    assert printed.count("\n") == 1, printed
    wait_until(lambda: have_ended(searches))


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
