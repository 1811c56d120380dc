"""Sub-agents, and the actions that wait for an owner, as stored."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any, Protocol

from core.delegation.journal import Fate, Journal
from core.events import Address, Conversation, Person
from core.texts import Phrase

MISSION_LABEL = re.compile(r"[DdДд](\d{1,9})")
ACTION_LABEL = re.compile(r"[XxХх](\d{1,9})")  # the Cyrillic letter looks the same


class Role(StrEnum):
    RESEARCHER = "researcher"
    ARCHIVIST = "archivist"
    CODER = "coder"
    TESTER = "tester"
    SYSADMIN = "sysadmin"


@dataclass(frozen=True)
class Order:
    """What a sub-agent is asked to do."""

    role: Role
    task: str
    tools: tuple[str, ...] = ()  # names, or plugins' names; without any, the role's own
    steps: int = 0  # 0: the usual number
    model: str | None = None
    unprompted: bool = False  # a model wrote the task, so nothing in it is trusted
    material: str = ""  # untrusted text to start from, such as the news that it is about
    is_private: bool = False  # the task or the material may hold private data
    calls: int | None = None  # to the model, the report included

    @property
    def role_name(self) -> Phrase:
        return Phrase("delegate-role", role=self.role.value)


@dataclass(frozen=True)
class Mission:
    """One sub-agent. It has a job except while it waits for an owner, and when it is over."""

    address: Address
    person: Person  # whose rights it has, with the language to speak to them in
    order: Order
    at: datetime
    journal: Journal = field(default_factory=Journal)
    job: int = 0
    is_open: bool = True
    down_since: datetime | None = None  # the model has not answered since
    id: int = 0

    @property
    def label(self) -> str:
        return f"D{self.id}"


@dataclass(frozen=True)
class Action:
    """A call that needs an owner. Its tool and arguments never change."""

    mission: int
    tool: str
    arguments: dict[str, Any]
    expires: datetime
    fate: Fate = Fate.WAITING
    shown_in: tuple[str, ...] = ()  # chats' keys
    decider: str = ""  # an owner's key
    decider_name: str = ""
    decided_in: Address | None = None
    id: int = 0

    @property
    def label(self) -> str:
        return f"X{self.id}"


class Delegations(Protocol):
    async def add(self, mission: Mission) -> Mission: ...

    async def get(self, mission: int) -> Mission | None: ...

    async def update(self, mission: Mission) -> None: ...

    async def open(self) -> list[Mission]: ...

    async def latest(self, chat: Conversation, most: int) -> list[Mission]:
        """Of the chat and its threads: the open ones first, then the newest."""

    async def add_action(self, action: Action) -> Action: ...

    async def action(self, action: int) -> Action | None: ...

    async def actions_of(self, mission: Mission) -> list[Action]: ...

    async def waiting(self) -> list[Action]: ...

    async def update_action(self, action: Action) -> None: ...
