"""A file that comes back from the other side: what did they change, tracked or not?"""

import asyncio
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from core.documents.adopting import adopted
from core.documents.aligning import likeness
from core.documents.change_views import changes_view
from core.documents.changes import differing, moved_parts, reworded
from core.documents.exporting import export_of, origin_mark
from core.documents.files import Form, Imported, MarginNote
from core.documents.numbers import citation
from core.documents.records import Card
from core.documents.restructuring.naming import language, name
from core.documents.shelf import Opened, at_version, open_document, stamp
from core.documents.tracking import Made, Tracking
from core.documents.tree import Document
from core.documents.views import file_name, with_overflow
from core.richtext import RichText
from core.store import Records
from core.texts import Phrase, Refusal
from core.turn import Turn

SAME_DOCUMENT = 0.5  # the likeness from which an unmarked file is taken for a version of the open document
TRACKED, UNTRACKED = "tracked", "untracked"  # the actions of a kept file's first two versions
_MARK = re.compile(r"chancery:(\d{1,9}):(\d{1,9}):(\d{1,9}):\w+")


@dataclass(frozen=True)
class Returned:
    sent: Opened  # at the version that went out
    marked: bool  # it carries our export's mark; otherwise it only resembles the open document
    imported: Imported  # with our ids; if marked, their words in our source, and only the notes that are news
    view: list[RichText]  # every change; empty if there is none
    untracked: list[RichText]
    taken_back: list[RichText]  # our redline's changes that they undid
    tracked: Document | None  # with only the tracked changes; None if there are none
    unmarked: dict[int, str]  # the parts that have any others, with their names
    example: str  # a changed section, to show how one is taken


async def recognise(turn: Turn, imported: Imported) -> Returned | None:
    if marked := await _marked(turn, imported.origin):
        sent, base = marked
        file = await turn.services.formats.write(
            export_of(turn, Form.REDLINE if base else Form.DOCX, sent, base)
        )
        as_sent = await turn.services.formats.read("sent.docx", file)
        async with turn.services.store.reading() as records:
            versions = await records.documents.versions(sent.card)
        our_side = {turn.event.sender.name, *(version.stamp.name for version in versions)}
        imported = replace(imported, notes=tuple(_news(imported, as_sent, our_side)))
        return await asyncio.to_thread(_compared, sent, imported, as_sent, turn.language)
    try:
        sent = await open_document(turn)
    except Refusal:
        return None
    if await asyncio.to_thread(likeness, sent.document, imported.document) < SAME_DOCUMENT:
        return None
    return await asyncio.to_thread(_compared, sent, imported, None, turn.language)


async def keep(turn: Turn, records: Records, returned: Returned, file: str) -> Card:
    """Stores the file. If it has tracked changes, they alone are its first version and the rest a second."""
    imported, sent, documents = returned.imported, returned.sent.card, records.documents
    first = (
        replace(imported, document=returned.tracked) if returned.tracked and returned.unmarked else imported
    )
    made = stamp(turn, TRACKED if returned.tracked else "import", file)
    copy = await documents.add(turn.conversation, file, first, made)
    if first is not imported:
        made = stamp(turn, UNTRACKED, file)
        copy = await documents.add_version(copy, imported.document, made, returned.unmarked)
    if returned.marked or copy.title == sent.title:
        copy = replace(copy, title=f"{sent.title} ({file})")
        await documents.rename(copy, copy.title)
    await documents.note_answered(copy, sent)
    return copy


def tell(turn: Turn, returned: Returned, copy: Card, *, opened: bool = False) -> None:
    """`opened`: the file, not the document that it answers, is now the open one."""
    card, merge = returned.sent.card, f"/doc merge {copy.id}"

    def show(title: Phrase, view: list[RichText], ending: str) -> None:
        text, file = with_overflow(view, "\n\n", file_name(card, ending), turn.language)
        turn.say(title, text, file=file)

    title = "returned" if returned.marked else "returned-alike"
    show(Phrase(title, title=card.title, version=str(card.version)), returned.view, "returned.md")
    if returned.taken_back:
        show(Phrase("returned-taken-back"), returned.taken_back, "taken-back.md")
    if returned.untracked and (returned.imported.rejected or returned.taken_back):
        show(Phrase("returned-untracked"), returned.untracked, "untracked.md")
    elif returned.untracked and returned.marked:
        turn.say(Phrase("returned-none-tracked"))
    elif not returned.unmarked:
        turn.say(Phrase("returned-all-tracked"))
    ways = [Phrase("returned-next", copy=str(copy.id))]
    buttons = [turn.button("button-merge", merge)]
    if returned.tracked and returned.unmarked:
        ways.append(Phrase("returned-take-tracked", copy=str(copy.id)))
        buttons = [
            turn.button("button-merge-tracked", f"{merge} tracked"),
            turn.button("button-merge-all", merge),
        ]
    if returned.example:
        ways.append(Phrase("returned-take-some", copy=str(copy.id), section=returned.example))
    if opened:
        ways.append(Phrase("returned-is-open", title=copy.title, ours=str(card.id)))
        buttons.append(turn.button("button-back-to-ours", f"/doc open {card.id}"))
    turn.say(turn.lines(ways), buttons=buttons)


def _compared(sent: Opened, imported: Imported, as_sent: Imported | None, shown_in: str) -> Returned:
    ours, read_back = sent.document, as_sent.document if as_sent else None
    adoption = adopted(ours, imported.document, read_back)
    theirs = adoption.mixed
    changed = reworded(ours, theirs)
    unanswered = (imported.unanswered if as_sent else None) or imported.rejected
    rejected = adopted(ours, unanswered, read_back).mixed if unanswered else theirs
    base = adopted(ours, as_sent.rejected, read_back).mixed if as_sent and as_sent.rejected else ours
    tracking = Tracking(ours, theirs, rejected, base)
    tracked = tracking.without(Made.UNTRACKED, Made.TAKEN_BACK)
    untracked, taken_back = (
        reworded(tracking.without(made), theirs) for made in (Made.UNTRACKED, Made.TAKEN_BACK)
    )
    stay_moved = {part.id for part in moved_parts(ours, rejected)}
    moved = {part.id: part for part in moved_parts(ours, theirs) if part.id in stay_moved}
    shown = {change.section.id for change in (*untracked, *taken_back)}
    untracked += [change for change in changed if change.section.id in moved.keys() - shown]
    unmarked = differing(tracked, theirs) | moved or {
        change.section.id: change.section for change in (*untracked, *taken_back)
    }
    accepted = differing(ours, tracked)
    examples = (
        citation(text, part)
        for key in accepted or differing(ours, theirs)
        for text in (theirs, ours)
        if (part := text.get(key)) and part.number
    )
    ids = {
        read.id: one.id for read, one in zip(imported.document.walk(), adoption.theirs.walk(), strict=True)
    }
    document = (
        (adoption.document() if changed else ours) if as_sent else replace(adoption.theirs, in_force=False)
    )
    comments = tuple(
        MarginNote(note.author, note.text, note.quote, ids.get(note.section or 0))
        for note in imported.comments
    )
    tongue = language(ours)
    return Returned(
        sent,
        bool(as_sent),
        replace(imported, document=document, comments=comments),
        changes_view(changed, shown_in),
        changes_view(untracked, shown_in),
        changes_view(taken_back, shown_in),
        tracked if imported.rejected and (accepted or not unmarked) else None,
        {key: name(part, tongue) for key, part in unmarked.items()},
        next(examples, ""),
    )


def _news(imported: Imported, as_sent: Imported, our_side: Collection[str]) -> Iterator[Phrase]:
    """The reader's notes, but for those that our own export gives rise to."""
    routine = {note.plain() for note in as_sent.notes}
    ours = sum(_revisions(note, our_side) for note in as_sent.notes)
    for note in imported.notes:
        if note.plain() not in routine and not 0 < _revisions(note, our_side) <= ours:
            yield note


def _revisions(note: Phrase, authors: Collection[str]) -> int:
    """How many tracked changes by these authors the note reports."""
    count = note.arguments.get("count")
    is_theirs = note.name == "read-tracked-changes" and note.arguments["author"] in authors
    return count if is_theirs and isinstance(count, int) else 0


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
