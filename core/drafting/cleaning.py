"""Keeps what a model says around its draft out of the document."""

import re

from core.documents.parsing import cut_at_other_unit
from core.documents.tree import Document, Section

_WRAPPED = re.compile(r"<text>(.*?)(?:</text>|\Z)|^```\w*\n(.*?)(?:^```|\Z)", re.DOTALL | re.MULTILINE)
_OPENING = re.compile(
    r"\A[*_]*(?:(?:sure|certainly|of course|okay|конечно|хорошо)\b[^\n]{0,160}[:!.]"
    r"|(?:here(?:'s|’s| is| are)|below is|вот|ниже)\b[^\n]{0,160}:"
    r"|(?:the )?(?:new|revised|rewritten|shortened|shorter|amended) (?:text|version|section)\b[^\n]{0,40}:"
    r"|(?:новая|исправленная|сокращ[её]нная) редакция[^\n]{0,40}:"
    r"|(?:document|section): [^\n]*)[*_]*\s*\n",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    r"\n\s*[*_(]*(?:let me know|i hope|i have|i've|this (?:version|revision|rewrite)"
    r"|надеюсь|дайте знать|я )[^\n]*\Z",
    re.IGNORECASE,
)
_QUOTED = re.compile(r'"([^"]+)"|“([^“”]+)”|«([^«»]+)»')


def clean_draft(document: Document, section: Section, answer: str) -> str:
    """Anything that the section itself already had is wording, not a remark, and stays."""
    old, text = section.content, answer.strip()
    if "```" not in old and (wrapped := _WRAPPED.search(text)):
        text = (wrapped[1] or wrapped[2] or "").strip()
    text = text.partition("</text>")[0].strip()
    for remark in (_OPENING, _CLOSING):
        while (found := remark.search(text)) and found[0].strip() not in old:
            text = (text[: found.start()] + text[found.end() :]).strip()
    if (quoted := _QUOTED.fullmatch(text)) and not _QUOTED.fullmatch(old.strip()):
        text = next(filter(None, quoted.groups()))
    return cut_at_other_unit(document, section, text).strip()
