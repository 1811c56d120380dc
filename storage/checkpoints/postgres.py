"""LangGraph's PostgreSQL saver, in a schema of its own: backups and migrations never see its tables."""

import uuid
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import psycopg
from langgraph.checkpoint.base import CheckpointTuple
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from psycopg.rows import dict_row

from core.store import StoreUnavailable
from storage.engines import conninfo
from storage.location import CHECKPOINT_SCHEMA as SCHEMA

_SETUP_LOCK = 0x43484B50  # any number that nothing else locks
_SESSION = (
    f"SET search_path = {SCHEMA}; SET lock_timeout = '10s';"
    " SET idle_in_transaction_session_timeout = '30s'; SET default_transaction_isolation = 'read committed'"
)
_PRUNE = (
    """DELETE FROM checkpoints older WHERE thread_id = ANY(%s) AND EXISTS (
        SELECT FROM checkpoints newer WHERE newer.thread_id = older.thread_id
        AND newer.checkpoint_ns = older.checkpoint_ns AND newer.checkpoint_id > older.checkpoint_id)""",
    """DELETE FROM checkpoint_blobs blob WHERE thread_id = ANY(%s) AND NOT EXISTS (
        SELECT FROM checkpoints kept WHERE kept.thread_id = blob.thread_id
        AND kept.checkpoint -> 'channel_versions' ->> blob.channel = blob.version)""",
)


class PostgresShelf(AsyncPostgresSaver):
    # Set-up is then one transaction. An index built concurrently would wait for those who wait for its lock.
    MIGRATIONS = [step.replace(" CONCURRENTLY", "") for step in AsyncPostgresSaver.MIGRATIONS]  # noqa: RUF012

    conn: psycopg.AsyncConnection[dict[str, str]]

    async def setup(self) -> None:
        async with self.conn.transaction():
            await self.conn.execute("SELECT pg_advisory_xact_lock(%s)", (_SETUP_LOCK,))
            # Not IF NOT EXISTS: that needs the right to create it even if an administrator has.
            found = await self.conn.execute("SELECT 1 FROM pg_namespace WHERE nspname = %s", (SCHEMA,))
            if not await found.fetchone():
                await self.conn.execute(f"CREATE SCHEMA {SCHEMA}")
            await super().setup()
            await self.conn.execute("CREATE TABLE IF NOT EXISTS era (one integer PRIMARY KEY, mark text)")

    async def era(self) -> str:
        found = await self.conn.execute(
            "INSERT INTO era VALUES (1, %s) ON CONFLICT (one) DO UPDATE SET one = 1 RETURNING mark",
            (uuid.uuid4().hex,),
        )
        return (await found.fetchall())[0]["mark"]

    async def save(self, latest: Sequence[CheckpointTuple], era: str) -> bool:
        """The saver's own `aprune` would take a transaction for each thread."""
        writer = AsyncPostgresSaver(self.conn, serde=self.serde)  # reads wait for this one's lock meanwhile
        async with self.lock, self.conn.transaction():
            if not await (await self.conn.execute("SELECT 1 FROM era WHERE mark = %s", (era,))).fetchone():
                return False
            for one in latest:
                thread = {"thread_id": one.config["configurable"]["thread_id"], "checkpoint_ns": ""}
                versions = one.checkpoint["channel_versions"]
                await writer.aput({"configurable": thread}, one.checkpoint, one.metadata, versions)
            for statement in _PRUNE:
                await self.conn.execute(
                    statement, ([one.config["configurable"]["thread_id"] for one in latest],)
                )
        return True


@asynccontextmanager
async def open_schema(database: str) -> AsyncIterator[PostgresShelf]:
    try:
        async with await psycopg.AsyncConnection.connect(
            conninfo(database), autocommit=True, row_factory=dict_row
        ) as connection:
            await connection.execute(_SESSION)
            # No allowed modules: a checkpoint can then name no code to run.
            shelf = PostgresShelf(connection, serde=JsonPlusSerializer(allowed_msgpack_modules=None))
            await shelf.setup()
            yield shelf
    except psycopg.Error as error:
        raise StoreUnavailable(str(error)) from error
