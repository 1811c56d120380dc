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
_RUN_IN = re.compile(
    rf"(?:(?:sure|certainly|конечно)[,!.] )?[*_]*(?:here(?:'s|’s| is)|below is|вот|revised|amended|новая)\b"
    rf"[^:\n]{{0,40}}{_DRAFT}[^:\n]{{0,40}}:[*_]* +(?=\S)",
    re.IGNORECASE,
)
# Where the draft begins, if something else came first.
_START = re.compile(
    rf"(?<=\S)\s*\n(?:[#*_ ]*(?:revised|rewritten|amended|new|новая|новый) {_DRAFT}\w*[*_]*:[*_]* *\n"
    r"\s*(?:<text>)?|<text>)",
    re.IGNORECASE,
)
# The heading of a list of what the model did, which runs to the end of its answer.
_ACCOUNT = re.compile(
    r"\n[#*_ ]*(?:(?:summary of |key |main )?changes(?: made)?|what (?:i )?changed|explanation|rationale"
    r"|reasoning|i(?:'ve| have)? made the following changes|(?:внес[её]нные |основные )?изменения"
    r"|что изменилось|пояснение|я вн[её]с(?:ла)? следующие (?:изменения|правки))[*_ ]*:",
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
    old, foreword = section.content, ""
    if (
        (start := _START.search(answer))
        and start[0].strip().partition("\n")[0] not in old
        and answer[start.end() :].strip()
    ):
        foreword, answer = answer[: start.start()], answer[start.end() :]
    lines, left_out = answer.strip().split("\n"), [foreword.strip(), afterword.strip()]
    for end, remark in ((0, _OPENING), (-1, _CLOSING)):
        while len(lines) > 1 and (
            not (line := lines[end].strip()) or (remark.fullmatch(line) and line not in old)
        ):
            left_out.append(lines.pop(end).strip())
    text = "\n".join(lines).strip()
    if (opening := _RUN_IN.match(text)) and opening[0] not in old:
        text, left_out = text[opening.end() :], [*left_out, opening[0].strip()]
    if (account := _ACCOUNT.search(text)) and account[0].strip() not in old:
        text, left_out = text[: account.start()].strip(), [*left_out, text[account.start() :].strip()]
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
