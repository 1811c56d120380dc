"""The graph of one chat's memory: which facts mention which entities."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from ahocorasick_rs import AhoCorasick
from rapidfuzz import process
from rapidfuzz.distance import OSA

from core.memory.names import Word
from core.memory.records import Name, Sort

_RECENT = 300  # names matched by a small automaton of their own, so that a new one is cheap
_SHORTEST_FUZZY = 5  # letters
_MOST_NAMESAKES = 8
# What makes one person's name another's: Ivan, Ivanov, Ivanova. Stemmers take these for case endings.
_ENDINGS = ("a", "ov", "ova", "ev", "eva", "in", "ina", "ovich", "ovna")
_RANKS = {Sort.PERSON: 2, Sort.ORGANISATION: 2, Sort.OTHER: 1, Sort.DOUBTFUL: 0}


@dataclass
class Entity:
    slots: "array[int]" = field(default_factory=partial(array, "i"))  # also of facts that have gone
    spellings: Counter[Name] = field(default_factory=Counter)
    declared: Name | None = None  # on a card

    @property
    def name(self) -> Name:
        if self.declared in self.spellings and self.declared:
            return self.declared
        return max(self.spellings, key=lambda one: (_RANKS[one.sort], self.spellings[one]))


class Entities:
    def __init__(self) -> None:
        self.known: dict[str, Entity] = {}
        self._with_word = defaultdict[str, set[str]](set)
        self._settled: AhoCorasick | None = None
        self._recent: AhoCorasick | None = None
        self._new: list[str] = []

    def add(self, slot: int, names: Sequence[Name], is_card: bool) -> None:
        for name in names:
            if not (entity := self.known.get(name.key)):
                entity = self.known[name.key] = Entity()
                self._new.append(name.key)
                self._recent = None
                for word in name.key.split():
                    self._with_word[word].add(name.key)
            entity.slots.append(slot)
            entity.spellings[name] += 1
        if is_card and names and _RANKS[names[0].sort] >= _RANKS[self.known[names[0].key].name.sort]:
            self.known[names[0].key].declared = names[0]

    def remove(self, names: Sequence[Name]) -> None:
        for name in names:
            entity = self.known[name.key]
            entity.spellings -= Counter([name])
            if not entity.spellings:
                del self.known[name.key]
                for word in set(name.key.split()):
                    self._with_word[word].discard(name.key)
                    if not self._with_word[word]:
                        del self._with_word[word]

    def prepare(self) -> None:
        if len(self._new) > _RECENT:
            self._settled, self._recent, self._new = _automaton(self.known), None, []
        if self._new and not self._recent:
            self._recent = _automaton(self._new)

    def mentioned(self, words: Sequence[Word]) -> list[str]:
        """Known names among the words, in any case and with or without capitals. Longer ones win."""
        self.prepare()
        line = f" {' '.join(word.key for word in words)} "
        spans = {
            (start, end)
            for automaton in filter(None, (self._settled, self._recent))
            for _, start, end in automaton.find_matches_as_indexes(line, overlapping=True)
            if (entity := self.known.get(line[start + 1 : end - 1])) and entity.name.sort is not Sort.DOUBTFUL
        }
        longest = (one for one in spans if not any(a <= one[0] and one[1] <= b for a, b in spans - {one}))
        return list(dict.fromkeys(line[start + 1 : end - 1] for start, end in sorted(longest)))

    def meant_by(self, key: str, *, fuzzy: bool = True) -> list[str]:
        """Everyone whom a name may mean: "Petrov" is every Petrov, and so is "Petorv"."""
        words = [self._respelled(word) if fuzzy else word for word in key.split()]
        if not (found := self._holding(words)) and len(words) > 1:  # only a part of the name is known
            found = {word for word in words if self._holding([word]) == {word}}
        return sorted(found, key=lambda one: (len(one), one))[:_MOST_NAMESAKES]

    def same_as(self, key: str) -> set[str]:
        """A part of a name goes with the whole, as long as nobody else has it."""
        words = key.split()
        found = {key} if key in self.known else set()
        if _are_one(fuller := self._holding(words)):
            found |= fuller
        return found | {word for word in words if word in self.known and _are_one(self._with_word[word])}

    def lookalikes(self, key: str) -> set[str]:
        """Other people, whose names differ from this one only as a word's forms do."""
        found = set[str]()
        for word in key.split():
            roots = {word, *(word.removesuffix(ending) for ending in _ENDINGS)}
            for other in {root + ending for root in roots for ending in ("", *_ENDINGS)} - {word}:
                found |= self._with_word.get(other, set())
        return found

    def _holding(self, words: Sequence[str]) -> set[str]:
        rarest, *others = sorted((self._with_word.get(word, set()) for word in words), key=len)
        return rarest.intersection(*others)

    def _respelled(self, word: str) -> str:
        if word in self._with_word or len(word) < _SHORTEST_FUZZY:
            return word
        close = process.extract(word, self._with_word.keys(), scorer=OSA.distance, score_cutoff=1)
        typos = [one for one, *_ in close if one[0] == word[0] and one != word + "a" and word != one + "a"]
        return typos[0] if len(typos) == 1 else word


def _are_one(keys: Collection[str]) -> bool:
    if not keys or len(keys) > _MOST_NAMESAKES:
        return False
    fullest = set(max(keys, key=len).split())
    return all(fullest.issuperset(key.split()) for key in keys)


def _automaton(keys: Iterable[str]) -> AhoCorasick | None:
    patterns = [f" {key} " for key in keys]
    return AhoCorasick(patterns) if patterns else None
