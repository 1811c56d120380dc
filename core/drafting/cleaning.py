"""Keeps what a model says around its draft out of the document.

Losing a line of wording is worse than keeping a remark, so only talk about the editing itself is taken out.
"""

import re
from dataclasses import dataclass

from core.documents.parsing import cut_at_other_unit
from core.documents.tree import Document, Section

_DRAFT = r"(?:version|text|section|wording|draft|rewrite|revision|редакци|вариант|верси|текст)"
_OPENING = re.compile(
    r"[*_]*(?:(?:sure|certainly|of course|okay|конечно)(?:[,!.].{0,160})?|section: .*"
    rf"|(?:here(?:'s|’s| is| are)|below is|вот)\b.{{0,60}}{_DRAFT}.{{0,100}}[:.]"
    r"|(?:the )?(?:new|revised|rewritten|short(?:ened|er)|amended|нов\w+|сокращ\w+) "
    rf"{_DRAFT}.{{0,40}}:)[*_]*",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    r"[*_(]*(?:let me know|i hope this|надеюсь, |дайте знать|this (?:version|revision|rewrite) "
    r"|i(?:'ve|’ve| have)? (?:removed|shortened|rewritten|rewrote|revised|condensed|kept the)\b"
    r"|я (?:сократил|убрал|переписал|сохранил)).*",
    re.IGNORECASE,
)
_WRAPPED = re.compile(
    r'<text>(.*)|```\w*\n((?:(?!```).)*)(?:```)?|"([^"]+)"|“([^“”]+)”|«([^«»]+)»',
    re.DOTALL,
)


@dataclass(frozen=True)
class Cleaned:
    text: str
    left_out: tuple[str, ...]  # for the person to see


def clean_draft(document: Document, section: Section, answer: str) -> Cleaned:
    """Anything that the section itself already had is wording, and stays."""
    answer, _, afterword = answer.partition("</text>")  # our own frame, which small models repeat
    old, lines, left_out = section.content, answer.strip().split("\n"), [afterword.strip()]
    for end, remark in ((0, _OPENING), (-1, _CLOSING)):
        if len(lines) > 1 and remark.fullmatch(line := lines[end].strip()) and line not in old:
            left_out.append(lines.pop(end).strip())
    text = "\n".join(lines).strip()
    if (wrapped := _WRAPPED.fullmatch(text)) and not _WRAPPED.fullmatch(old.strip()):
        text = "".join(filter(None, wrapped.groups())).strip()
    kept = cut_at_other_unit(document, section, text).strip()
    if kept and (beyond := text[text.rfind(kept) + len(kept) :].strip()):
        left_out.append(beyond)
    return Cleaned(kept, tuple(filter(None, left_out)))


def finished(text: str) -> str:
    """An answer that was cut off, up to its last whole sentence."""
    ends = list(re.finditer(r"[^\W\d][)\]]?[.;](?=\s)", text + " "))
    return text[: ends[-1].end()] if ends else text
