"""A source's words as a reader sees them, each traceable to its place in the source.

`readable` only goes one way. Finding words needs the marks gone; changing them needs the way back.
"""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from core.documents.readable import COMMENT, FRONT_MATTER, INVISIBLE, RAISED, TAG
from core.documents.tree import Markup

Span = tuple[int, int]

_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_MARK = re.compile(
    rf"""(?=[\\<&!\[\]*_+~`\#>\n{{{INVISIBLE}])(?:
      (?P<hidden>{_INVISIBLE.pattern}|{COMMENT.pattern}|\\(?=\r?\n)|\{{\#[\w-]{{1,80}}\}}
        |^(?:>[ ]?)++(?:\#{{1,6}}[ ])?|^\#{{1,6}}[ ]|^\[[^\]\n^]{{1,80}}\]:[ ](?:http|mailto|\#|/)[^\n]*+)
    | \\(?P<escape>[!-/:-@\[-`{{-~])
    | <sup>(?P<raised>[0-9]{{1,3}})</sup>
    | (?P<tag>(?i:{TAG}))
    | (?P<entity>&\#?\w{{1,30}};)
    | (?P<bracket>!?\[)
    | (?P<target>\](?:\((?:[^()\s]++|\([^()\s]*+\))*+(?:[ ]"[^"\n]{{0,200}}+")?\)|\[[\w-]{{1,40}}\])?)
    | (?P<run>\*++|_++|\+\++|~~+|`++)
    | (?P<gap>\n[ \t\r]*+(?=\n)))""",
    re.MULTILINE | re.VERBOSE,
)
_TITLE_FIELD = re.compile(r"^title: *+['\"]?([^\n]*?)['\"]?\r?$", re.MULTILINE)
_SPACED_TAGS = frozenset({"br", "hr", "p", "li", "tr", "td", "th"})


@dataclass(frozen=True)
class Pair:
    """Two marks in the source that make sense only together: emphasis, a tag, a link."""

    opener: Span
    closer: Span


class Prose:
    """`text` is the source without marks. Line breaks and other white space stay as they are."""

    def __init__(self, source: str, markup: Markup) -> None:
        self.source = source
        self.markup = markup
        self.pairs: list[Pair] = []
        if markup is Markup.MARKDOWN:
            self.marks = sorted(self._markdown())
        else:
            self.marks = [(*match.span(), "") for match in _INVISIBLE.finditer(self.source)]
        pieces: list[str] = []
        self._shown, self._written = [0], [0]  # where the two run in step again after each mark
        for start, end, stands_for in self.marks:
            pieces += [self.source[self._written[-1] : start], stands_for]
            self._shown.append(self._shown[-1] + start - self._written[-1] + len(stands_for))
            self._written.append(end)
        self.text = "".join(pieces) + self.source[self._written[-1] :]

    def written(self, position: int) -> Span:
        """The source of one character of `text`."""
        run = bisect_right(self._shown, position) - 1
        start = self._written[run] + position - self._shown[run]
        if run < len(self.marks) and start >= self.marks[run][0]:
            return self.marks[run][:2]
        return start, start + 1

    def span(self, start: int, end: int) -> Span:
        """Where `text[start:end]`, which is not empty, lies in the source."""
        return self.written(start)[0], self.written(end - 1)[1]

    def shown(self, offset: int) -> int:
        """The position in `text` of an offset in the source."""
        run = bisect_right(self._written, offset) - 1
        if run < len(self.marks):
            offset = min(offset, self.marks[run][0])
        return self._shown[run] + offset - self._written[run]

    def inside(self, *openers: str) -> list[Span]:
        """The stretches of `text` within marks that open in one of these ways."""
        return sorted(
            (self.shown(pair.opener[1]), self.shown(pair.closer[0]))
            for pair in self.pairs
            if self.source.startswith(openers, pair.opener[0])
        )

    def _markdown(self) -> Iterator[tuple[int, int, str]]:
        """Each mark's span in the source, and what a reader sees in its place."""
        position = 0
        if front := FRONT_MATTER.match(self.source):
            position = front.end()
            title = _TITLE_FIELD.search(front[0])
            yield (0, title.start(1) if title else position, "")
            if title:
                yield (title.end(1), position, "\n")
        waiting: dict[str, list[Span]] = {}
        for match in _MARK.finditer(self.source, position):
            match match.lastgroup:
                case "hidden":
                    yield (*match.span(), "")
                case "escape":
                    yield (*match.span(), match["escape"])
                case "raised":
                    yield (*match.span(), match["raised"].translate(RAISED))
                case "entity" if (character := html.unescape(match[0])) != match[0]:
                    yield (*match.span(), _INVISIBLE.sub("", character))
                case "tag":
                    yield (*match.span(), self._tag(match, waiting))
                case "bracket":
                    waiting.setdefault("[", []).append(match.span())
                case "target" if waiting.get("["):
                    opener = waiting["["].pop()
                    if match[0] != "]":
                        yield from self._paired(opener, match.span())
                case "run":
                    yield from self._emphasis(match, waiting)
                case "gap":
                    waiting.clear()

    def _tag(self, match: re.Match[str], waiting: dict[str, list[Span]]) -> str:
        name = re.split(r"\W", match[0].lstrip("</"), maxsplit=1)[0].lower()
        if name in _SPACED_TAGS:
            return " "
        if not match[0].startswith("</"):
            waiting.setdefault(name, []).append(match.span())
        elif waiting.get(name):
            self.pairs.append(Pair(waiting[name].pop(), match.span()))
        return ""

    def _emphasis(
        self, match: re.Match[str], waiting: dict[str, list[Span]]
    ) -> Iterator[tuple[int, int, str]]:
        (start, end), sign = match.span(), match[0][0]
        before, after = self.source[start - 1 : start] or " ", self.source[end : end + 1] or " "
        opens, closes = not after.isspace(), not before.isspace() or match[0] == "**"
        if sign in "_+":  # also blanks, «___», snake_case and C++
            opens = opens and not before.isalnum() and after not in "»”,.)"
            closes = closes and not after.isalnum() and before not in "«“"
        if end - start > (2 if sign == "_" else 3) or (before.isdigit() and after.isdigit()):
            return
        stack = waiting.setdefault(sign, [])
        while closes and stack and start < end:
            first, last = stack[-1]
            if last - first != end - start and max(last - first, end - start) < 3:
                break  # * never pairs with **, but *** pairs with either
            width = min(last - first, end - start)
            stack[-1:] = [(first, last - width)] if last - width > first else []
            yield from self._paired((last - width, last), (start, start + width))
            start += width
        if opens and start < end:
            stack.append((start, end))

    def _paired(self, opener: Span, closer: Span) -> list[tuple[int, int, str]]:
        self.pairs.append(Pair(opener, closer))
        return [(*opener, ""), (*closer, "")]
