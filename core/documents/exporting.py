"""Taking the open document out as a file."""

import asyncio
import hashlib
import re
from dataclasses import replace
from datetime import datetime

from core.documents.checking import blanks, empty_sections
from core.documents.evident import unseen
from core.documents.files import Export, Form, MarginNote, source_bytes
from core.documents.history import log_file, named_version, named_versions
from core.documents.shelf import Opened, at_version, open_card
from core.documents.views import file_name
from core.replies import File
from core.team.threads import for_the_margin
from core.texts import Phrase, Refusal, language_of
from core.turn import Turn

_SPELLINGS = {
    "docx": r"docx?|word|ворд[еа]?|докс?",
    "pdf": r"pdf|пдф",
    "redline": r"(?:red|black)-?line|tracked(?: changes)?|р[еэ]длайн|(?:правк|исправлени)(?:и|я|[ая]ми)",
    "md": r"md|markdown|маркдаун",
    "history": r"history|log|истори[яю]|журнал",
}
_REQUEST = re.compile(
    r"(?:(?:to|as|in|an?|the|clean|ms|в|с|как|формате?|чистовик)\s+)*\.?"
    rf"(?:{'|'.join(f'(?P<{form}>{words})' for form, words in _SPELLINGS.items())})(?!\S)",
    re.IGNORECASE,
)
_REMARKS = re.compile(
    r"(?<!\S)(?:(?:with|с)\s+)?(?:remarks|comments|замечания(?:ми)?|комментари(?:и|ями))\Z", re.IGNORECASE
)


async def export(turn: Turn, words: str) -> None:
    words, remarks = _REMARKS.subn("", " ".join(words.split()))
    request = _REQUEST.match(words)
    form, named = (request.lastgroup, words[request.end() :].strip()) if request else (None, "")
    async with turn.services.store.reading() as records:
        card = await open_card(turn, records)
        if form == "history":
            turn.say(Phrase("export-history", title=card.title), file=await log_file(turn, records, card))
            return
        if form is None or (form == "md" and remarks):
            raise _choice(with_remarks=bool(remarks))
        known = await records.documents.versions(card)
        if form == Form.REDLINE:
            versions = list(named_versions(known, named or "1"))
        else:
            versions = [named_version(known, named) if named else known[-1]]
        *bases, opened = [await at_version(records, card, one.number) for one in versions]
        comments = await for_the_margin(records, opened) if remarks else []
    document, version, base = opened.document, str(opened.card.version), next(iter(bases), None)
    notes = [Phrase("export-done", title=card.title, version=version)]
    if form == "md":
        file = File(file_name(card, f"v{version}.md"), source_bytes(document.source, card.newline, card.bom))
        if hidden := sum(one.startswith("<!--") for one in unseen(document.source, document.markup)):
            notes.append(Phrase("export-hidden", count=hidden))
    else:
        margin = tuple(MarginNote(one.author, one.text, one.quote, one.section) for one in comments)
        content = await turn.services.formats.write(
            replace(export_of(turn, Form(form), opened, base), comments=margin)
        )
        ending = f"v{base.card.version}-v{version}-redline" if base else f"v{version}"
        if margin:  # so that it is never sent in place of the clean file
            ending += "-" + Phrase("export-remarks-name").plain(turn.language)
        file = File(file_name(card, f"{ending}.{Form.DOCX if base else form}"), content)
    if base:
        notes.append(Phrase("export-redline", number=str(base.card.version)))
    if remarks:
        notes.append(
            Phrase("export-remarks", count=len(comments)) if comments else Phrase("export-no-remarks")
        )
    if empty := await asyncio.to_thread(empty_sections, document):
        notes.append(Phrase("export-empty", count=len(empty)))
    if unfilled := await asyncio.to_thread(blanks, document):
        notes.append(Phrase("export-blanks", count=len(unfilled)))
    turn.say(turn.lines(notes), file=file)


def _choice(*, with_remarks: bool) -> Refusal:
    refusal = Refusal("export-usage")
    for form in Form if with_remarks else (*Form, "md"):
        refusal.offering(f"export-as-{form}", f"/export {form}{' remarks' * with_remarks}")
    return refusal


def export_of(turn: Turn, form: Form, opened: Opened, base: Opened | None) -> Export:
    return replace(export_at(turn.services.now(), form, opened, base), author=turn.event.sender.name)


def export_at(moment: datetime, form: Form, opened: Opened, base: Opened | None) -> Export:
    language = language_of(opened.document.source)
    return Export(
        form,
        opened.document,
        moment,
        base=base.document if base else None,
        base_name=Phrase("export-base", number=str(base.card.version)).plain(language) if base else "",
        origin=origin_mark(opened, base),
    )


def origin_mark(opened: Opened, base: Opened | None = None) -> str:
    """The digest keeps another installation's document 3 from passing for ours."""
    digest = hashlib.sha256(opened.document.source.encode()).hexdigest()[:12]
    return f"chancery:{opened.card.id}:{opened.card.version}:{base.card.version if base else 0}:{digest}"
