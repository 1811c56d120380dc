"""Bringing a file in as a document."""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.resources import files

from core.documents.checking.structure import numbering
from core.documents.files import Imported
from core.documents.records import Card, Comment
from core.documents.returned import Returned, keep, recognise, tell
from core.documents.shelf import Opened, make_open, stamp
from core.documents.tree import Document
from core.documents.uploads import fetch, last_upload, offer_import, offered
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
_COMPARE = re.compile(
    r"\b(?:compar|(?:their|the)\s+(?:reply|changes|mark-?up)|сравн|свер[ьи]|их\s+правк)", re.I
)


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
    is_reply: bool
    description: RichText


async def receive_upload(turn: Turn) -> None:
    """A file with no command. One that answers ours and comes with words is compared; others are offered."""
    attachment, *others = turn.event.attachments
    caption, arrival = turn.event.text.strip(), None
    asks = bool(_COMPARE.search(caption))
    if caption and not others and (asks or attachment.name.lower().endswith(".docx")):
        with suppress(Refusal):  # it may be no document at all; `/import` will say what is wrong
            arrival = await _read(turn, attachment.name, await fetch(turn, attachment))
    if arrival and arrival.returned and (asks or arrival.returned.marked):
        await _take(turn, [replace(arrival, is_reply=True)])
    else:
        await offer_import(turn)


async def _import(turn: Turn, contents: list[tuple[str, bytes]], *, sample: bool = False) -> None:
    arrivals = [await _read(turn, name, content, sample=sample) for name, content in contents]
    await _take(turn, arrivals, sample=sample)


async def _read(turn: Turn, name: str, content: bytes, *, sample: bool = False) -> _Arrival:
    imported = await turn.services.formats.read(name, content)
    returned = None if sample else await recognise(turn, imported)
    # Likeness alone may mean another contract from the same template; with marks in it, it is an answer.
    is_marked_up = bool(imported.rejected or imported.comments)
    is_reply = returned is not None and (returned.marked or (is_marked_up and bool(returned.view)))
    imported = returned.imported if returned else imported
    description = await asyncio.to_thread(_describe, turn, imported.document)
    return _Arrival(name, imported, returned, is_reply, description)


async def _take(turn: Turn, arrivals: list[_Arrival], *, sample: bool = False) -> None:
    taken = []
    async with turn.commit() as records:
        for arrival in arrivals:
            if arrival.returned and arrival.is_reply:
                await _take_back(turn, records, arrival, arrival.returned)
            else:
                taken.append((await _take_in(turn, records, arrival, sample), arrival.imported.document))
        await records.preferences.set(Preference.LAST_UPLOAD, turn.conversation.key, None)
    for card, document in taken:
        await turn.services.search.prepare(card.id, document)


async def _take_in(turn: Turn, records: Records, arrival: _Arrival, sample: bool) -> Card:
    imported, alike = arrival.imported, arrival.returned
    if alike and alike.view:
        card = await keep(turn, records, alike, arrival.name)
    else:
        made = stamp(turn, "import", arrival.name)
        card = await records.documents.add(turn.conversation, arrival.name, imported, made)
    await make_open(turn, records, card)
    is_laid_out = arrival.name.lower().endswith((".docx", ".pdf"))
    turn.say(
        Phrase("import-done", title=card.title, count=len(imported.document.articles)),
        arrival.description,
        turn.lines([*imported.notes, *([Phrase("import-layout")] if is_laid_out else [])]),
        *([Phrase("sample-try")] if sample else [Phrase("import-status"), Phrase("import-next")]),
        buttons=[
            turn.button("button-first-draft", Phrase("sample-request").plain(turn.language))
            if sample
            else turn.button("button-in-force", "/doc status in-force")
        ],
    )
    await _take_comments(turn, records, Opened(card, imported.document), imported)
    if alike and alike.view:
        tell(turn, alike, card, opened=True)
    elif alike:
        turn.say(_same_as(alike))
    return card


async def _take_back(turn: Turn, records: Records, arrival: _Arrival, returned: Returned) -> None:
    """An answer to ours: the original stays open and gets the comments. Changes are kept as a copy."""
    imported, sent = arrival.imported, returned.sent
    await require(turn, records, sent.card, Role.EDITOR)
    await make_open(turn, records, sent.card)
    if returned.view:
        tell(turn, returned, await keep(turn, records, returned, arrival.name))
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
            section = note.section if note.section in sections else None  # it may be on one that they added
            comment = Comment(section, note.author, turn.services.now(), note.text, note.quote)
            await records.comments.add(
                opened.card, replace(comment, place=heading_of(opened.document, section))
            )
            place = Phrase("finding-whole") if section is None else name_of(sections[section])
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
