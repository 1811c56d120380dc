"""Writers that share a commit of SQLite's get what they would have got alone."""

import asyncio
import shutil
import sqlite3
import threading
from contextlib import AsyncExitStack, closing

import pytest
from sqlalchemy import Engine, event, text

from core.events import Address, Conversation
from core.preferences import Preference
from core.replies import Reply
from core.richtext import RichText
from core.store import StoreUnavailable
from storage.database import open_database
from tests.harness import eventually


class Disk:
    """Counts commits, and can hold one up or refuse it."""

    def __init__(self, path):
        self.path, self.commits, self.refuses = path, 0, False
        self.ready = threading.Event()
        self.ready.set()

    def watch(self, connection, _):
        connection.set_trace_callback(self._trace)
        connection.set_authorizer(self._authorize)

    def _trace(self, sql):
        if sql == "COMMIT":
            self.commits += 1
            self.ready.wait(20)

    def _authorize(self, action, what, *_):
        refused = self.refuses and (action, what) == (sqlite3.SQLITE_TRANSACTION, "COMMIT")
        return sqlite3.SQLITE_DENY if refused else sqlite3.SQLITE_OK

    @property
    def chats(self):
        """Those with a letter that another process would find."""
        with closing(sqlite3.connect(self.path)) as other:
            return [
                Conversation.from_key(key).chat for [key] in other.execute("SELECT conversation FROM outbox")
            ]


@pytest.fixture
def disk(migrated, tmp_path):
    disk = Disk(shutil.copy(migrated, tmp_path / "chancery.db"))
    event.listen(Engine, "connect", disk.watch)
    yield disk
    disk.ready.set()
    event.remove(Engine, "connect", disk.watch)


@pytest.fixture
async def store(disk):
    async with open_database(f"sqlite:///{disk.path}") as database:
        yield database


def post(store, chat, then=None, *, words="Hello", own_rows=True):
    async def write():
        async with store.writing(own_rows=own_rows) as records:
            await records.outbox.add(Address(Conversation("t", "", chat)), Reply(RichText.of(words)))
            if then:
                await then()

    return asyncio.create_task(write())


async def fail():
    raise ZeroDivisionError


async def give_up():
    asyncio.current_task().cancel()
    await asyncio.sleep(0)


async def outcomes(*writers):
    return [one and type(one) for one in await asyncio.gather(*writers, return_exceptions=True)]


async def test_one_commit_serves_all_and_those_that_fail_harm_nobody(store, disk):
    fates = {"a": fail, "b": None, "c": fail, "d": None, "e": give_up, "f": None, "g": None}
    writers = [post(store, chat, then) for chat, then in fates.items()]
    await asyncio.sleep(0)
    writers[-1].cancel()  # while it waits for its turn
    failed, cancelled = ZeroDivisionError, asyncio.CancelledError
    assert await outcomes(*writers) == [failed, None, failed, None, cancelled, None, cancelled]
    assert (disk.chats, disk.commits) == (["b", "d", "f"], 1)


async def test_nothing_is_heard_or_read_before_the_disk_has_it(store, disk):
    disk.ready.clear()
    writers = [post(store, chat) for chat in "abc"]
    await eventually(lambda: disk.commits)  # and the loop runs meanwhile
    writers[1].cancel()
    late = post(store, "d")
    async with store.reading() as records:
        assert await records.outbox.waiting(Conversation("t", "", "a")) == []
        assert await records.outbox.conversations(["t"]) == []
    assert not any(one.done() for one in [*writers, late])
    disk.ready.set()
    assert await outcomes(*writers, late) == [None, asyncio.CancelledError, None, None]
    assert (disk.chats, disk.commits) == (list("abcd"), 2)


async def test_a_slow_writer_holds_no_finished_one_back(store, disk, monkeypatch):
    monkeypatch.setattr("storage.sqlite.writing.OVERSTAY", 0.01)
    go_on = asyncio.Event()
    quick, slow = post(store, "a"), post(store, "b", go_on.wait, own_rows=False)
    await quick
    assert disk.chats == ["a"]
    go_on.set()
    await slow

    go_on.clear()  # one that had promised to be short is undone, and its caller tries again
    before, slow, after = post(store, "c"), post(store, "d", go_on.wait), post(store, "e")
    assert await outcomes(before, after) == [None, None]
    go_on.set()
    assert await outcomes(slow) == [StoreUnavailable]
    assert disk.chats == list("abce")


async def test_everyone_hears_of_a_lost_transaction(store, disk):
    disk.refuses = True
    assert await outcomes(post(store, "a"), post(store, "b")) == [StoreUnavailable] * 2
    disk.refuses = False
    async with store.writing() as records:
        await records.outbox._connection.execute(text("PRAGMA max_page_count = 100"))
    writers = [post(store, "c"), post(store, "d", words="x" * 10**6), post(store, "e")]
    fates = dict(zip("cde", await outcomes(*writers), strict=True))
    assert (fates["d"], fates["e"]) == (StoreUnavailable, None)
    # SQLite decides whether a full disk undoes the statement or the whole transaction.
    assert disk.chats == [chat for chat, fate in fates.items() if fate is None]


async def test_another_process_with_the_lock_stalls_only_writers(store, disk, monkeypatch):
    monkeypatch.setattr("storage.sqlite.writing.LOCK_SECONDS", 0.05)
    with closing(sqlite3.connect(disk.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert await outcomes(*(post(store, chat) for chat in "abc")) == [StoreUnavailable] * 3
        monkeypatch.undo()
        patient = post(store, "d")
        await asyncio.sleep(0.02)
        async with store.reading() as records:
            assert await records.preferences.get(Preference.MODEL, "*") is None
        assert not patient.done()
    await patient
    assert disk.chats == ["d"]


async def test_whoever_comes_while_the_store_closes_is_served_or_refused(disk):
    async def read():
        async with store.reading() as records:
            await records.outbox.waiting(Conversation("t", "", "a"))

    closing_it, writers, readers = AsyncExitStack(), {}, []
    store = await closing_it.enter_async_context(open_database(f"sqlite:///{disk.path}"))
    await asyncio.gather(post(store, "first"), read())
    closed = asyncio.create_task(closing_it.aclose())
    while not closed.done():
        chat = str(len(writers))
        writers[chat] = post(store, chat)
        readers.append(asyncio.create_task(read()))
        await asyncio.sleep(0.001)
    _, stuck = await asyncio.wait(writers.values(), timeout=5)
    assert not stuck
    assert set(await outcomes(*writers.values(), *readers, read())) <= {None, StoreUnavailable}
    assert disk.chats == ["first", *(chat for chat, writer in writers.items() if not writer.exception())]
