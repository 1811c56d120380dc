"""Admitted people, pairing codes and preferences."""

from dataclasses import asdict
from datetime import datetime

from sqlalchemy import delete, insert, select

from core.access.records import Admitted, PairingCode, Standing
from core.preferences import Preference
from storage.repository import Repository, from_row
from storage.tables import pairing_codes, people, preferences


class SqlPeople(Repository):
    async def standing(self, key: str) -> Standing:
        return Standing(
            await self._connection.scalar(select(people.c.standing).where(people.c.key == key)) or 0
        )

    async def everyone(self) -> list[Admitted]:
        rows = await self._rows(select(people).order_by(people.c.key))
        return [from_row(Admitted, row, standing=Standing(row.standing)) for row in rows]

    async def admit(self, person: Admitted) -> None:
        await self._upsert(people, key=person.key, name=person.name, standing=person.standing.value)

    async def remove(self, key: str) -> bool:
        return await self._changed(delete(people).where(people.c.key == key))

    async def code_of(self, key: str, now: datetime) -> PairingCode | None:
        query = select(pairing_codes).where(pairing_codes.c.person == key, pairing_codes.c.expires > now)
        return next((from_row(PairingCode, row) for row in await self._rows(query)), None)

    async def add_code(self, code: PairingCode, now: datetime) -> None:
        await self._changed(delete(pairing_codes).where(pairing_codes.c.expires <= now))
        await self._changed(insert(pairing_codes).values(asdict(code)))

    async def take_code(self, code: str, now: datetime) -> PairingCode | None:
        taken = delete(pairing_codes).where(pairing_codes.c.code == code, pairing_codes.c.expires > now)
        return next(
            (from_row(PairingCode, row) for row in await self._rows(taken.returning(pairing_codes))), None
        )


class SqlPreferences(Repository):
    async def get(self, name: Preference, *scopes: str) -> str | None:
        query = select(preferences).where(preferences.c.name == name, preferences.c.scope.in_(scopes))
        values: dict[str, str] = {row.scope: row.value for row in await self._rows(query)}
        return next((values[scope] for scope in scopes if scope in values), None)

    async def set(self, name: Preference, scope: str, value: str | None) -> None:
        if value is None:
            await self._changed(
                delete(preferences).where(preferences.c.name == name, preferences.c.scope == scope)
            )
        else:
            await self._upsert(preferences, scope=scope, name=name, value=value)
