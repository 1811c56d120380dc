"""A section's words without their markup, and the way back from a word to its place in the source."""

import re
from bisect import bisect_right

from core.documents.readable import SUPERSCRIPTS, TAG
from core.documents.references.reference import Span
from core.documents.tree import Markup

RAISED = str.maketrans("0123456789", SUPERSCRIPTS)

_MARK = re.compile(
    r"(?=[\\\[\]<*+_&`\xad])(?:\xad|\\(?P<escaped>[!-/:-@\[-`{-~])|<sup>(?P<raised>[0-9]{1,3})</sup>"
    r"|(?P<space>&nbsp;|&#160;|&e[mn]sp;|<br ?/?>)|(?P<ampersand>&amp;)|(?P<section>&sect;)"
    r"|\]\((?:[^()\s]++|\([^()\s]*+\))*+(?: \"[^\"\n]{0,200}+\")?\)"
    r"|\[(?=(?:[^\[\]]++|\[[^\[\]]*+\])*+\]\()"
    rf"|<!--(?:[^<-]++|-(?!->))*+-->|(?i:{TAG})|\*++|\+\+|`|(?<!_)__?(?!_))"
)
_SOFT_HYPHEN = re.compile("\xad")
_STANDS_FOR = {"space": " ", "ampersand": "&", "section": "§"}


class Prose:
    """Line breaks and other white space stay as they are."""

    def __init__(self, source: str, markup: Markup) -> None:
        self._starts: list[int] = []  # of each piece, in the text
        self._origins: list[tuple[int, int, bool]] = []  # its span in the source, and whether it is a copy
        pieces: list[str] = []
        length = position = 0

        def add(piece: str, start: int, end: int, verbatim: bool) -> None:
            nonlocal length
            if piece:
                pieces.append(piece)
                self._starts.append(length)
                self._origins.append((start, end, verbatim))
                length += len(piece)

        for mark in (_MARK if markup is Markup.MARKDOWN else _SOFT_HYPHEN).finditer(source):
            add(source[position : mark.start()], position, mark.start(), True)
            add(_shown(mark), *mark.span(), False)
            position = mark.end()
        add(source[position:], position, len(source), True)
        self.text = "".join(pieces)

    def span(self, start: int, end: int) -> Span:
        """Where `text[start:end]`, which is not empty, lies in the source."""
        return self._character(start)[0], self._character(end - 1)[1]

    def _character(self, position: int) -> Span:
        piece = bisect_right(self._starts, position) - 1
        start, end, verbatim = self._origins[piece]
        offset = start + position - self._starts[piece]
        return (offset, offset + 1) if verbatim else (start, end)


def _shown(mark: re.Match[str]) -> str:
    if mark.lastgroup == "raised":
        return mark["raised"].translate(RAISED)
    return mark["escaped"] if mark.lastgroup == "escaped" else _STANDS_FOR.get(mark.lastgroup or "", "")
