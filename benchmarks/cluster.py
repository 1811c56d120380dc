"""Throughput on PostgreSQL with one worker and with two, and what a turn costs each process.

Usage: python -m benchmarks.cluster [--seconds 8] [--only lively|scattered|limited]
"""

import argparse
import asyncio
import signal
import time
from collections import deque
from contextlib import AsyncExitStack
from dataclasses import dataclass

import psutil
import psycopg

from benchmarks.speed.driver import Talker, stage, usage
from tests.harness import eventually, running
from tests.postgres import PostgresServer

AT_ONCE = 50  # messages that await an answer
PERIOD = 0.01  # seconds between looks at a limited worker
COLUMNS = (
    *("Workers", "Turns a second", "To one worker"),
    *("CPU: `run`", "Each worker", "PostgreSQL", "Stand-ins"),
    *("Largest process, MB", "Connections"),
)


@dataclass(frozen=True)
class SetUp:
    title: str
    chats: int
    workers: tuple[int, ...]  # with none, `chancery run` does the work
    share: float | None = None  # of one core, for each worker


SET_UPS = {
    "lively": SetUp("50 chats that write again at once; all processes share the cores", 50, (0, 1, 2)),
    "scattered": SetUp(
        "400 chats in turn, so each message goes through the queue; shared cores", 400, (1, 2)
    ),
    "limited": SetUp("20 chats; each worker is held to a fifth of a core, and is the limit", 20, (1, 2), 0.2),
}


@dataclass(frozen=True)
class Figures:
    rate: float
    costs: list[float]  # CPU seconds a turn: `run`, PostgreSQL, the stand-ins, then each worker
    memory: int  # of the largest of Chancery's processes
    connections: int


def count(url, rows):
    with psycopg.connect(url) as connection:
        try:
            return connection.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]
        except psycopg.errors.UndefinedTable:
            return 0


async def hold_to(share, pid):
    """Stops the process whenever it has had more than its share, as a container's CPU quota does."""
    process = psutil.Process(pid)
    credit, used, then = 0.0, sum(process.cpu_times()[:2]), time.monotonic()
    try:
        while True:
            await asyncio.sleep(PERIOD)
            total, now = sum(process.cpu_times()[:2]), time.monotonic()
            credit = min(credit + share * (now - then) - (total - used), PERIOD)
            used, then = total, now
            (process.resume if credit >= 0 else process.suspend)()
    finally:
        process.resume()


async def measure(server, url, set_up, workers, seconds):
    settings = {
        "CHANCERY_DATABASE_URL": url,
        "CHANCERY_RUN_WORKS": "off" if workers else "on",
        "CHANCERY_MODEL_CONCURRENCY": str(AT_ONCE),
    }
    async with stage(**settings) as (telegram, _, env), AsyncExitStack() as stack:
        run, *others = [
            await stack.enter_async_context(running(env, command))
            for command in ["run"] + ["worker"] * workers
        ]
        await telegram.connected()
        await eventually(lambda: count(url, "procrastinate_workers") == max(workers, 1), 60)
        idle, turns = deque(Talker(telegram, number + 1) for number in range(set_up.chats)), 0

        async def talk():
            nonlocal turns
            while True:
                talker = idle.popleft()
                await talker.turn()
                turns += 1
                idle.append(talker)

        def spent():
            ours = [usage(one)[0] for one in (run, server.process, *others)]
            return [*ours[:2], time.process_time(), *ours[2:]]

        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(talk()) for _ in range(min(AT_ONCE, set_up.chats))]
            while turns < max(set_up.chats, 3 * len(tasks)):  # a chat's first turn costs more
                await asyncio.sleep(0.1)
            tasks += [group.create_task(hold_to(set_up.share, one.pid)) for one in others if set_up.share]
            await asyncio.sleep(seconds / 4)
            before, earlier, began = spent(), turns, time.perf_counter()
            await asyncio.sleep(seconds)
            after, done, took = spent(), turns - earlier, time.perf_counter() - began
            for task in tasks:
                task.cancel()
        return Figures(
            rate=done / took,
            costs=[(last - first) / done for first, last in zip(before, after, strict=True)],
            memory=max(usage(one)[1] for one in (run, *others)),
            connections=count(url, "pg_stat_activity WHERE datname = current_database()") - 1,
        )


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=8, help="for each measurement")
    parser.add_argument("--only", choices=SET_UPS)
    given = parser.parse_args()
    print(f"An instant model, PostgreSQL with fsync, {psutil.cpu_count()} cores. CPU is in ms a turn.")
    with PostgresServer(fsync=True) as server:
        for name in [given.only] if given.only else SET_UPS:
            set_up = SET_UPS[name]
            found = {
                workers: await measure(
                    server, server.create(f"{name}{workers}"), set_up, workers, given.seconds
                )
                for workers in set_up.workers
            }
            print(f"\n{set_up.title}\n\n| {' | '.join(COLUMNS)} |\n{'|---' * len(COLUMNS)}|")
            for workers, one in found.items():
                run, postgres, stand_ins, *each = (f"{cost * 1000:.1f}" for cost in one.costs)
                rates = f"{one.rate:.0f}", f"{one.rate / found[1].rate:.2f}"
                sizes = f"{one.memory / 1e6:.0f}", one.connections
                cells = workers, *rates, run, " + ".join(each), postgres, stand_ins, *sizes
                print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # or PostgreSQL would be left running
    asyncio.run(main())
