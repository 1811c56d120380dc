"""What a comment or an approval is about, and finding one by its label."""

import re
from collections.abc import Awaitable, Callable

from core.commands.table import split_word
from core.documents.numbers import find, split_citation
from core.documents.readable import heading
from core.documents.records import Card
from core.documents.shelf import cited_section, only_section
from core.documents.tree import Document, Kind, Section
from core.documents.views import name_of
from core.store import Records
from core.texts import Phrase, Refusal
from core.turn import Turn

WHOLE = ("doc", "document", "документ")
ALL = ("all", "все", "всё", "весь")
_LOOKALIKES = {"C": "CС", "A": "AА", "S": "S"}  # as typed on a Russian keyboard
_UNIT = (
    r"(?:§|(?:article|section|clause|paragraph|стать|(?:под)?пункт|раздел)[а-яё]{0,2}\s"
    r"|(?:ст|пп?|cl)[.\s])\s*"
)
_NUMBERED = re.compile(rf"(?:{_UNIT})?\d", re.IGNORECASE)
_ON = re.compile(r"(?:on|to|for|about|regarding|re:?|ко?|по|на|об?)\s+(?:the\s+)?", re.IGNORECASE)
_ALL_OF_IT = re.compile(r"(?:whole |всему |весь )?(?:doc|document|документу?)", re.IGNORECASE)
_HEADED = re.compile(r"([^:\n]{1,100}?)(?::(?!\d\d)|\s[-–—]\s)\s*(.*)", re.DOTALL)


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


def place_and_text(document: Document, words: str) -> tuple[int | None, str]:
    """Where a comment goes, and what it says: "6.2 too low", "on clause 6.2: too low", "к п. 6.2: мало".

    Words that merely begin like a title or a number, as "on 5 May…" or "I doubt…" do, are all comment.
    """
    placed = words[on.end() :] if (on := _ON.match(words)) else words
    if headed := _HEADED.fullmatch(placed):
        head = headed[1].strip()
        if _ALL_OF_IT.fullmatch(head):
            return None, headed[2]
        found = find(document, head)
        if found and (len(head) > 1 or head.isdecimal()):
            return only_section(document, head).id, headed[2]
    if not on and (first := split_word(words))[0].lower() in WHOLE:
        return None, first[1]
    is_numbered = re.match(rf"{_UNIT}\d|[\d.]+:\D", placed, re.IGNORECASE) if on else _NUMBERED.match(words)
    if not is_numbered:
        found, rest = split_citation(document, placed)
        cited = placed.removesuffix(rest).strip(" \n:,—-")
        if not found or cited.isdecimal() or cited.lower() in ("i", "a", "а", "в", "и"):
            return None, words
        if not _is_label(found[0], cited):
            return None, words
    section, text = cited_section(document, placed, verbatim=True)
    return section.id, text


def _is_label(section: Section, cited: str) -> bool:
    by_number = section.number.lower() in cited.lower().split() or re.search(r"[\d(]", cited)
    return bool(by_number) or section.kind in (Kind.PREAMBLE, Kind.CLOSING)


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
