"""Simulates a cluster of more workers than this machine has cores.

    python many_workers.py WORKERS GAME [POSITION] [--program P] [--memory M] [--plain] [--margin]

Nothing of the search is modelled. Each worker is a real process with its own table, and the
manager's plan directs them. They take turns on one core, and only the clock is simulated.
"""

import argparse
import heapq
import itertools
import json
import time

from plybound.cluster import Question
from plybound.cluster._plan import Plan
from plybound.cluster._process import Message, Process
from plybound.cluster._program import Program
from plybound.cluster._tree import Tree

# The processor time of tasks that do nothing, on the command's own cluster.
MANAGER_SECONDS_PER_TASK = 0.0027
WORKER_SECONDS_PER_TASK = 0.0021
SECONDS_PER_BYTE = 6.5e-9


def simulate(question: Question, count: int) -> dict[str, float]:
    program, tree = Program.of(question), Tree(question)
    plan, processes = Plan[int](question, program, tree), [Process(program) for _ in range(count)]
    plan.staff(range(count))
    running: list[tuple[float, int, int, Message]] = []
    now = busy = managing = 0.0
    nodes, order = 0, itertools.count()
    while tree.root.lower < tree.root.upper:
        started = time.process_time()
        free = sorted(set(range(count)) - {worker for _, _, worker, _ in running})
        requests = plan.requests(free)
        spent = time.process_time() - started
        for worker, request in requests.items():
            spent += MANAGER_SECONDS_PER_TASK + len(request[1]) * SECONDS_PER_BYTE
            started = time.perf_counter()
            reply = processes[worker].ask(request, lambda: False)
            seconds = time.perf_counter() - started
            busy, nodes = busy + seconds, nodes + sum(it["nodes"] for it in reply[0]["findings"])
            end = now + spent + seconds + WORKER_SECONDS_PER_TASK
            heapq.heappush(running, (end, next(order), worker, reply))
        if not running:
            break
        now, managing = max(now + spent, running[0][0]), managing + spent
        started = time.process_time()
        while running and running[0][0] <= now:
            _, _, worker, reply = heapq.heappop(running)
            plan.absorb(worker, reply)
            started -= len(reply[1]) * SECONDS_PER_BYTE
        spent = time.process_time() - started
        now, managing = now + spent, managing + spent
    for process in processes:
        process.close()
    times = {"seconds": now, "worker_seconds": busy, "manager_seconds": managing}
    return {"value": tree.root.lower, "nodes": nodes} | {k: round(v, 1) for k, v in times.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("workers", type=int)
    parser.add_argument("game")
    parser.add_argument("position", nargs="?", default="")
    parser.add_argument("--program", default=Question.program)
    parser.add_argument("--memory", default=Question.memory)
    parser.add_argument("--plain", action="store_true")
    parser.add_argument("--margin", action="store_true")
    how = vars(parser.parse_args())
    count = how.pop("workers")
    print(json.dumps(simulate(Question(**how), count)))
