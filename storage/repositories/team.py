"""Shares, the people in chats, and their roles."""

from collections.abc import Collection
from dataclasses import asdict, replace
from datetime import datetime

from sqlalchemy import delete, insert, select, update

from core.documents.records import Card, Role
from core.events import Conversation, Person
from core.team.records import Member, Share
from storage.prepared import upserting
from storage.repositories.base import AnyRow, Repository, from_row
from storage.tables import members, roles, shares

_NOTE = upserting(members)


class SqlShares(Repository):
    async def offer(self, share: Share, now: datetime) -> Share:
        await self._changed(delete(shares).where(shares.c.code.is_not(None), shares.c.expires <= now))
        [row] = await self._rows(insert(shares).values(_values(share)).returning(shares.c.id))
        return replace(share, id=row.id)

    async def redeem(self, code: str, now: datetime) -> Share | None:
        used = update(shares).where(shares.c.code == code, shares.c.expires > now).values(code=None)
        return next(map(_share, await self._rows(used.returning(shares))), None)

    async def update(self, share: Share) -> None:
        if share.chat:
            same = (shares.c.document == share.document) & (shares.c.chat == share.chat)
            await self._changed(delete(shares).where(same, shares.c.id != share.id))
        await self._changed(update(shares).where(shares.c.id == share.id).values(_values(share)))

    async def of(self, card: Card) -> list[Share]:
        query = select(shares).where(shares.c.document == card.id).order_by(shares.c.id)
        return list(map(_share, await self._rows(query)))

    async def document_of(self, share: int) -> int | None:
        return await self._document_of(shares, share)

    async def withdraw(self, share: Share) -> None:
        await self._changed(delete(shares).where(shares.c.id == share.id))


class SqlMembers(Repository):
    async def note(self, where: Conversation, who: Person) -> None:
        await self._connection.run(
            _NOTE,
            chat=where.whole_chat.key,
            person=who.key,
            name=who.name,
            handle=who.handle,
            language=who.language,
        )

    async def of(self, chats: Collection[str]) -> list[Member]:
        query = select(members).where(members.c.chat.in_(list(chats))).order_by(*members.primary_key)
        return [from_row(Member, row) for row in await self._rows(query)]

    async def seats_of(self, person: str) -> list[Member]:
        query = select(members).where(members.c.person == person).order_by(*members.primary_key)
        return [from_row(Member, row) for row in await self._rows(query)]

    async def roles(self, card: Card) -> dict[str, Role]:
        query = select(roles).where(roles.c.document == card.id).order_by(roles.c.person)
        return {row.person: Role(row.role) for row in await self._rows(query)}

    async def set_role(self, card: Card, person: str, role: Role | None) -> None:
        if role:
            await self._upsert(roles, document=card.id, person=person, role=role.value)
        else:
            await self._changed(delete(roles).where(roles.c.document == card.id, roles.c.person == person))


def _values(share: Share) -> dict[str, object]:
    return {name: value for name, value in asdict(share).items() if name != "id"} | {"role": share.role.value}


def _share(row: AnyRow) -> Share:
    return from_row(Share, row, role=Role(row.role))
