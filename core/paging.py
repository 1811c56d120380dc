"""A long list shown a message at a time, with buttons that turn its pages in place."""

import asyncio
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from core.replies import Button, fits_button
from core.richtext import RichText
from core.texts import Phrase
from core.turn import Turn

EVERY_PAGE = ("all", "все", "всё")

T = TypeVar("T")


@dataclass(frozen=True)
class Page:
    number: int
    last: int
    size: int  # items

    @classmethod
    def of(cls, wanted: str, count: int, size: int) -> "Page":
        """The nearest that exists: the list may have shrunk since the button was made."""
        last = max(math.ceil(count / size), 1)
        return cls(max(1, min(page_number(wanted), last)), last, size)

    @property
    def start(self) -> int:
        return (self.number - 1) * self.size

    def cut(self, items: Sequence[T]) -> Sequence[T]:
        return items[self.start : self.start + self.size]

    def footer(self, command: str) -> Phrase:
        return Phrase("page-of", page=self.number, count=self.last, command=command[1:])

    def buttons(self, command: str, *, with_ends: bool = False) -> list[Button]:
        before, after = self.number - 1, self.number + 1
        labels = {1: "« 1", self.last: f"{self.last} »"} if with_ends else {}
        labels |= {before: f"‹ {before}", after: f"{after} ›"}
        return [
            Button(labels[to], f"{command} {to}")
            for to in sorted(labels)
            if 1 <= to <= self.last and to != self.number and fits_button(f"{command} {to}")
        ]


def page_number(word: str) -> int:
    """0 if the word is none."""
    return int(word) if re.fullmatch(r"[0-9]{1,9}", word) else 0


async def say_page(turn: Turn, title: RichText, lines: RichText, command: str, wanted: str) -> None:
    """`wanted` is the page's number as typed after the command, or "all"; anything else means the first."""
    if wanted.lower() in EVERY_PAGE:
        turn.say(title, lines)
        return
    fits = turn.services.courier.carrier(turn.event.address).fits
    widest = turn.text(Page(999, 999, 1).footer(command))
    parts = await asyncio.to_thread(
        lines.split, lambda part: fits(RichText.join("\n\n", (title, part, widest)))
    )
    if len(parts) < 2:
        turn.say(title, lines)
        return
    page = Page.of(wanted, len(parts), 1)
    if page_number(wanted):
        turn.answer_in_place()
    turn.say(title, *page.cut(parts), page.footer(command), buttons=page.buttons(command, with_ends=True))
