"""Heartbeats with their drives, sources and events, and the sources' snapshots."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cache

from sqlalchemy import Table, Text, bindparam, delete, false, or_, select, update

from core.connectors.toolbox import Item, Priority
from core.heartbeat.records import Drive, Following, Heartbeat, Kind, Signal, Snapshot, Stage
from storage.prepared import Prepared, given, insert_for
from storage.repositories.base import AnyRow, Repository, from_json, from_row, to_json
from storage.tables.heartbeat import drives, followings, heartbeats, signals, snapshots

_TABLES: dict[type, Table] = {
    Heartbeat: heartbeats,
    Drive: drives,
    Following: followings,
    Signal: signals,
    Snapshot: snapshots,
}
_h, _s = heartbeats.c, signals.c

# These run every second, at every waking, or for every follower of a source.
_CHAT = bindparam("key", type_=Text)
_IS_OPEN = (_s.chat == _CHAT) & or_(_s.stage == Stage.WAITING.value, _s.stage == Stage.TOLD.value)
_GET = Prepared(select(heartbeats).where(_h.chat == _CHAT))
_DRIVES = Prepared(select(drives).where(drives.c.chat == _CHAT))
_RAISED = Prepared(select(signals).where(_s.chat == _CHAT, _s.kind == Kind.DRIVE.value))
_STALE = Prepared(select(snapshots.c.source).where(snapshots.c.due <= bindparam("now")))
_ADD = Prepared(
    lambda dialect: insert_for(dialect, signals).values(given(*_s.keys())).on_conflict_do_nothing()
)
_SLEEP_ON = Prepared(
    update(heartbeats)
    .where(_h.chat == _CHAT, _h.wakes == bindparam("woke"), _h.stirs == bindparam("stirred"))
    .where(~select(_s.chat).where(_IS_OPEN).exists())
    .values(given("wakes", "stirs", "due"))
)


@cache
def _due_on(platforms: tuple[str, ...], limit: int) -> Prepared:
    served = or_(false(), *(_h.platform == one for one in platforms))
    return Prepared(
        select(heartbeats).where(_h.due <= bindparam("now"), served).order_by(_h.due).limit(limit)
    )


@cache
def _open(limit: int) -> Prepared:
    pressing = (_s.priority != one.value for one in (Priority.CRITICAL, Priority.HIGH))
    return Prepared(
        select(signals).where(_IS_OPEN).order_by(*pressing, _s.at, _s.source, _s.text).limit(limit)
    )


class SqlHeartbeats(Repository):
    async def put(self, record: Heartbeat | Drive | Following | Signal | Snapshot) -> None:
        values = dict(vars(record))
        if isinstance(record, Heartbeat):
            values |= {"platform": record.whole_chat.platform, "due": _due(record)}
        elif isinstance(record, Snapshot):
            values["items"] = list(map(to_json, record.items))
        await self._upsert(_TABLES[type(record)], **values)

    async def remove(self, record: Drive | Following | Signal | Snapshot) -> None:
        table = _TABLES[type(record)]
        await self._changed(
            delete(table).where(*(one == getattr(record, one.name) for one in table.primary_key))
        )

    async def get(self, chat: str) -> Heartbeat | None:
        return next((from_row(Heartbeat, row) for row in await self._connection.run(_GET, key=chat)), None)

    async def due(self, now: datetime, platforms: Collection[str], limit: int) -> list[Heartbeat]:
        rows = await self._connection.run(_due_on(tuple(platforms), limit), now=now)
        return [from_row(Heartbeat, row) for row in rows]

    async def sleep_on(self, moves: Sequence[tuple[Heartbeat, Heartbeat]]) -> None:
        for old, new in moves:
            times = {"wakes": new.wakes, "stirs": new.stirs, "due": _due(new)}
            await self._connection.run(_SLEEP_ON, key=old.chat, woke=old.wakes, stirred=old.stirs, **times)

    async def drives(self, chat: str) -> list[Drive]:
        return [from_row(Drive, row) for row in await self._connection.run(_DRIVES, key=chat)]

    async def followed(self, chat: str) -> list[Following]:
        rows = await self._rows(select(followings).filter_by(chat=chat).order_by(followings.c.source))
        return [from_row(Following, row) for row in rows]

    async def followers(self, source: str, limit: int | None = None) -> list[Following]:
        is_on = (_h.chat == followings.c.chat) & _h.wakes.is_not(None)
        rows = await self._rows(
            select(followings).filter_by(source=source).join(heartbeats, is_on).limit(limit)
        )
        return [from_row(Following, row) for row in rows]

    async def add(self, signal: Signal) -> bool:
        return bool(await self._connection.run(_ADD, **vars(signal)))

    async def open_signals(self, chat: str, limit: int) -> list[Signal]:
        return list(map(_signal, await self._connection.run(_open(limit), key=chat)))

    async def raised(self, chat: str) -> list[Signal]:
        return list(map(_signal, await self._connection.run(_RAISED, key=chat)))

    async def drop_signals(self, chat: str, source: str, *kinds: Kind) -> None:
        await self._changed(delete(signals).where(_s.chat == chat, _s.kind.in_(kinds), _s.source == source))

    async def forget_before(self, moment: datetime) -> None:
        await self._changed(delete(signals).where(_s.at < moment, _s.told.is_(None) | (_s.told < moment)))

    async def snapshot(self, source: str) -> Snapshot | None:
        for row in await self._rows(select(snapshots).filter_by(source=source)):
            items = tuple(from_json(Item, one) for one in row._mapping["items"])
            return from_row(Snapshot, row, items=items, seen=tuple(row.seen))
        return None

    async def stale(self, now: datetime) -> list[str]:
        return [row.source for row in await self._connection.run(_STALE, now=now)]


def _due(heartbeat: Heartbeat) -> datetime | None:
    return heartbeat.wakes and min(heartbeat.wakes, heartbeat.stirs or heartbeat.wakes)


def _signal(row: AnyRow) -> Signal:
    stored = Signal(**row._asdict())
    return replace(stored, kind=Kind(row.kind), stage=Stage(row.stage), priority=Priority(row.priority))
