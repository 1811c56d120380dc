"""What a comment or an approval is about, and finding one by its label."""

import re
from collections.abc import Awaitable, Callable

from core.documents.readable import heading
from core.documents.records import Card
from core.documents.tree import Document
from core.documents.views import name_of
from core.store import Records
from core.texts import Phrase, Refusal
from core.turn import Turn

WHOLE = ("doc", "document", "документ")
ALL = ("all", "все", "всё", "весь")
_LOOKALIKES = {"C": "CС", "A": "AА", "S": "S"}  # as typed on a Russian keyboard


def heading_of(document: Document, section: int | None) -> str:
    found = None if section is None else document.get(section)
    return heading(found) if found else ""


def place_of(document: Document, section: int | None, former: str = "") -> str | Phrase:
    """By today's number. `former` is the heading that it had, in case it is gone."""
    if section is None:
        return Phrase("place-whole")
    if found := document.get(section):
        return name_of(found)
    return Phrase("place-deleted", name=former) if former else Phrase("place-gone")


def inside(document: Document, section: int | None) -> set[int | None]:
    """The place and all that it holds."""
    if section is None:
        return {None, *(one.id for one in document.walk())}
    found = document.get(section)
    return {one.id for one in found.walk()} if found else set()


def number_in(label: str, letter: str) -> int:
    """12 for "C12"; 0 for what is not such a label."""
    found = re.fullmatch(rf"[{_LOOKALIKES[letter]}]([0-9]{{1,9}})[,:]?", label.upper())
    return int(found[1]) if found else 0


async def card_holding(
    turn: Turn,
    records: Records,
    document_of: Callable[[int], Awaitable[int | None]],
    number: int,
    unknown: Refusal,
) -> Card:
    """A label works whichever document is open, but only in a chat that sees its document."""
    document = await document_of(number)
    if document and (card := await records.documents.card(turn.conversation, document)):
        return card
    raise unknown
