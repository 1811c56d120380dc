import asyncio
import sqlite3
from contextlib import AsyncExitStack, closing
from typing import TypedDict

import pytest
from langgraph.graph import START, StateGraph
from sqlalchemy import inspect, text

from storage import checkpoints
from storage.checkpoints import open_checkpoints
from storage.database import blocking_engine, open_database
from storage.privacy.scrubbing import note_erasure
from tests.harness import eventually, on_both_databases
from tests.postgres import PostgresServer


class Count(TypedDict, total=False):
    runs: int
    trail: list[int]  # not a plain value, so PostgreSQL keeps it in a table of its own


async def count(state):
    runs = state.get("runs", 0) + 1
    return Count(runs=runs, trail=[runs])


async def run(saver, thread):
    """How many runs the thread remembers, with this one."""
    graph = StateGraph(Count).add_node(count).add_edge(START, "count").compile(checkpointer=saver)
    return (await graph.ainvoke({}, {"configurable": {"thread_id": thread}}, durability="exit"))["runs"]


def stored(url, path, table="checkpoints"):
    is_file = url.startswith("sqlite")
    with blocking_engine(f"sqlite:///{path}" if is_file else url).connect() as connection:
        query = f"SELECT thread_id FROM {'' if is_file else 'chancery_checkpoints.'}{table} ORDER BY 1"
        return list(connection.scalars(text(query)))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "checkpoints.db"


@pytest.fixture
def promptly(monkeypatch):
    monkeypatch.setattr(checkpoints, "BATCH_SECONDS", 0.01)
    monkeypatch.setattr(checkpoints, "RETRY_SECONDS", 0.05)


@on_both_databases
async def test_a_thread_goes_on_after_a_restart_and_keeps_one_checkpoint(database_url, path, monkeypatch):
    for runs in (2, 4):
        async with open_checkpoints(path, database_url) as saver:
            for thread in "ab":
                assert [await run(saver, thread), await run(saver, thread)] == [runs - 1, runs]
        assert stored(database_url, path) == ["a", "b"]
    if database_url.startswith("postgres"):
        assert stored(database_url, path, "checkpoint_blobs") == ["a", "b"]
        assert not path.exists()
        assert inspect(blocking_engine(database_url)).get_table_names() == []
    monkeypatch.setattr(checkpoints, "MOST_THREADS", 1)
    async with open_checkpoints(path, database_url) as saver:
        await run(saver, "a")
        await run(saver, "c")
    assert stored(database_url, path) == ["a", "b", "c"]


@on_both_databases
async def test_an_erasure_reaches_what_is_not_yet_written(database_url, path, monkeypatch):
    monkeypatch.setattr(checkpoints, "BATCH_SECONDS", 60)
    async with open_database(database_url, path) as store, open_checkpoints(path, database_url) as saver:
        await run(saver, "written")
        await eventually(lambda: stored(database_url, path))
        await run(saver, "waiting")
        assert stored(database_url, path) == ["written"]
        async with store.writing() as records:
            await note_erasure(records.preferences._connection)
        await store.scrub()
    assert stored(database_url, path) == []


async def test_a_locked_or_damaged_file_fails_no_run(path, promptly, caplog):
    path.write_bytes(b"not a database" * 100)
    async with open_checkpoints(path) as saver:
        assert await run(saver, "a") == 1
        await eventually(lambda: saver._shelf and stored("sqlite", path) == ["a"])
        caplog.clear()
        with closing(sqlite3.connect(path)) as rival:
            rival.execute("BEGIN EXCLUSIVE")
            assert await run(saver, "b") == 1
            await eventually(lambda: "locked" in caplog.text)
            assert await run(saver, "b") == 2
        await eventually(lambda: stored("sqlite", path) == ["a", "b"])
    async with open_checkpoints(path.parent / "absent" / path.name) as saver:
        assert [await run(saver, "a"), await run(saver, "a")] == [1, 2]


async def test_processes_set_postgres_up_together_and_outlast_its_restart(path, promptly, caplog):
    with PostgresServer() as server:
        url = server.create("shared")
        async with AsyncExitStack() as stack:
            opening = (stack.enter_async_context(open_checkpoints(path, url)) for _ in range(3))
            savers = await asyncio.gather(*opening)
            assert not caplog.text
            await asyncio.to_thread(server.crash)
            for saver, thread in zip(savers, "aab", strict=True):
                assert await run(saver, thread) == 1
            await eventually(lambda: "not saved" in caplog.text)
            await asyncio.to_thread(server.start)
            await eventually(lambda: "b" in stored(url, path))
        assert set(stored(url, path)) == {"a", "b"}
