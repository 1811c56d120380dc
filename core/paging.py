"""A long list shown a message at a time, with buttons that turn its pages in place."""

import asyncio
import re

from core.replies import Button
from core.richtext import RichText
from core.texts import Phrase
from core.turn import Turn

EVERY_PAGE = ("all", "все", "всё")


async def say_page(turn: Turn, title: RichText, lines: RichText, command: str, wanted: str) -> None:
    """`wanted` is the page's number as typed after the command, or "all"; anything else means the first."""
    if wanted.lower() in EVERY_PAGE:
        turn.say(title, lines)
        return
    number = int(wanted) if re.fullmatch(r"[0-9]{1,6}", wanted) else 0
    fits = turn.services.courier.carrier(turn.event.address).fits

    def footer(page: int, count: int) -> RichText:
        return turn.text(Phrase("page-of", page=page, count=count, command=command[1:]))

    widest = footer(999, 999)
    pages = await asyncio.to_thread(
        lines.split, lambda part: fits(RichText.join("\n\n", (title, part, widest)))
    )
    if len(pages) < 2:
        turn.say(title, lines)
        return
    page, last = max(1, min(number, len(pages))), len(pages)  # the list may have shrunk since
    targets = {1: "« 1", last: f"{last} »"} | {page - 1: f"‹ {page - 1}", page + 1: f"{page + 1} ›"}
    buttons = [
        Button(targets[to], f"{command} {to}") for to in sorted(targets) if 1 <= to <= last and to != page
    ]
    if number:
        turn.answer_in_place()
    turn.say(title, pages[page - 1], footer(page, last), buttons=buttons)
