"""Commands that people have defined. A scope is a chat's key, or EVERYONE."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from core.access.records import Standing


@dataclass(frozen=True)
class Heading:
    """What menus show, so that they need neither read nor parse a definition."""

    name: str
    about: str
    arguments: str


@dataclass(frozen=True)
class StoredCommand:
    scope: str
    name: str
    about: str
    arguments: str
    definition: str  # as it was typed
    standing: Standing  # of whoever wrote this wording, which decides the steps that it may have
    author: str  # who first added it
    author_name: str
    at: datetime


class StoredCommands(Protocol):
    async def get(self, name: str, *scopes: str) -> StoredCommand | None:
        """From the first of the scopes that has it."""

    async def headings(self, *scopes: str) -> Mapping[str, Sequence[Heading]]:
        """By scope, the newest first. Of those named, or of all, that have ever had a command."""

    async def put(self, command: StoredCommand) -> None: ...

    async def remove(self, command: StoredCommand) -> None: ...
