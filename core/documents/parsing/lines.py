"""Reads a text into lines that know their label, title and layout, but not yet their place in the tree."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from core.documents.parsing import titles
from core.documents.parsing.labels import is_first, order
from core.documents.parsing.markers import DIVISIONS, REACH, Marker, read_marker
from core.documents.readable import FRONT_MATTER, LISTED_HEADING, LazyLists, inline
from core.documents.tree import Markup

# Below Markdown's six levels come the lines that only look like headings.
BOLD, CAPITALS, CAPTION, PLAIN = 7, 8, 9, 10

_SPLIT_LABEL = r"(?:ARTICLE|SECTION) ?\r?\n(?=[\dIVXL]{1,6}\.?\s)"  # by a converter, before the number
_LINE = re.compile(rf"^[^\S\n]*+(?:{_SPLIT_LABEL})?\S[^\n]*+", re.MULTILINE)
_HEADING = re.compile(rf"(?:\ufeff? {{0,3}}|\s*+{LISTED_HEADING})(#{{1,6}})(?:\s|$)|\s*+<h([1-6])\b")
_UNDERLINE = re.compile(r"[\s*]*+(={3,}+|-{3,}+|~{4,}+)[\s*]*+")
_BOLD = re.compile(
    r"\s*+(?:[\w.]{1,8}\s++)?(?:\*\*(?:[^*]++|\*\*\s?\*\*)++\*\*|__[^_]++__|<(b|strong)>[^<]++</\1>)[.:]?\s*+"
)
_FENCE = re.compile(r"\s*+(```|~~~)(?![^`]*+`|~*+\s*+$(?<=~{5}))")
_OPENS_WORDS = re.compile(r"(?<=[\s;])(?:[*_]|<\w)")
_LONE_NUMBER = re.compile(r"(?:#++ )?([0-9]{1,3})")
_RUSSIAN = re.compile(r"[А-ЯЁ]")
_CLOSES_SENTENCE = re.compile(r"(?:[.:;!?—–][\"'»”’)\]*_]*+|[;,] (?:and|or|и|или)|[>|)\]*_])$")


@dataclass(slots=True, eq=False)
class Line:
    start: int
    source: str
    indent: int
    spaced: bool  # a blank line, or nothing, comes before it
    level: int = PLAIN
    marker: Marker | None = None
    title: str = ""
    head_end: int = 0  # the offset in the text at which the words after the label and title begin
    alone: bool = False  # no text follows the label and title on their line
    wrapped: bool = False  # it seems to continue the sentence of the line before
    inert: bool = False  # code, a quotation or a contents entry: never a unit

    @property
    def end(self) -> int:
        return self.start + len(self.source)

    @property
    def word(self) -> str:
        return self.marker.word if self.marker else ""

    @property
    def label(self) -> str:
        return self.marker.label if self.marker else ""

    @property
    def label_end(self) -> int:
        """The offset in the text of the first words, with any markup that opens them."""
        assert self.marker
        opener = _OPENS_WORDS.search(self.source, self.marker.end, self.marker.rest)
        return self.start + (opener.start() if opener else self.marker.rest)

    def untitled(self) -> "Line":
        """A few plain words with nothing below them are the unit's text, not its title."""
        if self.alone and self.title and self.level > BOLD:
            return replace(self, title="", head_end=self.label_end, alone=False)
        return self


def scan(text: str, markup: Markup) -> list[Line]:
    raw = list(_laid_out(text, markup))
    lines: list[Line] = []
    index = 0
    while index < len(raw):
        line = raw[index]
        index += 1
        if not line.inert:
            line.wrapped = bool(lines) and _continues(lines[-1], line)
            index += _read_head(line, raw[index : index + 5], markup)
            if line.wrapped and line.word and line.alone and (line.title or line.source[-1] != "."):
                # A full heading outweighs a missing full stop on the line before.
                line.wrapped = titles.dangles(lines[-1].source)
        lines.append(line)
        if line.marker and not line.alone:
            lines += _run_in_clauses(line, markup)
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if line.alone:
            limit = following.start if following else len(text)
            gap = text[line.head_end : limit]
            line.head_end = limit if _is_blank(gap) else line.head_end + gap.find("\n") + 1
    if markup is Markup.MARKDOWN:
        _count_lazy_lists(lines)
    return lines


def _count_lazy_lists(lines: list[Line]) -> None:
    lists = LazyLists()
    for line in lines:
        opens_block = bool(line.marker) or line.spaced or line.level < BOLD
        number = lists.number(line.source.lstrip() if line.marker else "", line.indent, opens_block)
        if number and line.marker:
            line.marker = line.marker._replace(label=str(number))


def _is_blank(gap: str) -> bool:
    return not gap.strip(" \t\r\n\xa0=-~*")


def _laid_out(text: str, markup: Markup) -> Iterator[Line]:
    front_matter = FRONT_MATTER.match(text)
    previous: Line | None = None
    fence = ""
    in_comment = False
    for match in _LINE.finditer(text, front_matter.end() if front_matter else 0):
        source = match[0].rstrip()
        opening = source[:REACH]
        words = opening.lstrip()
        indent = len(opening[: len(opening) - len(words)].expandtabs(4))
        spaced = previous is None or text.count("\n", previous.end, match.start()) > 1
        line = Line(match.start(), source, indent, spaced)
        if markup is Markup.MARKDOWN and (fence or in_comment or words.startswith(("```", "~~~", "<!--"))):
            if fence:
                line.inert, fence = True, "" if words.startswith(fence) else fence
            elif in_comment or words.startswith("<!--"):
                line.inert, in_comment = True, "-->" not in source
            elif opened := _FENCE.match(opening):
                line.inert, fence = True, opened[1]
        if not line.inert and (underline := _UNDERLINE.fullmatch(opening)):
            if previous and not spaced and previous.spaced and len(previous.source) < 150:
                previous.level = min(previous.level, 1 if underline[1][0] == "=" else 2)
            continue
        if words.startswith((">", "|")):
            line.inert = True
        if not line.inert:
            line.marker = read_marker(opening)
            if heading := _HEADING.match(opening):
                line.level = len(heading[1]) if heading[1] else int(heading[2])
            elif len(source) < 300 and _BOLD.fullmatch(source):
                line.level = BOLD
            # Under a heading it numbers a section, as in a British act. Anywhere else it numbers a page.
            under_heading = previous and previous.level < BOLD and not previous.marker
            if under_heading and (number := _LONE_NUMBER.fullmatch(words)):
                line.marker = Marker("", number[1], "", len(source), len(source))
                line.level = min(line.level, CAPTION)
        yield line
        previous = line


def _continues(previous: Line, line: Line) -> bool:
    after_heading = previous.alone and not previous.wrapped
    if line.spaced or line.level < PLAIN or after_heading or not 30 < len(previous.source) < 200:
        return False
    if (
        previous.marker
        and line.marker
        and previous.marker.form == line.marker.form
        and not titles.dangles(previous.source)
    ):
        return False
    return not _CLOSES_SENTENCE.search(previous.source[-12:])


def _read_head(line: Line, following: list[Line], markup: Markup) -> int:
    """Finds the line's title and where its head ends. Returns how many more lines the title takes."""
    marker = line.marker
    rest = line.source[marker.rest if marker else 0 :]
    if marker is None and line.level == PLAIN and (len(rest) > 120 or line.wrapped):
        return 0
    if marker and not rest:
        taken = _title_below(line, following, markup)
        if not taken:
            _run_in_below(line, following, markup)
        return taken
    more = _title_continuation(line, following) if marker else []
    if len(rest) < REACH:
        whole = " ".join([rest, *(other.source for other in more)])
        if _fills_line(line, whole, following[len(more) :], markup):
            line.title, line.alone = titles.clean(whole, markup), True
            line.head_end = (more[-1] if more else line).end
            if line.level == PLAIN and (marker or line.spaced or line.title.isupper()):
                line.level = CAPITALS if line.title.isupper() else CAPTION
            return len(more)
    if marker:
        line.title, offset = titles.run_in(line.source, marker, markup) or ("", line.label_end - line.start)
        line.head_end, line.alone = line.start + offset, offset >= len(line.source)
        if not line.title and len(rest) < 80 and following and not following[0].spaced:
            _run_in_below(line, following, markup)
    return 0


def _run_in_below(line: Line, following: list[Line], markup: Markup) -> None:
    """A run-in title that a line break parts from its number, or cuts in two."""
    assert line.marker
    if not following or (below := following[0]).marker or below.inert or line.marker.shape != ".":
        return
    if not "A" <= (line.source[line.marker.rest :] or below.source).lstrip(" *")[:1] <= "Z":
        return
    joined = line.source.ljust(min(below.start - line.start, REACH)) + below.source[:REACH]
    title, offset = titles.run_in(joined, line.marker, markup) or ("", 0)
    if titles.is_english_title(title) and offset < min(len(joined), REACH):
        line.title, line.head_end, line.alone = title, line.start + offset, False


def _fills_line(line: Line, source: str, following: list[Line], markup: Markup) -> bool:
    """Whether all the words after the label are a title."""
    if line.level < BOLD or (line.level == BOLD and line.marker):
        return True
    words = inline(source, markup).strip(" *")
    # A note further on would leave too much before it for the title of a bare number.
    if note := titles.NOTE.search(words if line.word else words[:200]):
        if not note.start():
            return line.word in DIVISIONS
        words = words[: note.start()].rstrip()
    if line.marker is None:
        return words[:1] not in "-+•<([" and titles.is_caption(words, 100) and not _runs_on(line, following)
    if _runs_on(line, following):
        return False
    if line.word and not words.endswith((".", ":", ";", ",")) and (words.isupper() or _RUSSIAN.match(words)):
        return words.isupper() or len(words) < 200 or not titles.reads_as_sentence(words.partition(",")[0])
    if words.endswith((".", ":")) and (run_in := titles.run_in(line.source, line.marker, markup)):
        return run_in[1] >= len(line.source)
    if words.endswith("."):
        longest = 25 if line.word else 5 if line.marker.shape == "." and line.spaced else 0
        if titles.is_phrase(words, longest) and (line.word or not titles.gives_particulars(words)):
            return True
    if line.word:
        return titles.is_caption(words, 400)
    return titles.is_caption(words) and not (len(words) > 60 and titles.reads_as_sentence(words))


def _runs_on(line: Line, following: list[Line]) -> bool:
    """Whether the next line looks like the rest of a hard-wrapped sentence."""
    if not following or (below := following[0]).spaced or below.marker or below.inert:
        return False
    if below.source.lstrip().startswith("(") or line.source.isupper() > below.source.isupper():
        return False
    return _is_lower(below) or (55 < len(line.source) <= 100 and len(below.source) <= 100)


def _is_lower(line: Line) -> bool:
    return line.source.lstrip()[:1].islower()


def _title_continuation(line: Line, following: list[Line]) -> list[Line]:
    """The lines onto which a long title is wrapped, if a break follows them."""
    if line.level < BOLD or not 35 < len(line.source) < 130 or line.source[-1] in ".:;":
        return []
    capitals = line.source[-20:].isupper()
    for count, other in enumerate(following):
        if other.spaced or other.marker or titles.NOTE.match(other.source):
            last = following[count - 1].source if count else ""
            return following[:count] if last and (last[-1] not in ".:;," or line.word == "§") else []
        carries_on = _is_lower(other) or (len(line.source) > 55 and len(other.source) < 100)
        may_wrap = bool(line.word) or _precedes_own_clause(line, following[count:])
        if not (other.source.isupper() if capitals else may_wrap and carries_on):
            break
    return []


def _precedes_own_clause(line: Line, following: list[Line]) -> bool:
    """Whether the next paragraph is the 2.1 of this 2, which leaves the line nothing to be but a heading."""
    below = next((other for other in following if other.spaced or other.marker), None)
    return line.spaced and below is not None and below.label == f"{line.label}.1"


def _title_below(line: Line, following: list[Line], markup: Markup) -> int:
    """A label alone on its line takes the next line as its title, if that looks like one."""
    line.alone, line.head_end = True, line.end
    assert line.marker
    if not following or (below := following[0]).marker or below.inert or len(below.source) > 400:
        return 0
    if not line.word and line.marker.shape != ".":
        return 0
    more = _title_continuation(below, following[1:])
    source = " ".join(other.source for other in [below, *more]).lstrip("# ")
    words = inline(source, markup)
    if not more and below.level > BOLD and _runs_on(below, following[1:]):
        return 0
    if titles.NOTE.match(words) or not (
        below.level <= BOLD or titles.is_caption(words, 250 if line.word else 80)
    ):
        return 0
    line.title, line.head_end = titles.clean(source, markup), (more[-1] if more else below).end
    line.level = min(line.level, CAPITALS if line.title.isupper() else CAPTION)
    return 1 + len(more)


def _run_in_clauses(line: Line, markup: Markup) -> Iterator[Line]:
    """The first subclauses that share their parent's line: "(a)(1) The operator", "3.—(1) A person"."""
    for _ in range(4):
        source = line.source[line.head_end - line.start :]
        marker = read_marker(source) if source.startswith(("(", "\\(")) else None
        if line.alone or not marker or not is_first(order(marker.label)):
            return
        line = Line(line.head_end, source, line.indent + 1, False, marker=marker, wrapped=line.wrapped)
        _read_head(line, [], markup)
        yield line
