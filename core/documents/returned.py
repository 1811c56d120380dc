"""A file that comes back from the other side: what did they change, tracked or not?"""

import asyncio
import re
from dataclasses import dataclass, replace

from core.documents.adopting import adopted
from core.documents.aligning import likeness
from core.documents.change_views import changes_view
from core.documents.changes import Change, reworded
from core.documents.edits import Merge
from core.documents.exporting import export_of, origin_mark
from core.documents.files import Form, Imported, MarginNote
from core.documents.library import named_card
from core.documents.proposals import prepare, propose
from core.documents.records import Card
from core.documents.shelf import Opened, at_version, make_open, open_card, open_document, stamp
from core.documents.tree import Document
from core.documents.views import file_name, with_overflow
from core.richtext import RichText
from core.team.roles import Role, require
from core.texts import Phrase, Refusal
from core.turn import Turn

SAME_DOCUMENT = 0.5  # the likeness from which an unmarked file is taken for a version of the open document
_MARK = re.compile(r"chancery:(\d{1,9}):(\d{1,9}):(\d{1,9}):\w+")


@dataclass(frozen=True)
class Returned:
    sent: Opened  # at the version that went out
    marked: bool  # it carries our export's mark; otherwise it only resembles the open document
    imported: Imported  # if marked: their words in our source, and only the notes that are news
    view: list[RichText]  # every change; empty if there is none
    untracked: list[RichText] | None  # None if the file has no tracked changes at all


async def recognise(turn: Turn, imported: Imported) -> Returned | None:
    if marked := await _marked(turn, imported.origin):
        sent, base = marked
        file = await turn.services.formats.write(
            export_of(turn, Form.REDLINE if base else Form.DOCX, sent, base)
        )
        as_sent = await turn.services.formats.read("sent.docx", file)
        return await asyncio.to_thread(_compared, sent, imported, as_sent, turn.language)
    try:
        sent = await open_document(turn)
    except Refusal:
        return None
    if await asyncio.to_thread(likeness, sent.document, imported.document) < SAME_DOCUMENT:
        return None
    return await asyncio.to_thread(_compared, sent, imported, None, turn.language)


def tell(turn: Turn, returned: Returned, copy: Card) -> None:
    card = returned.sent.card
    title = Phrase(
        "returned" if returned.marked else "returned-alike", title=card.title, version=str(card.version)
    )
    text, file = with_overflow(returned.view, "\n\n", file_name(card, "returned.md"), turn.language)
    turn.say(title, text, file=file)
    if returned.untracked:
        text, file = with_overflow(returned.untracked, "\n\n", file_name(card, "untracked.md"), turn.language)
        turn.say(Phrase("returned-untracked"), text, file=file)
    elif returned.untracked is not None or returned.marked:
        turn.say(Phrase("returned-none-tracked" if returned.untracked is None else "returned-all-tracked"))
    take = turn.button("button-merge", f"/doc merge {copy.id}")
    turn.say(Phrase("returned-next", copy=str(copy.id)), buttons=[take])


async def merge(turn: Turn, words: str) -> None:
    """Proposes a document's differences from the version that it answers, or else from the open document."""
    if not words:
        raise Refusal("merge-usage")
    async with turn.services.store.reading() as records:
        theirs = await named_card(turn, records, words)
        card = (
            await named_card(turn, records, str(theirs.answers))
            if theirs.answers
            else await open_card(turn, records)
        )
        await require(turn, records, card, Role.EDITOR)
        opened = Opened(card, await records.documents.load(card))
        sent, returned = (
            await records.documents.load(card, theirs.answers_version),
            await records.documents.load(theirs),
        )
    edit = Merge(sent, await asyncio.to_thread(lambda: adopted(sent, returned).document()))
    prepared = await prepare(turn, opened, edit)
    async with turn.commit() as records:
        await make_open(turn, records, card)
        await propose(turn, records, prepared, stamp(turn, "merge", theirs.file_name))


def _compared(sent: Opened, imported: Imported, as_sent: Imported | None, language: str) -> Returned:
    ours = sent.document
    adoption = adopted(ours, imported.document, as_sent.document if as_sent else None)
    changed = reworded(ours, adoption.mixed)
    untracked = _untracked(ours, imported, as_sent, changed)
    if as_sent:
        routine = {note.plain() for note in as_sent.notes}
        known = {section.id for section in ours.walk()}
        ids = {
            read.id: one.id
            for read, one in zip(imported.document.walk(), adoption.theirs.walk(), strict=True)
            if one.id in known
        }
        imported = replace(
            imported,
            document=adoption.document() if changed else ours,
            notes=tuple(note for note in imported.notes if note.plain() not in routine),
            comments=tuple(
                MarginNote(c.author, c.text, c.quote, ids.get(c.section or 0)) for c in imported.comments
            ),
        )
    view = changes_view(changed, language)
    return Returned(
        sent, bool(as_sent), imported, view, None if untracked is None else changes_view(untracked, language)
    )


def _untracked(
    ours: Document, imported: Imported, as_sent: Imported | None, changed: list[Change]
) -> list[Change] | None:
    """What still differs from our file once the tracked changes of both are rejected."""
    if imported.rejected is None:
        return None
    rejected = adopted(ours, imported.rejected, as_sent.document if as_sent else None).mixed
    found = reworded(ours, rejected)
    if as_sent is None or as_sent.rejected is None:
        return found
    # We sent a redline. They may have left our changes pending, so the base's wording is innocent too,
    # unless it is also what now stands: then our change was taken out unmarked.
    base = adopted(ours, as_sent.rejected, as_sent.document).mixed
    from_base = {_place(change): change for change in reworded(base, adopted(base, rejected).mixed)}
    standing = {_place(change): change.new for change in changed}
    unmarked = [change for change in found if standing.get(_place(change)) == change.new]
    others = [
        from_base[_place(change)]
        for change in found
        if change not in unmarked and _place(change) in from_base
    ]
    return unmarked + others


def _place(change: Change) -> int | str:
    return change.before.id if change.before else change.new.head + change.new.text


async def _marked(turn: Turn, origin: str) -> tuple[Opened, Opened | None] | None:
    """The version that the file was exported from and, for a redline, its base."""
    if not (mark := _MARK.fullmatch(origin)):
        return None
    document, *numbers = map(int, mark.groups())
    async with turn.services.store.reading() as records:
        card = await records.documents.card(turn.conversation, document)
        if card is None or not numbers[0] or max(numbers) > card.version:
            return None
        sent, *base = [await at_version(records, card, n) for n in numbers if n]
    return (sent, next(iter(base), None)) if origin_mark(sent, *base) == origin else None
