"""Finds the titles of other acts, whose words belong to those acts."""

import re
from collections.abc import Iterator

from core.documents.instruments import ENACTMENTS
from core.documents.prose import Span

_TITLE_WORD = r"(?!(?:The|This|These|Any|Each|Under|In|If)\b)[A-Z][\w'’-]*+"
_ENGLISH = re.compile(
    rf"\b(?:{_TITLE_WORD}\s+(?:(?:and|of|on|for)\s+(?=\w+\s+[A-Z]))?){{1,8}}"
    rf"(?:{'|'.join(ENACTMENTS)})\b"
    rf"|\b(?:Convention|Treaty|Charter|Directive|Act)\s+(?:on|of|for)(?:\s+(?:the\s+|of\s+|on\s+|and\s+)*{_TITLE_WORD}){{1,8}}"
)
_RUSSIAN = re.compile(r"[«\"“](?:Об?|ОБ)\s[^«»\"“”]{3,400}[»\"”]")
_OWN = re.compile(r"(?:\b[Tt]h(?:is|ese)|\b[Нн]астоящ\w+(?:\s+\w+){1,2})\s+\Z")


def act_titles(text: str) -> Iterator[Span]:
    for pattern in (_ENGLISH, _RUSSIAN):
        for match in pattern.finditer(text):
            if not _OWN.search(text, max(0, match.start() - 50), match.start()):
                yield match.span()
