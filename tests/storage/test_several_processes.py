"""PostgreSQL under several processes. To the server, each open database here is one."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from sqlalchemy import text
from sqlalchemy.exc import ProgrammingError

from core.preferences import Preference
from core.store import StoreUnavailable
from storage import engines, postgres
from storage.database import open_database

OTHERS = (
    "FROM pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()"
    " AND backend_type = 'client backend'"  # autovacuum comes and goes
)


@pytest.fixture
async def start(new_postgres_database):
    async with AsyncExitStack() as stack:
        url = new_postgres_database()
        yield lambda: stack.enter_async_context(open_database(url))


async def count(store):
    async with store.reading() as records:
        return int(await records.preferences.get(Preference.FOCUS, "count") or 0)


async def add_one(store):
    async with store.writing() as records:
        before = int(await records.preferences.get(Preference.FOCUS, "count") or 0)
        await records.preferences.set(Preference.FOCUS, "count", str(before + 1))


async def ask(store, sql):
    return await store.look(lambda connection: connection.scalar(text(sql)))


async def test_processes_migrate_once_write_in_turn_and_outlive_their_connections(start):
    stores = one, other, _ = await asyncio.gather(start(), start(), start())
    await asyncio.gather(*(work(store) for store in stores for work in [add_one, count] * 10))
    assert await count(one) == 30
    assert await ask(one, f"SELECT count(*) {OTHERS}") < len(stores) * postgres.CONNECTIONS

    async with one.writing(own_rows=True), one.writing(own_rows=True), other.writing(own_rows=True):
        waiting = asyncio.create_task(add_one(other))
        while not await ask(one, f"SELECT count(*) {OTHERS} AND wait_event = 'advisory'"):
            assert not waiting.done()
    await waiting

    with pytest.raises(StoreUnavailable):  # not a COMMIT that quietly rolls back
        async with one.writing() as records:
            with pytest.raises(ProgrammingError):
                await records.preferences._connection.execute(text("SELECT nonsense"))

    cut_off = f"SELECT count(pg_terminate_backend(pid, 5000)) {OTHERS}"
    with pytest.raises(StoreUnavailable):
        async with one.writing() as records:
            await records.preferences.set(Preference.FOCUS, "count", "0")
            await ask(other, cut_off)
    for store in stores:  # their idle connections are dead, and nobody notices
        await add_one(store)
    assert await count(one) == 34


async def test_a_frozen_writer_loses_the_lock(start, monkeypatch):
    other = await start()
    monkeypatch.setitem(engines._SESSION, "lock_timeout", "'50ms'")
    impatient = await start()
    async with other.writing():
        with pytest.raises(StoreUnavailable, match="lock timeout"):
            await add_one(impatient)

    monkeypatch.setitem(engines._SESSION, "idle_in_transaction_session_timeout", "'200ms'")
    frozen = await start()
    with pytest.raises(StoreUnavailable):
        async with frozen.writing() as records:
            await records.preferences.set(Preference.FOCUS, "count", "100")
            await add_one(other)
    assert await count(frozen) == 1


async def test_a_server_that_takes_no_writes_is_an_outage(start):
    """As after a failover, or when a hosted server's disk is full."""
    store = await start()
    await ask(store, "SELECT set_config('default_transaction_read_only', 'on', false)")
    with pytest.raises(StoreUnavailable, match="read-only"):
        await add_one(store)
    await add_one(store)  # on a new connection, which may reach the new primary
    assert await count(store) == 1
