"""A chat's documents: listing, opening, renaming and deleting them, and putting them in force."""

from dataclasses import replace

from core.documents.records import Card
from core.documents.shelf import make_open, open_card, open_document, record_version, stamp
from core.richtext import RichText, Style
from core.store import Records
from core.team.roles import Role, require, require_keeper, role_name
from core.texts import Phrase, Refusal
from core.turn import Turn

_STATUSES = {
    "draft": False,
    "проект": False,
    "in force": True,
    "signed": True,
    "действует": True,
    "в силе": True,
}


async def list_documents(turn: Turn, words: str) -> None:
    if words:
        raise Refusal("doc-usage")
    async with turn.services.store.reading() as records:
        cards = await records.documents.cards(turn.conversation)
    if not cards:
        raise Refusal("no-document").offering("button-sample", "/doc sample")
    turn.say(turn.lines(list(map(_line, cards))), Phrase("doc-usage"))


def _line(card: Card) -> Phrase:
    line = Phrase("doc-line", id=str(card.id), title=card.title, version=str(card.version))
    if card.answers:
        line = Phrase("doc-line-returned", id=str(card.id), title=card.title, ours=str(card.answers))
    return Phrase("share-listed", line=line, role=role_name(card.shared_as)) if card.shared_as else line


async def open_named(turn: Turn, words: str) -> None:
    async with turn.commit() as records:
        card = await named_card(turn, records, words)
        await make_open(turn, records, card)
        turn.say(Phrase("doc-opened", title=card.title), buttons=[turn.button("button-outline", "/outline")])


async def rename(turn: Turn, title: str) -> None:
    if not title:
        raise Refusal("doc-usage")
    title = " ".join(title.split())
    async with turn.commit() as records:
        card = await open_card(turn, records)
        await require(turn, records, card, Role.EDITOR)
        await records.documents.rename(card, title)
        turn.say(Phrase("doc-renamed", title=title))


async def delete(turn: Turn, words: str) -> None:
    async with turn.commit() as records:
        card = await named_card(turn, records, words) if words else await open_card(turn, records)
        await require_keeper(turn, records, card)
        await records.documents.set_deleted(turn.conversation, card.id, True)
        undo = turn.button("button-undelete", f"/doc undelete {card.id}")
        turn.say(Phrase("doc-deleted", title=card.title, id=str(card.id)), buttons=[undo])


async def undelete(turn: Turn, number: str) -> None:
    async with turn.commit() as records:
        known = number.isdecimal() and len(number) < 10
        if not known or not await records.documents.set_deleted(turn.conversation, int(number), False):
            raise Refusal("doc-unknown")
        card = await named_card(turn, records, number)
        await require_keeper(turn, records, card)  # only now is there a card; a refusal undoes the above
        await make_open(turn, records, card)
        turn.say(Phrase("doc-opened", title=card.title))


async def named_card(turn: Turn, records: Records, words: str) -> Card:
    """By its number in the list, its whole title, or a part of the title or file name that only one has."""
    cards, wanted = await records.documents.cards(turn.conversation), words.casefold()
    found = (
        [card for card in cards if str(card.id) == wanted]
        or [card for card in cards if card.title.casefold() == wanted]
        or [
            card
            for card in cards
            if not wanted.isdecimal() and wanted in f"{card.title}\n{card.file_name}".casefold()
        ]
    )
    if len(found) != 1:
        raise Refusal("doc-unknown").offering("button-documents", "/doc list")
    return found[0]


async def set_status(turn: Turn, words: str) -> None:
    opened = await open_document(turn)
    title = RichText.of(opened.card.title, Style.BOLD)  # a button may be for one that is not open
    wanted = _STATUSES.get(words.lower().replace("-", " "))
    if words and wanted is None:
        raise Refusal("status-usage")
    if wanted is None or wanted == opened.document.in_force:
        other = not opened.document.in_force
        change = turn.button(f"button-{status_name(other)}", f"/doc status {status_name(other)}")
        turn.say(title, Phrase("status-is", status=status_name(opened.document.in_force)), buttons=[change])
        return
    async with turn.commit() as records:
        await require(turn, records, opened.card, Role.EDITOR)
        edited = replace(opened.document, in_force=wanted)
        await record_version(records, opened, edited, stamp(turn, status_name(wanted)), [])
        turn.say(title, Phrase("status-is", status=status_name(wanted)))


def status_name(in_force: bool) -> str:
    return "in-force" if in_force else "draft"
