"""The mechanical check of one draft, in its place in the document."""

import re
from dataclasses import replace

from core.documents.checking import Finding, Rules, check
from core.documents.edits import SetText
from core.documents.readable import heading, inline
from core.documents.tree import Document, Section
from core.texts import Phrase

# These need the whole finished text to be judged, or are meant.
_NOT_YET = {"blank", "unused-term", "undefined-term", "empty-section"}
_STUB = 200  # characters: a repealed unit is known by its text, which is never longer
_SENTENCE = re.compile(r"[^\W\d][^.!?;\n]{70,}")


def faults(document: Document, section: Section, text: str, rules: Rules) -> list[Phrase]:
    """Those that the text brings, and the saved section does not have."""
    # Only the others' numbers and titles matter here, and reading their words would grow with the document.
    bare = replace(document, sections=tuple(_bare(one, section) for one in document.sections))
    drafted = SetText(section.id, text).apply(document).document.get(section.id)
    assert drafted is not None
    known = {repr(finding.message) for finding in _inside(bare, section, rules)}
    found = (finding.message for finding in _inside(bare.replacing(drafted), drafted, rules))
    return [*(message for message in found if repr(message) not in known), *_copied(document, section, text)]


def _inside(document: Document, section: Section, rules: Rules) -> list[Finding]:
    ids = {one.id for one in section.walk()}
    return [one for one in check(document, rules) if one.section in ids and one.rule not in _NOT_YET]


def _bare(one: Section, kept: Section) -> Section:
    if one.id == kept.id:
        return one
    body = one.body if len(one.body) <= _STUB else one.body[:_STUB].rpartition(" ")[0] + "\n\n"
    return replace(one, body=body, children=tuple(_bare(child, kept) for child in one.children))


def _copied(document: Document, section: Section, text: str) -> list[Phrase]:
    """Small models repeat the notes that they were given."""
    new = [sentence for sentence in _SENTENCE.findall(text) if sentence not in section.content]
    return [
        Phrase("draft-repeats", name=heading(other), words=inline(sentence, document.markup)[:120])
        for other in (document.articles if new else ())
        for sentence in [sentence for sentence in new if sentence in other.content][:1]
    ][:2]
