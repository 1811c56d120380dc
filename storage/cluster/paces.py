"""When each chat may next be called, for all workers together."""

from storage.cluster.session import Session

_BOOK = """
INSERT INTO chancery_paces AS pace VALUES (%s, clock_timestamp() + %s * interval '1 s')
ON CONFLICT (chat) DO UPDATE SET free_at = greatest(pace.free_at + %s * interval '1 s', excluded.free_at)
RETURNING extract(epoch FROM free_at - clock_timestamp())
"""


async def set_up(session: Session) -> None:
    """Not in a migration: it is never backed up, and a restart may empty it."""
    await session.rows(
        "CREATE UNLOGGED TABLE IF NOT EXISTS chancery_paces (chat text PRIMARY KEY, free_at timestamptz)"
    )


async def reserve(session: Session, chat: str, seconds: float) -> float:
    [(ends_in,)] = await session.rows(_BOOK, chat, seconds, seconds)
    return max(float(ends_in) - seconds, 0.0)


async def forget_past(session: Session) -> None:
    await session.rows("DELETE FROM chancery_paces WHERE free_at < now()")
