"""Writes a paragraph's spans as Markdown that reads back as exactly the same words."""

import re
from collections.abc import Iterator
from itertools import groupby
from urllib.parse import quote

from adapters.formats.reading.blocks import Look, Span
from core.documents.readable import RAISED, inline
from core.documents.tree import Markup

Marks = dict[str, tuple[str, str]]

_MARKDOWN: Marks = {
    "struck": ("~~", "~~"),
    "bold": ("**", "**"),
    "italic": ("*", "*"),
    "underlined": ("<u>", "</u>"),
}
_HTML: Marks = _MARKDOWN | {"struck": ("<s>", "</s>"), "bold": ("<b>", "</b>"), "italic": ("<i>", "</i>")}

# Only what would be taken for markup, so that [blanks], ______ and R&D stay as typed.
_SPECIAL = re.compile(
    r"[\\*`]|(?<!\w)_{1,2}(?![_\s»”])|\](?=\(|: )|\[(?=\^)|<(?=[A-Za-z/!])|&(?=#?\w+;)|\+\++|~~+"
)
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff\ufffe\uffff]")
_SPACES = re.compile(r"[^\S\xa0]{2,}|[^\S \xa0]")
_INDEX = re.compile(r"\d+(?:[-.–]\d+)+")


def marked_lines(spans: list[Span]) -> list[str]:
    """One string for each line that a manual break makes."""
    lines: list[list[Span]] = [[]]
    for span in _joined(spans):
        first, *others = span.text.split("\n")
        lines[-1].append(Span(first, span.look))
        lines += [[Span(other, span.look)] for other in others]
    return [_line(line) for line in lines]


def _joined(spans: list[Span]) -> Iterator[Span]:
    """Word cuts runs anywhere, and markup is recognised only in whole text."""
    for look, run in groupby(_levelled(spans), lambda span: span.look):
        texts = [span.text for span in run]
        if look.footnote:
            yield from (Span(text, look) for text in texts)
        else:
            yield Span(_INVISIBLE.sub("", "".join(texts)), look)


def _levelled(spans: list[Span]) -> Iterator[Span]:
    """An index keeps to its number: 12¹, or 12.1-1 where superscript digits cannot spell it."""
    previous = Span("")
    for look, run in groupby(spans, lambda span: span.look):
        if look.footnote:
            yield from run
            continue
        text = "".join(span.text for span in run)
        if look.raised:
            is_index = previous.text[-1:].isdigit() and _INDEX.match(text)
            text = f".{text}" if is_index else text.translate(RAISED)
        if look.raised or (text.isspace() and previous.text):
            look = previous.look
        previous = Span(text, look)
        yield previous


def _line(spans: list[Span]) -> str:
    if not any(any(span.look) for span in spans):
        return _tidy(_escaped("".join(span.text for span in spans)))
    words = " ".join("".join(f"[^{text}]" if look.footnote else text for text, look in spans).split())
    # Asterisks cannot open or close everywhere; tags can.
    for marks in (_MARKDOWN, _HTML):
        line = _tidy(_nested(spans, ("link", *marks), marks))
        if inline(line, Markup.MARKDOWN) == words:
            return line
    return _tidy(_escaped(words))


def _nested(spans: list[Span], traits: tuple[str, ...], marks: Marks) -> str:
    if not traits:
        return "".join(f"[^{text}]" if look.footnote else _escaped(text) for text, look in spans)
    trait, place = traits[0], Look._fields.index(traits[0])
    pieces = []
    for value, run in groupby(spans, lambda span: span.look[place]):
        inner = _nested(list(run), traits[1:], marks)
        words = inner.strip()
        if value and words != value and words.strip(".,;:"):
            opening, closing = marks.get(trait) or ("[", f"]({quote(str(value), safe='%/:?=&#@+,;')})")
            inner = inner.replace(words, opening + words + closing, 1)
        pieces.append(inner)
    return "".join(pieces)


def _escaped(text: str) -> str:
    return _SPECIAL.sub(lambda match: "\\" + "\\".join(match[0]), text)


def _tidy(line: str) -> str:
    return _SPACES.sub(" ", line).strip()
