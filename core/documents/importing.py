"""Bringing a file in as a document."""

import json
from dataclasses import asdict
from importlib.resources import files

from core.delivery.platform import PlatformError
from core.documents.checking.structure import numbering
from core.documents.files import Imported
from core.documents.records import Card, Comment
from core.documents.returned import recognise, tell
from core.documents.shelf import make_open, stamp
from core.documents.views import file_name, findings_view, name_of, outline, with_overflow
from core.events import MAX_FILE_BYTES, Attachment
from core.preferences import Preference
from core.texts import Phrase, Refusal
from core.turn import Turn

OUTLINE_LINES = 30  # in the reply to an import; `/outline` has them all
MOST_FAULTS = 8


async def offer_import(turn: Turn) -> None:
    attachments = turn.event.attachments
    async with turn.commit() as records:
        remembered = json.dumps([asdict(attachment) for attachment in attachments])
        await records.preferences.set(Preference.LAST_UPLOAD, turn.conversation.key, remembered)
        names = ", ".join(attachment.name for attachment in attachments)
        turn.say(Phrase("import-offer", names=names), buttons=[turn.button("button-import", "/import")])


async def import_files(turn: Turn, arguments: str) -> None:
    attachments = turn.event.attachments or (() if arguments else await _last_upload(turn))
    if not attachments:
        raise Refusal("import-how", platform=turn.conversation.platform)
    await _import(turn, [(attachment.name, await _fetch(turn, attachment)) for attachment in attachments])


async def open_sample(turn: Turn, _: str) -> None:
    name = f"sample-{turn.language}.md"
    await _import(turn, [(name, files("core.documents").joinpath("samples", name).read_bytes())], sample=True)


async def _import(turn: Turn, contents: list[tuple[str, bytes]], *, sample: bool = False) -> None:
    """A returned file is kept as a document of its own, and the one it answers stays open."""
    read = []
    for name, content in contents:
        imported = await turn.services.formats.read(name, content)
        read.append((name, imported, None if sample else await recognise(turn, imported)))
    async with turn.commit() as records:
        for name, imported, returned in read:
            made = stamp(turn, "import", name)
            card = await records.documents.add(turn.conversation, name, imported, made)
            for note in imported.comments:
                await records.comments.add(
                    card, Comment(note.section, note.author, made.at, note.text, note.quote)
                )
            if returned and returned.marked and returned.changed:
                await records.documents.rename(card, f"{card.title} ({name})")
                await make_open(turn, records, returned.sent.card)
            else:
                await make_open(turn, records, card)
                _announce(turn, card, imported, sample)
            if returned:
                tell(turn, returned, card)
            _tell_notes(turn, card, imported, told=not (returned and returned.marked and returned.changed))
        await records.preferences.set(Preference.LAST_UPLOAD, turn.conversation.key, None)


def _announce(turn: Turn, card: Card, imported: Imported, sample: bool) -> None:
    document = imported.document
    lines = outline(document, turn.language)
    more = [Phrase("outline-more", count=len(lines) - OUTLINE_LINES)] if lines[OUTLINE_LINES:] else []
    faults = findings_view(document, list(numbering(document)), turn.language)
    more_faults = (
        [Phrase("import-more-faults", count=len(faults) - MOST_FAULTS)] if faults[MOST_FAULTS:] else []
    )
    turn.say(
        Phrase("import-done", title=card.title, count=len(document.articles)),
        turn.lines([*lines[:OUTLINE_LINES], *more]),
        turn.lines([Phrase("import-faults"), *faults[:MOST_FAULTS], *more_faults] if faults else []),
        turn.lines(imported.notes),
        *([Phrase("sample-try")] if sample else [Phrase("import-status"), Phrase("import-next")]),
        buttons=[] if sample else [turn.button("button-in-force", "/doc status in-force")],
    )


def _tell_notes(turn: Turn, card: Card, imported: Imported, *, told: bool) -> None:
    sections = {section.id: section for section in imported.document.walk()}
    lines = [] if told else list(imported.notes)
    for note in imported.comments:
        place = name_of(sections[note.section]) if note.section in sections else Phrase("finding-whole")
        lines.append(Phrase("import-comment", author=note.author, place=place, text=note.text))
    if lines:
        text, file = with_overflow(
            list(map(turn.text, lines)), "\n", file_name(card, "comments.md"), turn.language
        )
        turn.say(text, file=file)


async def _last_upload(turn: Turn) -> tuple[Attachment, ...]:
    async with turn.services.store.reading() as records:
        remembered = await records.preferences.get(Preference.LAST_UPLOAD, turn.conversation.key)
    return tuple(Attachment(**fields) for fields in json.loads(remembered or "[]"))


async def _fetch(turn: Turn, attachment: Attachment) -> bytes:
    if attachment.size > MAX_FILE_BYTES:
        raise Refusal("import-too-large", name=attachment.name, limit=MAX_FILE_BYTES // 2**20)
    try:
        return await turn.services.courier.platforms[turn.conversation.platform].fetch(attachment)
    except PlatformError as error:
        raise Refusal("import-not-fetched", name=attachment.name, cause=str(error)) from error
