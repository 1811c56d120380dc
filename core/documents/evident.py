"""A section's words for comparing: as a reader sees them, with all that bears on their meaning."""

import re

from core.documents.parsing.markers import read_marker
from core.documents.readable import readable
from core.documents.tree import Markup, Section

_STRUCK = "\U000f1000"  # stands for the marks while `readable` removes the others
_STRIKE = re.compile(r"(?<![\\~])~~(?!~)|</?(?:s|del)>")
_UNSEEN = re.compile(r"(?<=\]\()(?:https?|mailto):[^\s)]{1,2000}|<!--.{0,2000}?-->", re.DOTALL)


def evident(source: str, markup: Markup) -> str:
    """`readable`, but struck-out words stay between `~~`: to a lawyer they are deleted."""
    if markup is Markup.MARKDOWN:
        return readable(_STRIKE.sub(_STRUCK, source), markup).replace(_STRUCK, "~~")
    return readable(source, markup)


def unlabelled(text: str) -> str:
    marker = read_marker(text)
    return text[marker.end :].lstrip(" .:–—-") if marker else text


def own_words(section: Section, markup: Markup) -> str:
    """Of its head and body, without its label and its children."""
    text = evident(section.head + section.body, markup)
    return unlabelled(text) if section.number else text


def unseen(source: str, markup: Markup) -> set[str]:
    """Link addresses and source comments, which travel with a text although no reader sees them."""
    return set(_UNSEEN.findall(source)) if markup is Markup.MARKDOWN else set()


def literal(text: str) -> str:
    """Keeps Markdown from reading the stars of `price*rate*days` as emphasis."""
    return re.sub(r"(?<=\w)\*(?=\w)", r"\\*", text)
