"""Styled text that no platform has to parse, so no character is ever mistaken for markup."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum


class Style(StrEnum):
    BOLD = "bold"
    ITALIC = "italic"
    STRIKE = "strike"
    CODE = "code"
    PRE = "pre"
    COMMAND = "command"  # `/name arguments`, which each platform spells its own way
    DELETED = "deleted"
    INSERTED = "inserted"
    MENTION = "mention"  # notifies the person whose id on the platform is the span's `url`


@dataclass(frozen=True)
class Span:
    text: str
    styles: frozenset[Style] = frozenset()
    url: str = ""


@dataclass(frozen=True)
class RichText:
    spans: tuple[Span, ...] = ()

    @classmethod
    def of(cls, text: str, *styles: Style) -> "RichText":
        return cls((Span(text, frozenset(styles)),) if text else ())

    @classmethod
    def merged(cls, spans: Iterable[Span]) -> "RichText":
        result: list[Span] = []
        for span in spans:
            if result and (result[-1].styles, result[-1].url) == (span.styles, span.url):
                result[-1] = Span(result[-1].text + span.text, span.styles, span.url)
            elif span.text:
                result.append(span)
        return cls(tuple(result))

    @classmethod
    def join(cls, separator: str, pieces: Iterable["RichText"]) -> "RichText":
        """Joins the pieces that are not empty."""
        spans = [span for piece in pieces if piece for span in (Span(separator), *piece.spans)]
        return cls.merged(spans[1:])

    @property
    def plain(self) -> str:
        return "".join(span.text for span in self.spans)

    def __bool__(self) -> bool:
        return bool(self.spans)

    def __add__(self, other: "RichText") -> "RichText":
        return RichText.merged(self.spans + other.spans)

    def slice(self, start: int, end: int) -> "RichText":
        spans, position = [], 0
        for span in self.spans:
            if position >= end:
                break
            if text := span.text[max(start - position, 0) : end - position]:
                spans.append(span if text is span.text else Span(text, span.styles, span.url))
            position += len(span.text)
        return RichText(tuple(spans))

    def split(self, fits: Callable[["RichText"], bool]) -> list["RichText"]:
        """Cuts into messages that each fit, at the best break near the limit. Only white space is lost."""
        plain, parts, start = self.plain.rstrip(), [], 0
        while start < len(plain):
            end = self._furthest(start, len(plain), fits)
            if end < len(plain):
                end = _break_before(plain, start, end)
            if kept := plain[start:end].rstrip():
                parts.append(self.slice(start + len(kept) - len(kept.lstrip("\n")), start + len(kept)))
            start = end
        return parts

    def _furthest(self, start: int, end: int, fits: Callable[["RichText"], bool]) -> int:
        if fits(self.slice(start, end)):
            return end
        low, high = start + 1, end
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if fits(self.slice(start, middle)) else (low, middle)
        return low


def _break_before(text: str, start: int, end: int) -> int:
    for separator in ("\n\n", "\n", ". ", " "):
        found = text.rfind(separator, (start + end) // 2, end)
        if found > start:
            return found + len(separator)
    return end


def excerpt(text: str, longest: int = 50) -> str:
    """Its beginning, on one line."""
    line = " ".join(text[: 4 * longest].split())
    return line if len(line) <= longest else line[: _break_before(line, 0, longest)].rstrip() + "…"
