"""The commands that people have defined."""

from dataclasses import asdict

from sqlalchemy import delete, select, true

from core.access.records import Standing
from core.workflows.records import Heading, StoredCommand
from storage.repositories.base import Repository, from_row
from storage.tables import stored_commands

_c = stored_commands.c


class SqlStoredCommands(Repository):
    async def get(self, name: str, *scopes: str) -> StoredCommand | None:
        rows = await self._rows(select(stored_commands).where(_c.name == name, _c.scope.in_(scopes)))
        row = min(rows, key=lambda one: scopes.index(one.scope), default=None)
        return from_row(StoredCommand, row, standing=Standing(row.standing)) if row and name else None

    async def headings(self, *scopes: str) -> dict[str, list[Heading]]:
        query = select(_c.scope, _c.name, _c.about, _c.arguments).order_by(_c.at.desc(), _c.name)
        found: dict[str, list[Heading]] = {}
        for row in await self._rows(query.where(_c.scope.in_(scopes) if scopes else true())):
            found.setdefault(row.scope, []).extend([from_row(Heading, row)] if row.name else [])
        return found

    async def put(self, command: StoredCommand) -> None:
        await self._upsert(stored_commands, **asdict(command) | {"standing": command.standing.value})

    async def remove(self, command: StoredCommand) -> None:
        await self._changed(delete(stored_commands).where(_c.scope == command.scope, _c.name == command.name))
        await self.put(StoredCommand(command.scope, "", "", "", "", Standing.STRANGER, "", "", command.at))
