"""What the models have cost, as stored: sums by day, and never a word of what was said."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple, Protocol

NO_CHAT = ""  # for calls made for no chat, or for one that has been erased


class Heading(NamedTuple):
    chat: str
    agent: str
    model: str
    unpriced: bool  # a cloud's model that had no price at the time


@dataclass(frozen=True)
class Spent:
    calls: int = 0
    failed: int = 0
    cancelled: int = 0
    prompt_tokens: int = 0
    answer_tokens: int = 0
    estimated: int = 0  # calls whose tokens are our own estimate
    seconds: float = 0.0
    cost: float = 0.0

    def __add__(self, other: "Spent") -> "Spent":
        return Spent(
            *(own + more for own, more in zip(vars(self).values(), vars(other).values(), strict=True))
        )


class Usage(Protocol):
    async def add(self, sums: Mapping[tuple[date, Heading], Spent]) -> None:
        """Adds to what is stored. A chat that has been erased meanwhile counts as NO_CHAT."""

    async def between(self, first: date, last: date, chat: str | None) -> dict[Heading, Spent]:
        """Both days count. With None, of every chat."""

    async def forget_before(self, day: date) -> None: ...
