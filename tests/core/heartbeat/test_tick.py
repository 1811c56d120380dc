import sqlite3
from contextlib import closing

from core.heartbeat.clock import beat
from tests.storage.test_cost import statements  # noqa: F401


async def test_a_tick_is_one_indexed_read(bot, statements, tmp_path):  # noqa: F811
    statements.clear()
    await beat(bot.services, bot.desk)
    [read] = [one for one in statements if not one.startswith("PRAGMA")]
    with closing(sqlite3.connect(tmp_path / "chancery.db")) as other:
        assert "ix_heartbeats_due" in str(other.execute(f"EXPLAIN QUERY PLAN {read}").fetchall())
