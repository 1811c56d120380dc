"""What code can tell of two wordings: that they say the same, or that one holds the other."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from core.conversation.withholding import sentences
from core.documents.passages import folded
from core.search.words import stems

_NEGATION = re.compile(r"\b(?:not|no|never|cannot|without|не|нет|ни|нельзя|без|никогда)\b|n['’]t\b")
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_ARTICLES = frozenset(("a", "an", "the"))
_MOST_OF_IT = 0.7
_TELLING_FIGURE = 4  # digits


def wording(text: str) -> tuple[str, ...]:
    """Without capitals, punctuation and articles. Function words count: "from" is not "to"."""
    words = re.findall(r"\d+(?:[.,]\d+)*|\w+|[%$€₽£+<>]|-(?=\d)", folded(text))
    return tuple(word for word in words if word not in _ARTICLES)


def roots(text: str) -> set[str]:
    """Coarser than stems, which differ between some forms of a Russian word."""
    return {stem[:5] if stem.isalpha() and not stem.isascii() else stem for stem in stems(text)}


def figures(text: str) -> set[str]:
    return {one.replace(",", ".") for one in _FIGURE.findall(text)}


def is_negative(text: str) -> bool:
    return bool(_NEGATION.search(text.lower()))


def share_in(text: str, other: str) -> float:
    """How much of the text's words the other has."""
    own = roots(text)
    return len(own & roots(other)) / len(own) if own else 0.0


def is_question(sentence: str) -> bool:
    return sentence.rstrip('!.)»"” ').endswith("?")


class Traces:
    """Recognises sentences that repeat any of some facts: most of the words, or a telling figure or code."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._sizes: list[int] = []
        self._holders = defaultdict[str, list[int]](list)
        self._codes: set[str] = set()
        self._whole: set[tuple[str, ...]] = set()
        for text in (part for whole in texts for part in _parts(whole)):
            own = roots(text)
            for root in own:
                self._holders[root].append(len(self._sizes))
            self._sizes.append(len(own))
            self._codes |= _codes(text)
            self._whole.add(wording(text))
        self._whole.discard(())

    def are_in(self, text: str) -> bool:
        held = Counter(place for root in roots(text) for place in self._holders.get(root, ()))
        return (
            any(count >= max(_MOST_OF_IT * self._sizes[place], 1) for place, count in held.items())
            or not self._codes.isdisjoint(_codes(text))
            or wording(text) in self._whole
        )


def _parts(text: str) -> list[str]:
    """Its sentences, but for those too short to tell it by."""
    return [one for one in sentences(text) if len(roots(one)) > 1 or _codes(one)] or [text]


def _codes(text: str) -> set[str]:
    """Salaries, telephones, addresses, passwords; not years or round sums, which many facts share."""
    text = re.sub(r"(?<=\d)[ ,\u00a0-](?=\d{2,3}\b)", "", text.lower())
    found = set(re.findall(r"[\w.+-]+@[\w-]+\.\w+|\b[^\W\d]{2,}-?\d{2,}\w*", text))
    numbers = (one for one in re.findall(r"\d+", text) if len(one) >= _TELLING_FIGURE)
    return found | {one for one in numbers if not re.fullmatch(r"(?:19|20)\d\d|\d0+", one)}
