"""What code can tell about a document: faults, defined terms and references."""

import asyncio

from core.documents.checking import Severity, check
from core.documents.references import references
from core.documents.shelf import only_section, open_document
from core.documents.terms import defined_terms, term_uses
from core.documents.views import file_name, findings_view, name_of, with_overflow
from core.texts import Phrase, Refusal
from core.turn import Turn


async def run_check(turn: Turn, _: str) -> None:
    opened = await open_document(turn)
    findings = await asyncio.to_thread(check, opened.document, opened.card.rules)
    errors = [finding for finding in findings if finding.severity is Severity.ERROR]
    warnings = [finding for finding in findings if finding.severity is not Severity.ERROR]
    lines = findings_view(opened.document, errors + warnings, turn.language)
    text, file = with_overflow(lines, "\n", file_name(opened.card, "check.md"), turn.language)
    total = Phrase("findings-total", title=opened.card.title, errors=len(errors), warnings=len(warnings))
    turn.say(total, text, file=file)


async def list_terms(turn: Turn, _: str) -> None:
    opened = await open_document(turn)
    document = opened.document
    terms, uses = await asyncio.to_thread(lambda: (defined_terms(document), term_uses(document)))
    sections = {section.id: section for section in document.walk()}
    lines = [
        turn.text(
            Phrase(
                "terms-line", name=t.name, place=name_of(sections[t.section]), count=len(uses.get(t.name, ()))
            )
        )
        for t in terms
    ]
    text, file = with_overflow(lines, "\n", file_name(opened.card, "terms.md"), turn.language)
    turn.say(text or Phrase("terms-none"), file=file)


async def list_references(turn: Turn, words: str) -> None:
    opened = await open_document(turn)
    if not words:
        raise Refusal("refs-usage")
    section = only_section(opened.document, words)
    inside, sections = {part.id for part in section.walk()}, {one.id: one for one in opened.document.walk()}
    found = await asyncio.to_thread(references, opened.document)
    cites = dict.fromkeys(one.text for one in found if one.section in inside)
    cited_by = dict.fromkeys(
        (one.section, one.text) for one in found if one.section not in inside and inside & set(one.targets)
    )
    lines = [Phrase("refs-out", name=name_of(section), count=len(cites))]
    lines += [Phrase("list-item", text=text) for text in cites]
    lines += [Phrase("refs-in", count=len(cited_by))]
    lines += [Phrase("refs-line", place=name_of(sections[source]), text=text) for source, text in cited_by]
    text, file = with_overflow(
        list(map(turn.text, lines)), "\n", file_name(opened.card, "refs.md"), turn.language
    )
    turn.say(text, file=file)
