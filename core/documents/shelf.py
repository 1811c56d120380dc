"""Finding the document and the section that a person means."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.documents.changes import Change
from core.documents.numbers import citation, find, split_citation
from core.documents.readable import heading
from core.documents.records import Card, Stamp
from core.documents.restructuring.naming import language, name
from core.documents.tree import Document, Kind, Section
from core.events import Conversation
from core.preferences import Preference
from core.store import Records
from core.texts import Refusal
from core.turn import Turn

_ONE_STEP = re.compile(r"\S*\d\S*|[IVXLC]+\b\S*|\S+\s+\S+")
_GOES_ON = re.compile(
    r"[^\W\d]\S*\s+\S+\s+(?:of |стать[иь]|части|пункта|раздела|приложения|ст\.|ч\.|п\.)"
    r"|(?i:annex|приложение)\s+\S+\s+\d+\.\d"
)


@dataclass(frozen=True)
class Opened:
    card: Card
    document: Document


async def chosen_document(turn: Turn, records: Records) -> int | None:
    """The id of the one that the turn is about, which may since have been deleted."""
    return turn.entry.document or turn.event.document or await last_opened(records, turn.conversation)


async def last_opened(records: Records, here: Conversation) -> int | None:
    chosen = await records.preferences.get(Preference.OPEN_DOCUMENT, here.key, here.whole_chat.key)
    return int(chosen) if chosen else None


async def open_card(turn: Turn, records: Records) -> Card:
    """The conversation's open document. A thread that has opened none uses its chat's."""
    chosen = await chosen_document(turn, records)
    if chosen and (card := await records.documents.card(turn.conversation, chosen)):
        turn.entry.document = card.id
        return card
    raise Refusal("no-document").offering("button-sample", "/doc sample")


async def open_document(turn: Turn, records: Records | None = None) -> Opened:
    if records is None:
        async with turn.services.store.reading() as own:
            return await open_document(turn, own)
    card = await open_card(turn, records)
    return Opened(card, await records.documents.load(card))


async def at_version(records: Records, card: Card, version: int) -> Opened:
    return Opened(replace(card, version=version), await records.documents.load(card, version))


async def make_open(turn: Turn, records: Records, card: Card) -> None:
    here, turn.entry.document = turn.conversation, card.id
    await records.preferences.set(Preference.OPEN_DOCUMENT, here.key, str(card.id))
    if not await records.preferences.get(Preference.OPEN_DOCUMENT, here.whole_chat.key):
        await records.preferences.set(Preference.OPEN_DOCUMENT, here.whole_chat.key, str(card.id))


def cited_section(document: Document, words: str, *, verbatim: bool = False) -> tuple[Section, str]:
    """The one section cited at the start of the words, and the words after it.

    Words that will enter the text may begin like a citation, "(a) The …", so only one step is taken then.
    """
    found, rest = split_citation(document, words)
    if (
        verbatim
        and (short := _ONE_STEP.match(words))
        and not _GOES_ON.match(words)
        and (one := find(document, short[0]))
    ):
        found, rest = one, words[short.end() :].strip()
    if not found:
        step = _ONE_STEP.match(words)  # "article 9", but not "the notice"
        cited = (step[0] if step and re.search(r"\d", step[0]) else " ".join(words.split()[:1]))[:40]
        raise Refusal("section-unknown", cited=cited).offering("button-outline", "/outline")
    if len(found) > 1:
        choices = "; ".join(f"{citation(document, one)} ({heading(one)})" for one in found[:5])
        raise Refusal("section-ambiguous", choices=choices)
    return found[0], rest


def only_section(document: Document, words: str) -> Section:
    """Refuses anything after the citation: "5 and 6" must not quietly mean 5."""
    section, rest = cited_section(document, words)
    if rest:
        raise Refusal("section-one-only")
    return section


def writable(section: Section) -> Section:
    if any(child.kind is not Kind.CLAUSE for child in section.children):
        raise Refusal("section-holds-others", name=heading(section))
    return section


async def record_version(
    records: Records, opened: Opened, document: Document, made: Stamp, changed: Sequence[Change]
) -> Card:
    sections = (one.section for one in changed if not one.only_renumbered)
    touched = {one.id: heading(one) or name(one, language(document)).capitalize() for one in sections}
    return await records.documents.add_version(opened.card, document, made, touched)


def stamp(turn: Turn, action: str, reason: str = "", model: str = "") -> Stamp:
    sender = turn.event.sender
    return Stamp(sender.key, sender.name, turn.services.now(), action, reason, model)
