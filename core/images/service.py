"""The ports for reading pictures and for having them made."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from core.model.port import Picture
from core.texts import Phrase


@dataclass(frozen=True)
class Developed:
    picture: Picture
    has_more: bool = False  # it is only the first of the file's pages or frames


class Darkroom(Protocol):
    async def develop(self, name: str, content: bytes) -> Developed:
        """Upright, small enough for a model, and without metadata. Raises a Refusal that names the cause."""


@dataclass(frozen=True)
class Painted:
    pictures: Sequence[Picture]
    failures: Sequence[Phrase] = ()  # why each of the others was not had


class Painter(Protocol):
    async def paint(self, prompt: str) -> Painted:
        """Raises ModelFailure if the same request may work later, and otherwise a Refusal."""


@dataclass(frozen=True)
class Studio:
    darkroom: Darkroom | None = None
    painter: Painter | None = None
