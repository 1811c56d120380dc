"""Meetings and their captions."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import datetime

from sqlalchemy import ColumnElement, delete, func, insert, select, update

from core.events import Conversation
from core.meetings.records import Caption, Key, Meeting, Notes, Part, Source
from storage.repositories.base import Repository, from_json, from_row, to_json
from storage.tables.meetings import captions, meetings
from storage.tables.meetings import meeting_keys as keys
from storage.tables.meetings import meeting_parts as parts

AT_ONCE = 200  # captions in one statement


class SqlMeetings(Repository):
    async def add(self, meeting: Meeting) -> Meeting:
        values = asdict(meeting) | {"source": meeting.source.value}
        del values["id"]
        [row] = await self._rows(insert(meetings).values(values).returning(meetings.c.id))
        return replace(meeting, id=row.id)

    async def get(self, meeting: int, now: datetime) -> Meeting | None:
        return next(iter(await self._find(meetings.c.id == meeting, now)), None)

    async def of(self, conversation: Conversation, now: datetime) -> list[Meeting]:
        return await self._find(meetings.c.chat == conversation.whole_chat.key, now)

    async def note_times(self, meeting: Meeting) -> None:
        times = {name: getattr(meeting, name) for name in ("heard", "expires", "ends", "began")}
        await self._changed(update(meetings).where(meetings.c.id == meeting.id).values(times))

    async def delete(self, meeting: Meeting) -> None:
        await self._changed(delete(meetings).where(meetings.c.id == meeting.id))

    async def any_expired(self, now: datetime) -> bool:
        return bool(await self._rows(select(meetings.c.id).where(meetings.c.expires <= now).limit(1)))

    async def delete_expired(self, now: datetime) -> None:
        await self._changed(delete(meetings).where(meetings.c.expires <= now))

    async def give_key(self, digest: str, key: Key) -> None:
        await self._upsert(keys, digest=digest, **asdict(key))

    async def key(self, digest: str, now: datetime) -> Key | None:
        rows = await self._rows(select(keys).where(keys.c.digest == digest, keys.c.expires > now))
        return from_row(Key, rows[0]) if rows else None

    async def is_awaited(self, now: datetime) -> bool:
        return bool(await self._rows(select(keys.c.meeting).where(keys.c.expires > now).limit(1)))

    async def revise(self, meeting: Meeting, revised: Sequence[Caption]) -> bool:
        # PostgreSQL lets one statement change a row only once.
        latest = {(one.stream, one.block): one for one in sorted(revised, key=lambda one: one.revision)}
        rows, changed = [vars(one) | {"meeting": meeting.id} for one in latest.values()], False
        for first in range(0, len(rows), AT_ONCE):
            adding = self._insert(captions).values(rows[first : first + AT_ONCE])
            changed |= bool(
                await self._rows(
                    adding.on_conflict_do_update(
                        index_elements=list(captions.primary_key),
                        set_={name: adding.excluded[name] for name in ("revision", "speaker", "text", "end")},
                        where=captions.c.revision < adding.excluded.revision,
                    ).returning(captions.c.block)
                )
            )
        return changed

    async def count(self, meeting: Meeting) -> int:
        return int(
            await self._connection.scalar(select(func.count()).where(captions.c.meeting == meeting.id))
        )

    async def captions(self, meeting: Meeting, last_seconds: float | None = None) -> list[Caption]:
        c = captions.c
        wanted = (c.meeting == meeting.id) & (c.text != "")
        if last_seconds is not None:
            latest = select(func.max(c.end)).where(wanted).correlate(None).scalar_subquery()
            wanted &= c.end >= latest - last_seconds
        columns = c["stream", "block", "revision", "speaker", "text", "start", "end"]
        rows = await self._rows(select(*columns).where(wanted).order_by(c.start, c.stream, c.block))
        return [Caption(*row) for row in rows]

    async def parts(self, meeting: Meeting) -> list[Part]:
        rows = await self._rows(select(parts).where(parts.c.meeting == meeting.id).order_by(parts.c.until))
        return [from_row(Part, row, notes=from_json(Notes, row.notes)) for row in rows]

    async def put_part(self, meeting: Meeting, part: Part) -> None:
        c = parts.c
        await self._changed(
            delete(parts).where(c.meeting == meeting.id, c.since < part.until, c.until > part.since)
        )
        await self._changed(insert(parts).values(to_json(part) | {"meeting": meeting.id}))

    async def _find(self, condition: ColumnElement[bool], now: datetime) -> list[Meeting]:
        c = meetings.c
        query = select(meetings).where(condition, c.expires > now).order_by(c.heard.desc(), c.id.desc())
        return [from_row(Meeting, row, source=Source(row.source)) for row in await self._rows(query)]
