"""Bringing a file in as a document."""

import asyncio
from dataclasses import dataclass, replace
from importlib.resources import files

from core.documents.checking.structure import numbering
from core.documents.files import Imported
from core.documents.records import Card, Comment
from core.documents.returned import Returned, recognise, tell
from core.documents.shelf import Opened, make_open, stamp
from core.documents.tree import Document
from core.documents.uploads import fetch, last_upload, offered
from core.documents.views import file_name, findings_view, name_of, outline, with_overflow
from core.preferences import Preference
from core.richtext import RichText
from core.store import Records
from core.team.places import heading_of
from core.team.roles import Role, require
from core.texts import Phrase, Refusal
from core.turn import Turn

OUTLINE_LINES = 40  # in the reply to an import; `/outline` has them all
MOST_FAULTS = 8


async def import_files(turn: Turn, arguments: str) -> None:
    attachments = turn.event.attachments or await offered(turn, arguments)
    if not attachments and not arguments:
        attachments = await last_upload(turn)
    if not attachments:
        raise Refusal("import-how", platform=turn.conversation.platform)
    await _import(turn, [(attachment.name, await fetch(turn, attachment)) for attachment in attachments])


async def open_sample(turn: Turn, _: str) -> None:
    name = f"sample-{turn.language}.md"
    await _import(turn, [(name, files("core.documents").joinpath("samples", name).read_bytes())], sample=True)


@dataclass(frozen=True)
class _Arrival:
    """A file read and described. That can take a while, so it is done before the transaction."""

    name: str
    imported: Imported
    returned: Returned | None
    description: RichText


async def _import(turn: Turn, contents: list[tuple[str, bytes]], *, sample: bool = False) -> None:
    arrivals = []
    for name, content in contents:
        imported = await turn.services.formats.read(name, content)
        returned = None if sample else await recognise(turn, imported)
        imported = returned.imported if returned else imported
        arrivals.append(
            _Arrival(name, imported, returned, await asyncio.to_thread(_describe, turn, imported.document))
        )
    taken = []
    async with turn.commit() as records:
        for arrival in arrivals:
            if arrival.returned and arrival.returned.marked:
                await _take_back(turn, records, arrival, arrival.returned)
            else:
                taken.append((await _take_in(turn, records, arrival, sample), arrival.imported.document))
        await records.preferences.set(Preference.LAST_UPLOAD, turn.conversation.key, None)
    for card, document in taken:
        await turn.services.search.prepare(card.id, document)


async def _take_in(turn: Turn, records: Records, arrival: _Arrival, sample: bool) -> Card:
    imported, alike = arrival.imported, arrival.returned
    card = await records.documents.add(
        turn.conversation, arrival.name, imported, stamp(turn, "import", arrival.name)
    )
    await make_open(turn, records, card)
    turn.say(
        Phrase("import-done", title=card.title, count=len(imported.document.articles)),
        arrival.description,
        turn.lines(imported.notes),
        *([Phrase("sample-try")] if sample else [Phrase("import-status"), Phrase("import-next")]),
        buttons=[
            turn.button("button-first-draft", Phrase("sample-request").plain(turn.language))
            if sample
            else turn.button("button-in-force", "/doc status in-force")
        ],
    )
    await _take_comments(turn, records, Opened(card, imported.document), imported)
    if alike and alike.view:
        await records.documents.note_answered(card, alike.sent.card)
        tell(turn, alike, card)
    elif alike:
        turn.say(_same_as(alike))
    return card


async def _take_back(turn: Turn, records: Records, arrival: _Arrival, returned: Returned) -> None:
    """Our own export: the original stays open and gets the comments. Changes are kept as a copy."""
    imported, sent = arrival.imported, returned.sent
    await require(turn, records, sent.card, Role.EDITOR)
    await make_open(turn, records, sent.card)
    if returned.view:
        copy = await records.documents.add(
            turn.conversation, arrival.name, imported, stamp(turn, "import", arrival.name)
        )
        await records.documents.rename(copy, f"{sent.card.title} ({arrival.name})")
        await records.documents.note_answered(copy, sent.card)
        tell(turn, returned, copy)
    else:
        turn.say(_same_as(returned), arrival.description)
    if imported.notes:
        turn.say(turn.lines(imported.notes))
    await _take_comments(turn, records, sent, imported)


async def _take_comments(turn: Turn, records: Records, opened: Opened, imported: Imported) -> None:
    known = {(comment.author, comment.text) for comment in await records.comments.of(opened.card)}
    sections, lines = {section.id: section for section in opened.document.walk()}, []
    for note in imported.comments:
        if (note.author, note.text) not in known:
            comment = Comment(note.section, note.author, turn.services.now(), note.text, note.quote)
            await records.comments.add(
                opened.card, replace(comment, place=heading_of(opened.document, note.section))
            )
            place = name_of(sections[note.section]) if note.section in sections else Phrase("finding-whole")
            lines.append(turn.text(Phrase("import-comment", author=note.author, place=place, text=note.text)))
    if lines:
        text, file = with_overflow(lines, "\n", file_name(opened.card, "comments.md"), turn.language)
        turn.say(text, file=file)


def _same_as(returned: Returned) -> Phrase:
    return Phrase("returned-same", title=returned.sent.card.title, version=str(returned.sent.card.version))


def _describe(turn: Turn, document: Document) -> RichText:
    """The outline, and the source's gaps and duplicates."""
    lines = outline(document, turn.language)
    shown: list[RichText | Phrase] = [*lines[:OUTLINE_LINES]]
    if lines[OUTLINE_LINES:]:
        shown.append(Phrase("outline-more", count=len(lines) - OUTLINE_LINES))
    faults = list(numbering(document))
    told: list[RichText | Phrase] = [
        Phrase("import-faults"),
        *findings_view(document, faults[:MOST_FAULTS], turn.language),
    ]
    if faults[MOST_FAULTS:]:
        told.append(Phrase("import-more-faults", count=len(faults) - MOST_FAULTS))
    return RichText.join("\n\n", [turn.lines(shown), turn.lines(told if faults else [])])
