import sqlite3
from contextlib import closing

from core.organizer.firing import send_due_reminders
from tests.storage.test_cost import statements  # noqa: F401


async def test_an_idle_tick_and_a_heartbeat_are_one_indexed_read_each(bot, statements, tmp_path):  # noqa: F811
    statements.clear()
    await send_due_reminders(bot.services)
    async with bot.services.store.reading() as records:
        assert not await records.organizer.anything_due("telegram/1/1/", bot.now)
    reads = [one for one in statements if not one.startswith("PRAGMA")]
    with closing(sqlite3.connect(tmp_path / "chancery.db")) as other:
        tick, beat = (str(other.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()) for sql in reads)
    assert "ix_reminders_due" in tick and "ix_tasks_chat" in beat and "ix_reminders_chat" in beat
