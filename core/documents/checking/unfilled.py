"""Blanks that are still to be filled in."""

import re
from collections.abc import Iterator, Sequence

from core.documents.checking.findings import Finding, Severity, quoted
from core.documents.terms.passages import Passage
from core.texts import Phrase

_BLANK = re.compile(
    r"(?=[_\[{<.…T●X«])(?:«\s*_*+\s*»|_{3,}+|(?<![^\W\d])__(?![^\W\d])|[.…]{5,}+(?!\s*\d+\s*$)|…{2,}+(?![.…]*\s*\d+\s*$)"
    r"|\bT(?:B[DCA]|ODO)\b|(?<![\w.])X{4,}\b"
    r"|\[++(?P<bracket>[^\[\]]{0,200}+)\]++|\{\{?[^\W\d][^{}\n:;=]{0,80}+\}\}?|\{\{ [\w. ]{1,80}+\}\}"
    r"|<(?P<angle>[^\W\d_][^<>@:/=\n]{1,80}+)>)",
    re.MULTILINE,
)
_NO_BLANK = re.compile(
    r"[\^!].*|\d{1,4}[a-z]?|[a-z]|[ivx]{2,4}|[xX✓]|sic|\.\.\.|…|\*{1,2}|[A-Z]\d+"  # notes, labels, ticks, omissions
    r"|(?i:.*\b(?:repealed|reserved|omitted|deleted|revoked|not used|left blank|follows?|утратил\w*|исключен\w*"
    r"|end of)\b.*)"
    r"|\d+ (?:FR|F\.R\.|Stat\.) \d+.*",  # a source note
    re.DOTALL,
)
_LINK_NAME = re.compile(r"^\[([^\]\n]{1,80})\]: ", re.MULTILINE)
_SIGNED_HERE = re.compile(r"(?:\bBy|Signature|Signed|[Пп]одпись)\W{0,3}\Z")
_SIGNATURE = re.compile(r"\s*[(/]\s*(?:подпись|signature)", re.IGNORECASE)


def blanks(passages: Sequence[Passage]) -> Iterator[Finding]:
    """One finding for each line that has blanks."""
    links = {
        name.lower()
        for passage in passages
        if "]: " in passage.source
        for name in _LINK_NAME.findall(passage.source)
    }
    for passage in passages:
        text = passage.text
        lines: dict[int, list[re.Match[str]]] = {}
        line, position = 0, 0
        for match in _BLANK.finditer(text, passage.start if passage.title else 0):
            if _is_blank(passage, match, links):
                line, position = line + text.count("\n", position, match.start()), match.start()
                lines.setdefault(line, []).append(match)
        for matches in lines.values():
            message = Phrase("check-blank", words=_with_context(text, matches[0].start(), matches[-1].end()))
            yield Finding("blank", Severity.WARNING, passage.section.id, message)


def _is_blank(passage: Passage, match: re.Match[str], links: set[str]) -> bool:
    text, (start, end) = passage.text, match.span()
    if match["bracket"] is not None:
        inside = match["bracket"]
        is_checkbox = inside == " " and text[max(0, start - 2) : start].strip(" \n-*|") == ""
        is_in_word = text[start - 1 : start].isalpha() or text[end : end + 1].isalpha()  # Part[y/ies], [t]he
        return not (
            _NO_BLANK.fullmatch(inside)
            or inside.lower() in links
            or is_checkbox
            or (is_in_word and inside.isalpha())
        )
    if match["angle"] is not None:
        return not match["angle"].endswith(" ") and "." not in match["angle"]
    if match[0].startswith("_"):
        alone = (
            not text[max(0, start - 80) : start].rpartition("\n")[2].strip()
            and not text[end : end + 80].partition("\n")[0].strip()
        )
        if alone and start > passage.body_start:
            return bool(re.match(r"\s*\((?!подпись|signature)", text[end : end + 80]))  # else a ruled line
        return not (_SIGNED_HERE.search(text, max(0, start - 15), start) or _SIGNATURE.match(text, end))
    return True


def _with_context(text: str, start: int, end: int) -> str:
    before = text[max(0, start - 60) : start].rpartition("\n")[2]
    after = text[end : end + 60].partition("\n")[0]
    lead = re.search(r"(?:\S+\s*){0,3}\Z", " ".join(before.split()[-3:]) + before[len(before.rstrip()) :])
    tail = re.match(r"\S*(?:\s+\S+)?", after)
    assert lead and tail
    return quoted(re.sub(r"_{5,}", "____", lead[0] + text[start:end] + tail[0]))
