"""Finds names in a passage, in any number and case."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from core.documents.terms import english, russian
from core.documents.terms.passages import Passage

WORD = re.compile(r"[^\W_]+")
_NEXT_WORD = re.compile(r"([^\w]{1,40}+)([^\W_]+)")
_ALIKE = str.maketrans("ё’‘‑–—“”«»", 'е\'\'---""""', " \t\r\n\xa0\u202f")


def folded(word: str) -> str:
    return word.lower().replace("ё", "е")


@dataclass(frozen=True, eq=False)
class Name:
    text: str
    words: tuple[str, ...]
    forms: tuple[frozenset[str], ...]  # of each word, folded
    joints: tuple[str, ...]  # the punctuation before each word but the first

    @property
    def key(self) -> tuple[str, ...]:
        """Equal for the singular and the plural."""
        return tuple(min(forms) for forms in self.forms)

    def has_capitals_of(self, words: Iterable[str]) -> bool:
        """Whether the words are capitalised wherever the name is."""
        return all(
            found[0].isupper() and (found[:2].isupper() or not (own.isupper() and 1 < len(own) <= 4))
            for own, found in zip(self.words, words, strict=True)
            if own[0].isupper()
        )


@dataclass(frozen=True)
class Occurrence:
    name: Name
    start: int
    end: int
    words: tuple[str, ...]


@lru_cache(maxsize=5_000)
def name_of(text: str, *, verbs: bool = False) -> Name:
    """`text` holds at least one word. With `verbs`, "ensure" is also "ensured"."""
    words = tuple(WORD.findall(text))
    forms = [{folded(word)} for word in words]
    if russian.CYRILLIC.search(text):
        declined = russian.declension(words)
        for place, word in enumerate(words):
            if declined and not verbs:
                forms[place] |= {folded(form[place]) for form in declined.forms.values()}
            elif verbs or not word.isupper():
                forms[place] |= set(map(folded, russian.spellings(word)))
    else:
        place = english.head(words)
        one = english.singular(words[place].lower())
        forms[place] |= {one, english.plural(one)}
        if verbs:
            forms[0] |= {english.plural(words[0].lower()), *english.verb_forms(words[0].lower())}
    joints = tuple(joint.translate(_ALIKE) for joint in WORD.split(text)[1:-1])
    return Name(text, words, tuple(map(frozenset, forms)), joints)


class Finder:
    """One pass over a passage serves any number of names."""

    def __init__(self, names: Iterable[Name]) -> None:
        self._by_first: dict[str, list[Name]] = {}
        for name in sorted(names, key=lambda name: -len(name.words)):
            for form in name.forms[0]:
                self._by_first.setdefault(form, []).append(name)

    def occurrences(self, passage: Passage) -> Iterator[Occurrence]:
        """In order and in any capitalisation, overlapping ones too; at one place, the longest first."""
        if not self._by_first:
            return
        # The one capital whose lower case is two characters would shift every position.
        for first in WORD.finditer(folded(passage.text.replace("İ", "I")), passage.start):
            if first[0] in self._by_first:
                for name in self._by_first[first[0]]:
                    if found := _occurrence(passage, name, *first.span()):
                        yield found


def _occurrence(passage: Passage, name: Name, start: int, end: int) -> Occurrence | None:
    words = [passage.text[start:end]]
    for joint, forms in zip(name.joints, name.forms[1:], strict=True):
        following = _NEXT_WORD.match(passage.text, end)
        if not following or folded(following[2]) not in forms:
            return None
        if following[1].translate(_ALIKE) != joint or following[1].count("\n") > 1:
            return None
        words.append(following[2])
        end = following.end()
    return Occurrence(name, start, end, tuple(words)) if passage.is_wording(start, end) else None
