"""The repository over all of one person's data."""

import json

from sqlalchemy import ColumnElement, Connection, Table, delete, func, select

from core.documents.records import Card
from core.privacy.records import Confirmation, Extract, Holdings
from core.style.house import HouseStyle
from core.team.records import Member
from storage.privacy.erasing import ERASURES
from storage.privacy.erasure import Erasure
from storage.privacy.exporting import exported_rows
from storage.privacy.scrubbing import note_erasure
from storage.privacy.trail import trail_of
from storage.repositories.base import Repository, from_json, from_row, to_json
from storage.tables import comments, documents, members, messages, people, preferences, shares

_AWAITED = "erasure-awaited"  # among the asker's preferences


class SqlPersonalData(Repository):
    async def everyone(self) -> list[Member]:
        found = {row.key: Member("", row.key, row.name) for row in await self._rows(select(people))}
        found |= {row.person: from_row(Member, row) for row in await self._rows(select(members))}
        return [found[key] for key in sorted(found)]

    async def holdings(self, person: str) -> Holdings | None:
        trail = await self._connection.run_sync(trail_of, person)
        if not trail.known:
            return None
        joined = documents.c.id.in_(select(shares.c.document).where(shares.c.chat != ""))
        return Holdings(
            name=next(iter(trail.names), person),
            messages=await self._count(messages, messages.c.author == person),
            comments=await self._count(comments, comments.c.person == person),
            documents=len(trail.documents),
            shared=await self._count(documents, documents.c.id.in_(trail.documents) & joined),
        )

    async def extract(self, person: str) -> Extract:
        trail = await self._connection.run_sync(trail_of, person)
        rows = await self._rows(select(documents).where(documents.c.id.in_(trail.documents)))
        cards = [from_row(Card, row, rules=HouseStyle(), reader=row.chat, shared_as=None) for row in rows]
        return Extract(await self._connection.run_sync(exported_rows, trail), cards)

    async def erase(self, person: str, mark: str, spare: int = 0) -> None:
        def erase_all(connection: Connection) -> None:
            if connection.dialect.name == "postgresql":  # SQLite has one writer anyway
                names = ", ".join(table.name for table in ERASURES)
                connection.exec_driver_sql(f"LOCK TABLE {names} IN EXCLUSIVE MODE")
            if (trail := trail_of(connection, person)).known:
                erasure = Erasure(connection, trail, mark, spare)
                for rule in ERASURES.values():
                    rule(erasure)

        await self._connection.run_sync(erase_all)
        await note_erasure(self._connection)

    async def awaited(self, asker: str) -> Confirmation | None:
        stored = await self._connection.scalar(select(preferences.c.value).where(_awaited_by(asker)))
        return from_json(Confirmation, json.loads(stored)) if stored else None

    async def set_awaited(self, asker: str, confirmation: Confirmation | None) -> None:
        if confirmation:
            await self._upsert(
                preferences, scope=asker, name=_AWAITED, value=json.dumps(to_json(confirmation))
            )
        else:
            await self._changed(delete(preferences).where(_awaited_by(asker)))

    async def _count(self, table: Table, condition: ColumnElement[bool]) -> int:
        return await self._connection.scalar(select(func.count()).select_from(table).where(condition)) or 0


def _awaited_by(asker: str) -> ColumnElement[bool]:
    return (preferences.c.scope == asker) & (preferences.c.name == _AWAITED)
