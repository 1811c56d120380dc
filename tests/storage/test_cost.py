"""What a turn and a tick ask of the database, in counts and query plans."""

import re
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import Engine, event

from core.digests.delivery import send_due_digests
from core.events import Conversation
from storage.backlog import count_backlog
from tests.harness import edit

# These hold only work in hand, so reading one whole is cheap.
SMALL = {"outbox", "jobs", "path", "CONSTANT"}


@pytest.fixture(autouse=True)
def statements():
    def watch(connection, _):
        connection.set_trace_callback(seen.append)

    seen = []
    event.listen(Engine, "connect", watch)
    yield seen
    event.remove(Engine, "connect", watch)


async def test_a_turn_is_three_commits_and_nothing_reads_a_growing_table(bot, lease, statements, tmp_path):
    await bot.idle()
    statements.clear()
    said = await lease.say("Good morning")
    await lease.sees("Noted.")
    await bot.idle()
    verbs = [one.split()[0] for one in statements]
    assert verbs.count("COMMIT") == 3  # the event, the turn, the sent reply
    assert sum(map(verbs.count, ("INSERT", "UPDATE", "DELETE"))) == 8
    assert sum(map(verbs.count, ("SELECT", "WITH"))) <= 8

    await lease.edit(said, "Good evening")
    await lease.sees("Noted.")
    await lease.ask("/retry", "Noted.")
    await lease.ask("/chats find morning", "Good morning")
    await lease.ask("/chats open 1", "We are back")
    await lease.ask("/doc list", "Lease")
    await edit(lease, "/set 2 Rent is due monthly.")
    await lease.ask("/digest now", "Lease")
    for tick in (bot.desk.retry_kept, bot.desk.tidy, bot.services.courier.resume):
        await tick()
    await send_due_digests(bot.services)
    await bot.services.store.look(count_backlog, bot.now, ["telegram"])
    async with bot.services.store.reading() as records:
        conversation = Conversation("telegram", "1", "1")
        await records.inbox.waiting(conversation)
        await records.inbox.kept(conversation)
        await records.inbox.conversations()
        await records.messages.wanting_summary()
        await records.notes.outdated("summary", dict)

    with closing(sqlite3.connect(tmp_path / "chancery.db")) as other:
        for sql in {one for one in statements if re.match("SELECT|WITH|UPDATE|DELETE", one)}:
            plan = "\n".join(step for *_, step in other.execute(f"EXPLAIN QUERY PLAN {sql}"))
            scanned = re.findall(r"SCAN (\w+)\b(?!.* ix_inbox_state)", plan)
            assert set(scanned) <= SMALL, (sql, plan)
            assert not re.search(r"ix_(inbox|messages)_conversation \(conversation(=\?\)|>)", plan), (
                sql,
                plan,
            )
