"""Reads the lines of a passage into styled paragraphs.

`readable` alone decides the words, so that a file says what chat and the diffs say. A Markdown parser
reads the same source only to lend those words their looks.
"""

import re
from collections.abc import Iterator
from urllib.parse import quote

from markdown_it import MarkdownIt
from rapidfuzz.distance import Levenshtein

from adapters.formats.writing.blocks import LINE_BREAK, Look, Run, Runs, merged, plain, printable
from core.documents.readable import inline, readable
from core.documents.tree import Markup

_PARSER = MarkdownIt("commonmark").enable("strikethrough")
_MARKED = re.compile(r"[*_<\[~+&]")
_UNDERLINED = re.compile(r"\+\+(?=\S)([^+]{1,500}+)(?<=\S)\+\+")
_TAG = re.compile(r"<(/?)(\w+)(?:[^>]*?\shref=[\"']([^\"']*))?")
_TAGS = {
    "bold": ("b", "strong"),
    "italic": ("i", "em"),
    "underline": ("u", "ins"),
    "strike": ("s", "del"),
    "raised": ("sup",),
}
_RAISED_DIGITS = re.compile(r"<sup>[0-9]{1,3}</sup>")  # `readable` has characters for these
_WEB = re.compile(r"(?:https?://|mailto:)\S{1,2000}", re.IGNORECASE)
_SPECIAL_SPACES = "\xa0\u202f" + LINE_BREAK
_AS_SPACES = str.maketrans(dict.fromkeys(_SPECIAL_SPACES, " "))


def read_paragraphs(source: str, markup: Markup) -> list[Runs]:
    looks = _lent(readable(source, markup), source, markup)
    lines: list[list[Run]] = [[]]
    for text, look in looks:
        first, *others = text.split("\n")
        lines[-1].append(Run(first, look))
        lines += ([Run(other, look)] for other in others)
    return [runs for line in lines if (runs := tuple(run for run in line if run.text))]


def read_cell(source: str, markup: Markup) -> Runs:
    return _lent(inline(source, markup), source, markup)


def _lent(words: str, source: str, markup: Markup) -> Runs:
    """The words with the looks, and the non-breaking spaces, of their places in the source."""
    words = printable(words)
    is_marked = markup is Markup.MARKDOWN and _MARKED.search(source)
    if not words or not (is_marked or any(space in source for space in _SPECIAL_SPACES)):
        return (Run(words),) if words else ()
    model = tuple(_parsed(source)) if is_marked else (Run(source),)
    text = plain(model)
    looks = [look for piece, look in model for _ in piece] or [Look()]
    characters: list[Run] = []
    for step in Levenshtein.opcodes(text.translate(_AS_SPACES), words):
        if step.tag == "equal":
            characters += map(Run, text[step.src_start : step.src_end], looks[step.src_start : step.src_end])
        elif step.tag != "delete":
            look = looks[min(step.src_start, len(looks) - 1)]
            characters.append(Run(words[step.dest_start : step.dest_end], look))
    return merged(characters)


def _parsed(source: str) -> Iterator[Run]:
    source = _UNDERLINED.sub(r"<u>\1</u>", _RAISED_DIGITS.sub("", source))
    source = re.sub(r"\s*<br ?/?>\s*", "<br>", " ".join(filter(None, source.split(" "))))
    opened: dict[str, str] = {}  # each open tag, with its address if it is a link
    for token in _PARSER.parseInline(source)[0].children or ():
        tag, closes, address = token.tag, token.nesting < 0, str(token.attrs.get("href", ""))
        if token.type == "html_inline" and (match := _TAG.match(token.content)):
            tag, closes, address = match[2].lower(), bool(match[1]), match[3] or ""
        if tag == "br":
            yield Run(LINE_BREAK if token.type == "html_inline" else " ", _look(opened))
        elif closes:
            opened.pop(tag, None)
        elif token.nesting or token.type == "html_inline":
            opened[tag] = address
        else:
            yield Run(token.content, _look(opened))


def _look(opened: dict[str, str]) -> Look:
    address = opened.get("a", "")
    url = quote(address, safe="%/:?#@!$&'()*+,;=") if _WEB.fullmatch(address) else ""
    return Look(**{name: any(tag in opened for tag in tags) for name, tags in _TAGS.items()}, url=url)
