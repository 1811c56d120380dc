"""An address that a model has made up could carry data out at a click, so it is never shown as a link."""

import re
from collections.abc import Iterator
from dataclasses import replace

from core.delegation.journal import Fate
from core.delegation.leaks import addresses_in, is_among
from core.delegation.records import Mission
from core.richtext import RichText, Span, Style

# Messengers link a bare domain too, and read on across a change of style.
_ADDRESS = re.compile(r"://|\w\.(?:[a-z]{2}|рф|рус)|\d\.\d+\.\d+\.\d+[:/]", re.IGNORECASE)
_WORD = re.compile(r"[^\s(\[«“\"']\S*")
_MARKDOWN_LINK = re.compile(r"(?<=\])(?=\()|(?<=<)(?=[^\s<>]{1,64}[:@])")


def known_to(mission: Mission) -> set[str]:
    """The addresses that it was given or has found. A tool's echo of its arguments is neither."""
    order = mission.order
    known = addresses_in(order.material) | addresses_in("" if order.unprompted else order.task)
    for step in mission.journal.steps:
        if step.fate is Fate.DONE:
            known |= addresses_in(step.result) - addresses_in(" ".join(map(str, step.arguments.values())))
    return known


def only_known(text: RichText, known: set[str]) -> RichText:
    """With any other address as code, which no messenger links."""

    def spans() -> Iterator[Span]:
        start = 0
        for word in _WORD.finditer(text.plain):
            if _ADDRESS.search(word[0]) and not is_among(word[0], known):
                yield from text.slice(start, word.start()).spans
                start = word.start() + len(word[0].rstrip(".,;:)»”"))
                for span in text.slice(word.start(), start).spans:
                    yield span if Style.PRE in span.styles else Span(span.text, frozenset({Style.CODE}))
        yield from text.slice(start, len(text.plain)).spans

    return RichText.merged(one if is_among(one.url, known) else replace(one, url="") for one in spans())


def unlinked(plain: str) -> str:
    """For the history, which the web page reads as Markdown."""
    return _MARKDOWN_LINK.sub(" ", plain)
