"""What a person points at by replying to a message, or quoting from one."""

import re

from core.documents.passages import folded
from core.documents.readable import heading
from core.documents.tree import Document, Kind, Section
from core.events import Event

_LABEL = re.compile(r"\b(?:proposal|предложени[еи]) (P\d{1,9})\b", re.IGNORECASE)
_NUMBERED = re.compile(r"(?:(?:article|section|статья|раздел|пункт|§)\s*\d|\d+\.)", re.IGNORECASE)
_WORD = re.compile(r"\w+")
FEWEST_WORDS = 3  # fewer stand in any section by chance
MOST_WORDS = 40


def quoted_label(event: Event) -> str:
    """The proposal that the answered message is about."""
    found = _LABEL.search(event.replies_to)
    return found[1].upper() if found else ""


def answers_a_section(event: Event) -> bool:
    """Whether the answered message opens like a section's heading, of whichever document."""
    return bool(_NUMBERED.match(event.replies_to))


def quoted_section(document: Document, event: Event) -> Section | None:
    """The section that the message shows under its heading, or the only one that holds the words."""
    rest = event.quote.partition("\n")[2]
    opening, words = _words(event.replies_to), _words(event.quote)
    cited = [one for one in document.walk() if one.kind in (Kind.ARTICLE, Kind.CLAUSE)]
    found = [one for one in cited if opening and _words(heading(one)) == opening]
    if found and any(_words(heading(one)) == _words(rest.partition("\n")[0]) for one in document.articles):
        found = []  # an outline, not a section
    if not found and len(words) >= FEWEST_WORDS:
        wanted = " ".join(("", *words[:MOST_WORDS], ""))
        found = [one for one in document.articles if wanted in " ".join(("", *_words(one.source), ""))]
    return found[0] if len(found) == 1 else None


def _words(text: str) -> list[str]:
    return _WORD.findall(folded(text))
