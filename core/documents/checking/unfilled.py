"""Blanks that are still to be filled in."""

import re
from collections.abc import Iterator, Sequence

from core.documents.blanks import blanks_in, link_names
from core.documents.checking.findings import Finding, Severity, quoted
from core.documents.passages import Passage
from core.documents.prose import Span
from core.texts import Phrase


def blanks(passages: Sequence[Passage]) -> Iterator[Finding]:
    """One finding for each line that has blanks."""
    links = {name for passage in passages for name in link_names(passage.source)}
    for passage in passages:
        text = passage.text
        lines: dict[int, list[Span]] = {}
        line, position = 0, 0
        for start, end in blanks_in(text, passage.body_start, links, passage.start if passage.title else 0):
            line, position = line + text.count("\n", position, start), start
            lines.setdefault(line, []).append((start, end))
        for spans in lines.values():
            message = Phrase("check-blank", words=_with_context(text, spans[0][0], spans[-1][1]))
            yield Finding("blank", Severity.WARNING, passage.section.id, message)


def _with_context(text: str, start: int, end: int) -> str:
    before = text[max(0, start - 60) : start].rpartition("\n")[2].split(" ")[-4:]
    after = text[end : end + 60].partition("\n")[0].split(" ")[:2]
    return quoted(re.sub(r"([_.])\1{4,}", r"\1" * 4, " ".join(before) + text[start:end] + " ".join(after)))
