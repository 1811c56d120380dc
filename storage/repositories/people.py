"""Admitted people, pairing codes and preferences."""

from dataclasses import asdict
from datetime import datetime
from functools import cache

from sqlalchemy import bindparam, delete, false, insert, or_, select

from core.access.records import Admitted, PairingCode, Standing
from core.preferences import Preference
from storage.prepared import Prepared
from storage.repositories.base import Repository, from_row
from storage.tables import pairing_codes, people, preferences

_STANDING = Prepared(select(people.c.standing).where(people.c.key == bindparam("key")))


@cache
def _in_scopes(count: int) -> Prepared:
    scopes = or_(false(), *(preferences.c.scope == bindparam(f"scope{place}") for place in range(count)))
    named = preferences.c.name == bindparam("name")
    return Prepared(select(preferences.c.scope, preferences.c.value).where(named, scopes))


class SqlPeople(Repository):
    async def standing(self, key: str) -> Standing:
        rows = await self._connection.run(_STANDING, key=key)
        return Standing(rows[0].standing if rows else 0)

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
    async def get(self, name: str, *scopes: str) -> str | None:
        wanted = {f"scope{place}": scope for place, scope in enumerate(scopes)}
        rows = await self._connection.run(_in_scopes(len(scopes)), name=str(name), **wanted)
        values: dict[str, str] = dict(rows)
        return next((values[scope] for scope in scopes if scope in values), None)

    async def set(self, name: Preference, scope: str, value: str | None) -> None:
        if value is None:
            await self._changed(
                delete(preferences).where(preferences.c.name == name, preferences.c.scope == scope)
            )
        else:
            await self._upsert(preferences, scope=scope, name=name, value=value)
