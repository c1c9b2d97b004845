"""The cluster: its journal, and real workers on the loopback."""

import json
import os
import signal
import socket
import ssl
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

import dask
import distributed
import psutil
import pyspiel
import pytest
from games import VERDICTS, Coins, Domineering, Maze, Pile

import plybound
from plybound import cluster, openspiel
from plybound.cluster import _folder, _local
from plybound.cluster._job import Move, Result, Split, part_name
from plybound.cluster._journal import Journal
from plybound.cluster._process import Process
from plybound.cluster._program import Program
from plybound.cluster._tree import Tree

PROGRAM = os.environ.get("PLYBOUND", "")
needs_program = pytest.mark.skipif(not PROGRAM, reason="PLYBOUND does not name the command")


def lost(position: str, children: list[str], seconds: float) -> Result:
    """A split into `children` after two moves have failed, or with none a win."""
    moves = [Move(move=it, position=it, moves_again=False) for it in children]
    split = Split(position=position, moves=moves, candidates=len(moves), ceiling=-1, failures=2)
    verdict, splits = (None, [split]) if children else (1, [])
    return Result(
        position=position,
        spelling=position,
        lower=verdict,
        upper=verdict,
        move=None,
        splits=splits,
        nodes=1,
        seconds=seconds,
    )


def test_a_cycle_proves_nothing() -> None:
    tree = Tree(cluster.Question("game", "a"))
    tree.absorb(lost("a", ["b"], 1))
    tree.absorb(lost("b", ["a"], 1))
    assert (tree.wanted(), tree.root.lower, tree.root.upper) == ([], -1, 1)


def test_a_young_brother_waits_once_the_replies_to_its_elder_fail() -> None:
    tree, replies = Tree(cluster.Question("game", "a")), ["d", "e", "f"]
    tree.absorb(lost("a", ["b", "c"], 1))
    tree.absorb(lost("b", replies, 1))
    doubts = []
    for reply in replies[:2]:
        doubts += [job.doubt for job in tree.wanted() if job.position == "c"]
        tree.absorb(lost(reply, [], 1))
    [last, young] = tree.wanted()
    assert (last.position, young.position) == ("f", "c")
    assert doubts[0] < doubts[1] < young.doubt


def write_journal(path: Path, question: cluster.Question, results: list[Result]) -> None:
    journal = Journal(path, question)
    journal.append(results)
    journal.close()


SAMPLE = Path(__file__).with_name("v1.journal")
"""A split that took a second, into four wins that took two each."""


def test_a_journal_of_version_1_is_simulated() -> None:
    runs = cluster.simulate(cluster.Question("game"), SAMPLE, [1, 2, 16])
    assert [(run.seconds, run.speed) for run in runs] == [(9, 1), (5, 9 / 5), (3, 3)]
    assert runs[2].efficiency == 3 / 16


def test_a_journal_of_version_2_is_simulated() -> None:
    question = cluster.Question("reversi", "4x4", margin=True)
    [run] = cluster.simulate(question, Path(__file__).with_name("v2.journal"), [1])
    assert run.seconds > 0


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
        (whole, replace(question, margin=True), "margin"),
    ]:
        path.write_bytes(data)
        with pytest.raises(cluster.JournalError, match=reason):
            Journal(path, asked)
        assert path.read_bytes() == data
    first = Journal(path, question)
    with pytest.raises(cluster.JournalError, match="another manager"):
        Journal(path, question)
    first.close()


@pytest.fixture(scope="module", autouse=True)
def patience() -> Iterator[None]:
    with dask.config.set(_local.PATIENCE):
        yield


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
    write_journal(tmp_path / "journal", question, split_twice(question))
    assert cluster.solve(question, client, tmp_path / "journal").verdict == verdict
    printed = subprocess.check_output([PROGRAM, "verify", folder], text=True)
    assert f"is a {verdict}" in printed


@needs_program
def test_a_journal_that_other_rules_made_is_refused_untouched(
    client: distributed.Client, tmp_path: Path
) -> None:
    question = cluster.Question("domineering", "2x3", PROGRAM, job_seconds=600)
    short, pruned = split_of(question), split_of(question)
    short["splits"][0]["moves"].pop()
    pruned["splits"][0].update({"candidates": 0, "ceiling": -1})
    beaten = split_of(question)["splits"][0]["moves"][1]["position"]
    for name, results, change in [
        ("verdict", [split_of(question), lost(beaten, [], 0)], "is now a loss"),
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
    write_journal(tmp_path / "journal", question, [split_of(question)])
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


def split_of(question: cluster.Question, after: Move | None = None) -> Result:
    """Of the root, or of the position after one of its moves."""
    program, position = Program.of(question), after["position"] if after else question.position
    process = Process(program)
    reply, _ = process.ask(({"lists": [[after["move"]] if after else []]}, b""), bool)
    process.close()
    [moves] = reply["lists"]
    program.name_positions(position, moves)
    split = Split(position=position, moves=moves, candidates=0, ceiling=None, failures=0)
    spelling = position if after else reply["spelling"]
    return lost(position, ["any"], 0) | {"spelling": spelling, "splits": [split]}


def split_twice(question: cluster.Question) -> list[Result]:
    root = split_of(question)
    replies = [split_of(question, move) for move in root["splits"][0]["moves"]]
    return [root, *(it for it in replies if it["splits"][0]["moves"])]


def programs_at_work() -> list[psutil.Process]:
    def is_solving(process: psutil.Process) -> bool:
        try:
            words = process.cmdline()
            return bool(words[:2] == [PROGRAM, "work"] or words[-1:] == ["plybound._worker"])
        except psutil.Error:
            return False

    return list(filter(is_solving, psutil.Process().children(recursive=True)))


HARD = "11x11 L"


class Trap:
    """The first move leads on for ever, and the second wins."""

    endless = True

    def __init__(self, line: tuple[int, ...] = ()) -> None:
        self.line = line

    def mover(self) -> int:
        return len(self.line) % 2

    def moves(self) -> list[int]:
        return [0, 1]

    def after(self, move: int) -> "Trap":
        return Trap((*self.line, move))

    def outcome(self) -> Any:
        return "loss" if self.line == (1,) else None

    def key(self) -> Any:
        return self.line


def test_a_job_that_no_longer_matters_is_cancelled(
    client: distributed.Client, tmp_path: Path
) -> None:
    question = cluster.Question(Trap(), job_seconds=600)
    write_journal(tmp_path / "journal", question, [split_of(question)])
    outcome = cluster.solve(question, client, tmp_path / "journal")
    assert (outcome.verdict, outcome.move) == ("win", "1")
    wait_until(lambda: not programs_at_work() and not any(client.processing().values()))


@pytest.mark.parametrize("endless", [False, True])
def test_a_class_is_solved_as_by_brute_force(
    client: distributed.Client, tmp_path: Path, endless: bool
) -> None:
    for seed in range(3):
        maze, journal = Maze(seed, 40, endless, padding=seed), tmp_path / str(seed)
        question = cluster.Question(maze)
        write_journal(journal, question, split_twice(question))
        outcome, values = cluster.solve(question, client, journal), maze.values()
        assert (outcome.verdict, outcome.proved) == (VERDICTS[values[0]], True)
        assert maze.value_of_move(values, 0, int(str(outcome.move))) == values[0]


def test_a_class_with_no_key_gets_its_margin(client: distributed.Client, tmp_path: Path) -> None:
    coins = Coins((3, 9, 1, 2, 8, 4, 7, 5, 6))
    question = cluster.Question(coins, margin=True)
    write_journal(tmp_path / "journal", question, split_twice(question))
    outcome = cluster.solve(question, client, tmp_path / "journal")
    assert outcome.margin == plybound.solve(coins, margin=True).margin
    with pytest.raises(cluster.JournalError, match="position is"):
        cluster.solve(replace(question, game=Coins((1, 2))), client, tmp_path / "journal")


@needs_program
def test_a_margin_is_proved_and_its_journal_resumes(
    client: distributed.Client, tmp_path: Path
) -> None:
    question = cluster.Question("reversi", "4x4", PROGRAM, margin=True)
    write_journal(tmp_path / "new", question, split_twice(question))
    (tmp_path / "old").write_bytes(Path(__file__).with_name("v2.journal").read_bytes())
    for journal in ("new", "old"):
        outcome = cluster.solve(question, client, tmp_path / journal)
        assert (outcome.verdict, outcome.margin) == ("loss", -10)


@needs_program
def test_a_released_journal_resumes(client: distributed.Client, tmp_path: Path) -> None:
    released = Path(__file__).with_name("v1-domineering.journal").read_bytes()
    (tmp_path / "journal").write_bytes(released)
    question = cluster.Question("domineering", "6x6", PROGRAM)
    first, second = (cluster.solve(question, client, tmp_path / "journal") for _ in range(2))
    assert (first.verdict, second.verdict) == ("win", "win")
    assert first.jobs == second.jobs >= released.count(b"\n")
    assert (tmp_path / "journal").read_bytes().startswith(released)


def test_an_openspiel_game_is_solved(client: distributed.Client, tmp_path: Path) -> None:
    state = pyspiel.load_game("hex(board_size=3)").new_initial_state()
    outcome = cluster.solve(cluster.Question(state), client, tmp_path / "journal")
    assert outcome.verdict == "win"
    assert openspiel.solve(state.child(int(str(outcome.move)))).verdict == "loss"


def test_the_command_takes_a_class_from_a_file(client: distributed.Client, tmp_path: Path) -> None:
    game = f"{Path(__file__).with_name('games.py')}:Pile(9)"
    words = command(cluster.Question(game), tmp_path / "journal")
    printed = subprocess.check_output([*words, "--scheduler", client.scheduler.address], text=True)
    assert printed.startswith("win for the player to move, proved; move 1")


class Numbered(Pile):
    """Its keys are handed out as positions are met, so they mean nothing to another process."""

    numbers: ClassVar[dict[int, int]] = {}

    def key(self) -> Any:
        return self.numbers.setdefault(self.left, len(self.numbers))


class Frozen(Domineering):
    def key(self) -> Any:
        return frozenset(self.free)


def work_once(question: cluster.Question, entries: bytes = b"") -> tuple[Any, bytes]:
    job = {"line": [], "least": 1, "expects": True}
    request = {"jobs": [job], "keeps_table": True, "seconds": 1e6, "shared_nodes": 2}
    process = Process(Program.of(question))
    try:
        return process.ask((request, entries), bool)
    finally:
        process.close()


@pytest.mark.parametrize(
    "game", [Frozen(4, 4), Pile(400), pytest.param("connect4", marks=needs_program)]
)
def test_one_workers_entries_spare_another_the_search(game: Any) -> None:
    question = cluster.Question(game, "5x4" if game == "connect4" else "", PROGRAM)
    first, entries = work_once(question)
    second, _ = work_once(question, entries)
    assert first["keys"] == second["keys"] is not None
    [alone], [helped] = first["findings"], second["findings"]
    assert (alone["lower"], alone["upper"]) == (helped["lower"], helped["upper"])
    assert 10 * helped["nodes"] < alone["nodes"]


def test_keys_that_are_handed_out_are_not_shared() -> None:
    keys = {work_once(cluster.Question(Numbered(400)))[0]["keys"] for _ in range(2)}
    assert len(keys) == 2


class Alike(int):
    def __str__(self) -> str:
        return "take"


class Mute(Pile):
    def moves(self) -> list[Any]:
        return list(map(Alike, super().moves()))


class Forgetful(Domineering):
    def key(self) -> Any:
        return len(self.free)


@pytest.mark.parametrize(
    ("game", "reason"), [(Mute(9), "tell moves apart"), (Forgetful(4, 4), "key")]
)
def test_a_faulty_class_proves_nothing(game: Any, reason: str) -> None:
    with pytest.raises(cluster.JobError, match=reason):
        work_once(cluster.Question(game))


def with_many_jobs(journal: Path) -> cluster.Question:
    """A loss that needs a job for each of 20 moves."""
    question = cluster.Question("domineering", "5x5", PROGRAM)
    write_journal(journal, question, [split_of(question)])
    return question


@needs_program
def test_a_dead_worker_loses_no_finished_job(client: distributed.Client, tmp_path: Path) -> None:
    def kill_the_workers(outcome: cluster.Outcome) -> None:
        if not killed:
            assert outcome.open_jobs > 0
            # They hold the next jobs.
            killed.extend(client.run(os.getpid).values())
            for pid in killed:
                os.kill(pid, signal.SIGKILL)

    killed: list[int] = []
    question = with_many_jobs(tmp_path / "journal")
    outcome = cluster.solve(question, client, tmp_path / "journal", kill_the_workers)
    assert outcome.verdict == "loss"
    assert len(killed) == 2
    wait_until(
        lambda: len(set(client.run(os.getpid, on_error="ignore").values()) - set(killed)) == 2
    )
    assert_no_job_was_finished_twice(tmp_path / "journal")


def assert_no_job_was_finished_twice(journal: Path) -> None:
    records = [json.loads(line[9:]) for line in journal.read_text().splitlines()[1:]]
    positions = [record["position"] for record in records if not record["splits"]]
    assert len(set(positions)) == len(positions) >= 20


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
    dying = (
        "import os, distributed; from plybound.cluster import *\n"
        f"solve({question!r}, distributed.Client({client.scheduler.address!r}), {str(journal)!r},"
        "lambda _: os.kill(os.getpid(), 9))"
    )
    assert subprocess.call([sys.executable, "-c", dying]) == -signal.SIGKILL
    before = journal.read_bytes()
    assert json.loads(subprocess.check_output(words))["verdict"] == "loss"
    assert journal.read_bytes().startswith(before)
    assert len(journal.read_bytes()) > len(before)
    assert_no_job_was_finished_twice(journal)
    # The dead manager's searches would wait for it a while longer.
    client.restart()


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
    job = f"ask(Program('', {str(program)!r}, []), 0, ({{}}, b''), bool)"
    with psutil.Popen(
        [sys.executable, "-c", f"from plybound.cluster._process import *; {job}"]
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
