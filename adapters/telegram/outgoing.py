"""Writes styled text as plain text with entities, so that nothing needs escaping."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from aiogram.types import InlineKeyboardButton, InlineKeyboardMarkup, MessageEntity

from core.replies import Button
from core.richtext import RichText, Span, Style

MAX_UNITS = 4096
MAX_ENTITIES = 100  # further ones are dropped without a word
MAX_LINK_BYTES = 6000  # all entities together may take about 9,500
ROW_CHARACTERS = 30  # about what a phone shows without cutting labels

_MARKS = {
    Style.BOLD: "bold",
    Style.ITALIC: "italic",
    Style.STRIKE: "strikethrough",
    Style.DELETED: "strikethrough",
    Style.INSERTED: "underline",
}
_WEB_ADDRESS = re.compile(
    r"https?://(?:[a-z0-9][a-z0-9-]{0,62}\.){1,8}[a-z][a-z0-9-]{1,62}(?::[1-9][0-9]{0,3})?(?:[/?#][!-~]{0,2000})?",
    re.I | re.A,
)
# What Telegram would make a mention or a command link of, unless it is part of a web address.
_LIVE = re.compile(
    rf"(?ai:{_WEB_ADDRESS.pattern})|(?P<live>(?<!\w)@[A-Za-z0-9_]{{3,32}}(?!\w)"
    r"|(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/<>]))"
)
_DIFFERENCE = frozenset({Style.DELETED, Style.INSERTED})
_LITERAL = frozenset({Style.CODE, Style.PRE, Style.COMMAND})
_BLANK = re.compile(r"[\s\x00-\x1f\u200b-\u200f\u202e\u2800\ufeff]*")


class _Mark(NamedTuple):
    type: str
    offset: int
    length: int
    url: str | None


def fits(text: RichText) -> bool:
    if len(text.plain) > MAX_UNITS:
        return False
    plain, marks = _lay_out(text)
    link_bytes = sum(len(mark.url or "") for mark in marks)
    return _units(plain) <= MAX_UNITS and len(marks) <= MAX_ENTITIES and link_bytes <= MAX_LINK_BYTES


def render(text: RichText) -> tuple[str, list[MessageEntity]]:
    plain, marks = _lay_out(text)
    if _BLANK.fullmatch(plain):
        return "…", []
    return plain, [MessageEntity(**mark._asdict()) for mark in marks[:MAX_ENTITIES]]


def keyboard(buttons: Sequence[Button]) -> InlineKeyboardMarkup | None:
    rows: list[list[InlineKeyboardButton]] = []
    for button in buttons:
        labels = [button.label, *(key.text for key in rows[-1])] if rows else []
        if not labels or len(labels) > 4 or len(labels) * max(map(len, labels)) > ROW_CHARACTERS:
            rows.append([])
        rows[-1].append(InlineKeyboardButton(text=button.label, callback_data=button.data))
    return InlineKeyboardMarkup(inline_keyboard=rows) if rows else None


def _lay_out(text: RichText) -> tuple[str, list[_Mark]]:
    pieces, marks, offset = [], [], 0
    for span in _defused(list(_with_usable_links(text))):
        piece = span.text.encode(errors="replace").decode()  # half an emoji cannot be sent
        length = _units(piece)
        marks += [_Mark(kind, offset, length, span.url or None) for kind in _kinds(span) if length]
        pieces.append(piece)
        offset += length
    return "".join(pieces), [m if m.type == "text_link" else m._replace(url=None) for m in marks]


def _with_usable_links(text: RichText) -> Iterator[Span]:
    """One bad URL would have the whole message refused, so it is written out after its label instead."""
    for url, group in groupby(text.spans, lambda span: span.url):
        spans = list(group)
        if Style.MENTION in spans[0].styles:  # one who writes as a channel cannot be mentioned
            yield from (Span(span.text, url=f"tg://user?id={url}" if url.isdigit() else "") for span in spans)
            continue
        if not url or _WEB_ADDRESS.fullmatch(url):
            yield from spans
            continue
        yield from (Span(span.text, span.styles) for span in spans)
        if len(url) <= 300 and url.removeprefix("mailto:") != "".join(span.text for span in spans):
            yield Span(f" ({url})")


def _defused(spans: list[Span]) -> Iterator[Span]:
    """Telegram finds `@name` and `/word` in any text but code and links, so they are made code."""
    plain, start = "".join(span.text for span in spans), 0
    if "@" not in plain and "/" not in plain:
        yield from spans
        return
    found = deque(match.span() for match in _LIVE.finditer(plain) if match["live"])
    for span in spans:
        end = start + len(span.text)
        while found and found[0][0] < end:
            first, last = found.popleft()
            if span.url or (span.styles & _LITERAL and not span.styles & _DIFFERENCE):
                continue
            # Code cannot be struck out, so in a comparison only the sign is made code. That is enough.
            last = first + 1 if span.styles & _DIFFERENCE else min(last, end)
            yield replace(span, text=plain[start:first])
            yield Span(plain[first:last], frozenset({Style.CODE}))
            start = last
        yield replace(span, text=plain[start:end])
        start = end


def _kinds(span: Span) -> list[str]:
    """Code and pre cannot share text with any other entity."""
    marks = sorted({_MARKS[style] for style in span.styles if style in _MARKS})
    if span.url:
        return ["text_link", *marks]
    if span.styles & _DIFFERENCE:
        return marks
    if Style.PRE in span.styles:
        return ["pre"]
    if Style.COMMAND in span.styles:
        # A tap on a plain command sends it without its arguments; a tap on code copies all of it.
        return ["code"] if len(span.text.split()) > 1 else []
    return ["code"] if Style.CODE in span.styles else marks


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
