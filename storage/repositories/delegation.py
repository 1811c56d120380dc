"""Sub-agents, and the actions that wait for an owner."""

from dataclasses import replace
from typing import Any

from sqlalchemy import ColumnElement, Executable, insert, select, update

from core.delegation.journal import Fate
from core.delegation.records import Action, Mission
from core.events import Conversation
from storage.repositories.base import Repository, from_json, to_json
from storage.tables.delegation import actions, missions


class SqlDelegations(Repository):
    async def add(self, mission: Mission) -> Mission:
        [row] = await self._rows(insert(missions).values(_mission_row(mission)).returning(missions.c.id))
        return replace(mission, id=row.id)

    async def get(self, mission: int) -> Mission | None:
        return next(iter(await self._missions(select(missions).where(missions.c.id == mission))), None)

    async def update(self, mission: Mission) -> None:
        await self._changed(update(missions).where(missions.c.id == mission.id).values(_mission_row(mission)))

    async def open(self) -> list[Mission]:
        return await self._missions(select(missions).where(missions.c.is_open).order_by(missions.c.id))

    async def latest(self, chat: Conversation, most: int) -> list[Mission]:
        here = select(missions).where(missions.c.chat == chat.whole_chat.key)
        return await self._missions(
            here.order_by(missions.c.is_open.desc(), missions.c.id.desc()).limit(most)
        )

    async def add_action(self, action: Action) -> Action:
        [row] = await self._rows(insert(actions).values(_action_row(action)).returning(actions.c.id))
        return replace(action, id=row.id)

    async def action(self, action: int) -> Action | None:
        return next(iter(await self._actions(actions.c.id == action)), None)

    async def actions_of(self, mission: Mission) -> list[Action]:
        return await self._actions(actions.c.mission == mission.id)

    async def waiting(self) -> list[Action]:
        return await self._actions(actions.c.fate == Fate.WAITING.value)

    async def update_action(self, action: Action) -> None:
        await self._changed(update(actions).where(actions.c.id == action.id).values(_action_row(action)))

    async def _missions(self, statement: Executable) -> list[Mission]:
        return [from_json(Mission, row._asdict()) for row in await self._rows(statement)]

    async def _actions(self, condition: ColumnElement[bool]) -> list[Action]:
        rows = await self._rows(select(actions).where(condition).order_by(actions.c.id))
        return [from_json(Action, row._asdict()) for row in rows]


def _mission_row(mission: Mission) -> dict[str, Any]:
    row: dict[str, Any] = to_json(mission)
    del row["id"]
    keys = {"chat": mission.address.conversation.whole_chat.key, "starter": mission.person.key}
    return row | keys | {"at": mission.at, "down_since": mission.down_since}


def _action_row(action: Action) -> dict[str, Any]:
    row: dict[str, Any] = to_json(action)
    del row["id"]
    return row | {"expires": action.expires}
