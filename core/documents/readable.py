"""A document's words as a reader sees them, for chat, diffs and prompts.

A CommonMark renderer would renumber lists, take indented clauses for code and blanks for rules, so marks
are removed in place. Every pattern is bounded or possessive, which keeps the time linear.
"""

import html
import re
from collections.abc import Iterator

from core.documents.tree import Kind, Markup, Section

# Only real tags: "<name of the party>" is a blank to fill in.
TAG = (
    r"</?(?:a|abbr|article|b|big|blockquote|br|center|code|del|div|em|font|h[1-6]|hr|i|img|ins|li|mark|ol|p|pre"
    r"|s|section|small|span|strong|sub|sup|table|tbody|td|th|thead|tr|u|ul)"
    r"(?:\s(?=[^<>=]{0,40}+=)[^<>]{0,400}+)?\s?/?>"
)
FRONT_MATTER = re.compile(
    r"\A\ufeff?---[ \t\r]*+\n(?=[\w-]{1,40}:)(?:[^\n]*+\n){1,100}?---[ \t\r]*+(?:\n|\Z)"
)
LISTED_HEADING = r"\d{1,3}\. ++"  # before the hashes of "1. ## Title", as Google Docs exports it
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"

RAISED = str.maketrans("0123456789", SUPERSCRIPTS)
_HIDDEN = 0xF0000  # escaped marks wait in a private-use plane while the real ones are removed
_SHOWN = {_HIDDEN + code: code for code in range(128)}
_LITERAL = re.compile(
    r"\\([!-/:-@\[-`{-~])|`(?<!``)([^`\n]{1,500}+)`|<((?:https?://|mailto:)[^<>\s]{1,500}+)>"
)
COMMENT = re.compile(r"<!--(?:[^<-]++|-(?!->)|<(?!!--))*+-->")
_SUPERSCRIPT = re.compile(r"<sup>([0-9]{1,3})</sup>")
_BREAK = re.compile(r"<br ?/?>|</t[dh]>", re.IGNORECASE)
_TAG = re.compile(TAG, re.IGNORECASE)
_LINK = re.compile(
    r"!?\[((?:[^\[\]]++|\[[^\[\]]*+\])*+)\]\((?:[^()\s]++|\([^()\s]*+\))*+(?: \"[^\"\n]{0,200}+\")?\)"
)
_EMPHASES = [
    ("**", re.compile(r"\*\*(?<!\*\*\*)(?=\*?[^*])((?:[^*]++|\*(?!\*(?!\*)))++)\*\*")),
    ("*", re.compile(r"\*(?<![\d*]\*)(?=[^\s*])([^*]++)(?<=\S)\*")),
    ("__", re.compile(r"__(?<!\w__)(?=[^\s_»”])([^_]++)(?<=[^\s«“])__(?!\w)")),
    ("_", re.compile(r"_(?<!\w_)(?=[^\s_»”])([^_]++)(?<=[^\s«“])_(?!\w)")),
    ("++", re.compile(r"\+\+(?<!\w\+\+)(?=[^\s+])([^+]++)(?<=\S)\+\+")),
    ("~~", re.compile(r"~~(?=[^\s~])([^~]++)~~")),
]
_ENTITY = re.compile(r"&#?\w{1,30};")
_BLOCK_MARKS = re.compile(rf"(?:> ?){{0,10}}+(?:({LISTED_HEADING})?(#{{1,6}}(?:\s++|$)))?")
_RULE = re.compile(
    r"[-=*]{3,}+|(?:[-*] ){2,}+[-*]|\|[-:| ]++|(?:```|~~~).*+|\[[^\]]{1,80}\]: (?:http|#|/)\S*+"
)
_ITEM = (
    r"(?:\(?(?:\d{1,3}(?:\.\d{1,3}){0,6}|[^\W\d_]|[ivx]{2,5}|[IVX]{2,5})[.)]\.?|\d{1,3}(?:\.\d{1,3}){1,6})"
)
_STARTS_BLOCK = re.compile(
    rf"{_ITEM}(?:\s|$|[А-Я])|[-*+•|]\s|\(?(?:Статья|Article|Section|§) \d{{1,4}}[.\d]*+(?: [A-ZА-Я]|$)"
)
_BULLET = re.compile(r"^(?:[*+] |[•·▪●◦■\uf0b7\uf0a7\uf02d] ?)(?=\S)")
_BULLET_OF_ITEM = re.compile(rf"^- (?={_ITEM} |§)")
_NUMBERED = re.compile(rf"#|(?:[-*+] )?\**{_ITEM}[\s*]")
INVISIBLE = "\xad\u200b\u2060\ufeff"
BOXED = re.compile(r"\* ([^*]{55,100}) \*")  # a line in a typewriter's box of asterisks
_LONE_ITEM = re.compile(_ITEM)
_WRAP_WIDTHS = range(40, 121)


class LazyLists:
    """Markdown lets every item be written "1.", and its reader sees 1, 2, 3."""

    def __init__(self) -> None:
        self._counts: dict[int, int] = {}  # by indent

    def number(self, line: str, indent: int, opens_block: bool) -> int:
        """Takes each line in turn, stripped. Returns the number shown for its "1.", or 0 if it has none."""
        is_lazy = line.startswith("1.") and line[2:3].isspace()
        if self._counts and (is_lazy or opens_block):
            self._counts = {at: count for at, count in self._counts.items() if at < indent + is_lazy}
        if not is_lazy:
            return 0
        self._counts[indent] = self._counts.get(indent, 0) + 1
        return self._counts[indent]


def readable(source: str, markup: Markup) -> str:
    """No tags, link targets, emphasis marks or escapes; numbers as shown, every bullet a "-"."""
    markdown = markup is Markup.MARKDOWN
    if markdown:
        source = COMMENT.sub("", FRONT_MATTER.sub("", source))
    paragraphs: list[list[str]] = [[]]
    lines = source.splitlines()
    for raw in _counted(lines) if markdown and source.count("1.") > 1 else lines:
        line = (boxed[1] if (boxed := BOXED.fullmatch(raw)) else raw).strip()
        is_heading = False
        if markdown and (marks := _BLOCK_MARKS.match(line)):
            is_heading = bool(marks[2])
            line = (marks[1] or "") + line[marks.end() :].rstrip("#") if is_heading else line[marks.end() :]
        if is_heading:
            paragraphs += [[line], []]
        elif line and not _RULE.fullmatch(line):
            paragraphs[-1].append(line)
        elif paragraphs[-1] and not line.startswith("|"):
            paragraphs.append([])
    return "\n\n".join(filter(None, (_paragraph(lines, markup) for lines in paragraphs)))


def heading(section: Section) -> str:
    """One line that names the section, such as "§ 312.10 Data retention and deletion requirements"."""
    if section.kind is Kind.CLAUSE or not section.head:
        return f"{section.number} {section.title}".strip()
    line = " ".join(readable(section.head, Markup.MARKDOWN).split())
    if section.number.isdigit() and line.partition(" ")[0] == "1.":
        line = section.number + line[1:]  # an item of a list written all "1."
    label, title, _ = line.partition(section.title) if section.title else (line, "", "")
    return (label + title).strip(" *-–—:")


def inline(source: str, markup: Markup) -> str:
    """`readable` for part of a paragraph, with white space collapsed."""
    return " ".join(_visible(_without_marks(source) if markup is Markup.MARKDOWN else source).split())


def _visible(text: str) -> str:
    for character in INVISIBLE:
        text = text.replace(character, "")
    return text


def _counted(lines: list[str]) -> Iterator[str]:
    lists = LazyLists()
    spaced, fenced = True, False
    for raw in lines:
        line = raw.strip()
        fenced ^= line.startswith(("```", "~~~"))
        if line and not fenced:
            indent = len(raw[: raw.index(line[0])].expandtabs(4))
            if number := lists.number(line, indent, spaced or bool(_NUMBERED.match(line))):
                raw = f"{number}{line[1:]}"
        spaced = not line
        yield raw


def _paragraph(lines: list[str], markup: Markup) -> str:
    text = "\n".join(lines)
    if markup is Markup.MARKDOWN:
        text = _without_marks(text.replace("\\\n", "\n"))
    pieces: list[str] = []
    previous = ""
    for raw in _visible(text).split("\n"):
        if line := _BULLET_OF_ITEM.sub("", _BULLET.sub("- ", " ".join(raw.split()))):
            if line[0] == "|":
                line = " ".join(line.replace("|", " | ").split())
            pieces += [" " if _runs_on(previous, line) else "\n", line]
            previous = line
    return "".join(pieces[1:])


def _runs_on(previous: str, line: str) -> bool:
    if not previous or previous.startswith("|"):
        return False
    if _STARTS_BLOCK.match(line):
        return False
    if _LONE_ITEM.fullmatch(previous):
        return True
    if previous[-1] in ".:;!?":
        return len(previous) in range(60, 81) and previous[-1] == "." and line.isascii()
    is_wrapped = len(previous) in _WRAP_WIDTHS and len(line) < _WRAP_WIDTHS.stop
    return line[0].islower() or (is_wrapped and not _is_russian_heading(previous))


def _is_russian_heading(line: str) -> bool:
    return line.casefold().startswith(("статья ", "глава ", "раздел "))


def _without_marks(text: str) -> str:
    text, hidden = _LITERAL.subn(_hide, text)
    if "<" in text:
        text = _SUPERSCRIPT.sub(lambda match: match[1].translate(RAISED), COMMENT.sub("", text))
        text = _TAG.sub("", _BREAK.sub(" ", text))
    if "](" in text:
        text = _LINK.sub(r"\1", text)
    for mark, emphasis in _EMPHASES:
        if mark in text:
            text = emphasis.sub(r"\1", text)
    text = _ENTITY.sub(lambda match: html.unescape(match[0]), text)
    return text.translate(_SHOWN) if hidden else text


def _hide(match: re.Match[str]) -> str:
    literal = match[1] or match[2] or match[3]
    return "".join(chr(_HIDDEN + ord(mark)) if mark in "*_+~[]<>&()" else mark for mark in literal)
