"""Finds names in a passage, in any number and case."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import takewhile

from core.documents.passages import Passage, folded
from core.documents.terms import english, russian

WORD = re.compile(r"[^\W_]+")
_NEXT_WORD = re.compile(r"([^\w]{1,40}+)([^\W_]+)")
_ALIKE = str.maketrans("ё’‘‑–—“”«»", 'е\'\'---""""', " \t\r\n\xa0\u202f")


def shared_start(words: Iterable[str]) -> str:
    columns = takewhile(lambda letters: len(set(letters)) == 1, zip(*words, strict=False))
    return "".join(letters[0] for letters in columns)


@dataclass(frozen=True, eq=False)
class Name:
    text: str
    words: tuple[str, ...]
    forms: tuple[frozenset[str], ...]  # of each word, folded
    joints: tuple[str, ...]  # the punctuation before each word but the first

    @cached_property
    def stem(self) -> str:
        """Letters that every form contains: a quick way to rule a passage out."""
        return max((shared_start(forms) for forms in self.forms), key=len)

    @cached_property
    def opening(self) -> re.Pattern[str]:
        return re.compile(rf"(?:{'|'.join(map(re.escape, sorted(self.forms[0])))})(?![^\W_])")

    @cached_property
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
            is_compound = f"-{word}" in text  # in "Чат-бот" it is the second half that declines
            if verbs or ((is_compound or not declined) and not word.isupper()):
                forms[place] |= set(map(folded, russian.spellings(word)))
    else:
        place = english.head(words)
        one = english.singular(words[place].lower())
        forms[place] |= {one, english.plural(one)}
        if verbs:
            forms[0] |= {english.plural(words[0].lower()), *english.verb_forms(words[0].lower())}
    joints = tuple(joint.translate(_ALIKE) for joint in WORD.split(text)[1:-1])
    return Name(text, words, tuple(map(frozenset, forms)), joints)


def occurrences(name: Name, passage: Passage) -> Iterator[Occurrence]:
    """In order, in any capitalisation."""
    if name.stem not in passage.folded:
        return
    for first in name.opening.finditer(passage.folded, passage.start):
        start, end = first.span()
        if not passage.text[start - 1 : start].isalnum() and (
            found := _occurrence(passage, name, start, end)
        ):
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


def respelled(text: str, words: Iterable[str]) -> str:
    """`text` with other words between the same spaces and punctuation."""
    remaining = iter(words)
    return WORD.sub(lambda _: next(remaining), text)


def nominative(text: str, case: str = "nomn") -> str:
    """The dictionary form of a Russian name that is probably in `case`; any other name as it is."""
    words = tuple(WORD.findall(text))
    declined = russian.declension(words, case)
    if declined is None:
        return text
    return respelled(
        text, map(russian.spelled_like, declined.forms[russian.Form("nomn", declined.number)], words)
    )
