"""Admitted people and their pairing codes."""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from typing import Protocol


class Standing(IntEnum):
    STRANGER = 0
    MEMBER = 1
    OWNER = 2


@dataclass(frozen=True)
class Admitted:
    key: str
    name: str
    standing: Standing


@dataclass(frozen=True)
class PairingCode:
    """A stranger's request to be admitted."""

    code: str
    person: str
    name: str
    language: str
    conversation: str  # where to tell them
    expires: datetime


class People(Protocol):
    async def standing(self, key: str) -> Standing: ...

    async def everyone(self) -> list[Admitted]: ...

    async def admit(self, person: Admitted) -> None: ...

    async def remove(self, key: str) -> bool: ...

    async def code_of(self, key: str, now: datetime) -> PairingCode | None: ...

    async def add_code(self, code: PairingCode, now: datetime) -> None:
        """Also drops the codes that have expired."""

    async def take_code(self, code: str, now: datetime) -> PairingCode | None: ...
