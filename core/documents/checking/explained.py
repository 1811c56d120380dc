"""Names that a document accounts for without defining them."""

import re
from collections.abc import Iterator, Sequence

from core.documents.passages import Passage

QUOTATION = re.compile(r"«[^«»]{1,400}»|“[^“”]{1,200}”|\"(?=\w)[^\"]{1,400}\"")

_ROW = re.compile(r"^\|\s*(?:\*\*([^*|]{2,60})\*\*[^|\n]*|([^|*\n]{2,60}))\|[^\w\n]*\w", re.MULTILINE)
_FIELD = re.compile(r"\|\s*+\**+([^\W\d_][^|*:\n]{1,40}):\**+ ++[^\s|]")  # "| PROVIDER: Acme |"
_HEADING = re.compile(r"^#{1,6} ([^\n:]{2,100})", re.MULTILINE)
_BORROWS = re.compile(
    r"apitali[sz]ed\s+(?:terms|words)\b[^.]{0,80}?\bnot\s+(?:\w+\s+)?defined\b[^.]{0,80}?\b(?:meanings?|defined)\b"
)


def explained_names(passages: Sequence[Passage]) -> Iterator[str]:
    """Those put in quotes, those that head a row or a field of a cover page, and linked documents' names."""
    for passage in passages:
        yield from (match[0] for match in QUOTATION.finditer(passage.text) if len(match[0]) < 60)
        yield from (match[1] or match[2] for match in _ROW.finditer(passage.source))
        yield from _FIELD.findall(passage.source)
        for start, end in passage.inside("[", "<a "):
            words = passage.text[start:end].split()
            yield from (" ".join(words[skip:]) for skip in (0, 1) if len(words) > skip + 1)


def headings(passages: Sequence[Passage]) -> Iterator[str]:
    for passage in passages:
        yield passage.section.title
        yield from _HEADING.findall(passage.section.body)


def borrows_terms(passages: Sequence[Passage]) -> bool:
    """Whether it says that the terms it does not define are defined in another document."""
    return any(_BORROWS.search(passage.text) for passage in passages)
