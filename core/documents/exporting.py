"""Taking the open document out as a file."""

import asyncio
from dataclasses import replace

from core.documents.checking import blanks
from core.documents.files import Export, Form, MarginNote, source_bytes
from core.documents.history import log_file, named_versions
from core.documents.returned import origin_mark
from core.documents.shelf import Opened, open_document
from core.documents.views import file_name
from core.replies import File
from core.texts import Phrase, Refusal, language_of
from core.turn import Turn

_SPELLINGS = {"": "md", "markdown": "md", "word": "docx", "log": "history"}
_REMARKS = {"remarks", "comments", "замечания"}


async def export(turn: Turn, words: str) -> None:
    first, *rest = words.split() or [""]
    form = _SPELLINGS.get(first.lower().lstrip("."), first.lower().lstrip("."))
    remarks, versions = (
        any(word.lower() in _REMARKS for word in rest),
        [w for w in rest if w.lower() not in _REMARKS],
    )
    opened = await open_document(turn)
    card = opened.card
    if form == "history":
        async with turn.services.store.reading() as records:
            turn.say(Phrase("export-history", title=card.title), file=await log_file(turn, records, card))
        return
    if form not in ("md", *Form) or (form == "md" and remarks):
        raise Refusal("export-usage")
    async with turn.services.store.reading() as records:
        known = await records.documents.versions(card)
        if form == Form.REDLINE:
            base, wanted = named_versions(known, " ".join(versions) or "1")
        else:
            base = wanted = named_versions(known, " ".join(versions))[0] if versions else known[-1]
        opened = Opened(
            replace(card, version=wanted.number), await records.documents.load(card, wanted.number)
        )
        old = await records.documents.load(card, base.number) if form == Form.REDLINE else None
        comments = await records.comments.of(card) if remarks else []
    document, version = opened.document, str(wanted.number)
    if form == "md":
        file = File(file_name(card, f"v{version}.md"), source_bytes(document, card.newline, card.bom))
    else:
        request = Export(
            Form(form),
            document,
            turn.services.now(),
            author=turn.event.sender.name,
            base=old,
            base_name=Phrase("export-base", number=str(base.number)).plain(language_of(document.source)),
            comments=tuple(MarginNote(one.author, one.text, one.quote, one.section) for one in comments),
            origin=origin_mark(opened),
        )
        ending = f"v{base.number}-v{version}-redline.docx" if old else f"v{version}.{form}"
        file = File(file_name(card, ending), await turn.services.formats.write(request))
    notes = [Phrase("export-done", title=card.title, version=version)]
    if old:
        notes.append(Phrase("export-redline", number=str(base.number)))
    if remarks:
        notes.append(Phrase("export-remarks", count=len(comments)))
    if unfilled := await asyncio.to_thread(blanks, document):
        notes.append(Phrase("export-blanks", count=len(unfilled)))
    turn.say(turn.lines(notes), file=file)
