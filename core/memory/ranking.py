"""Ranks facts by their words, their meaning and their entities, and then takes one step through the graph."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Flag, auto

import numpy as np

from core.memory.index import FactIndex
from core.memory.names import Word, names_in, words_of
from core.memory.records import Name, Sort
from core.search.growing import Near
from core.search.ranking import Array, terms

NEAREST = 200  # facts whose cosines count
_MEANING_SHARE = 0.6  # words have the rest
_NAMED = 0.3  # added if a fact mentions an entity of the question
_LOOKALIKE = 0.3  # what is left to a fact about Ivanova when Ivanov is asked for
_SEEDS, _STEPS = 2, 2  # the facts that a step is taken from, and those that each may bring
_CARRIED = 0.6  # the share of a seed's score that a step carries
_NEAR_ASKED, _NEAR_UNASKED = 0.25, 0.35  # the bar is higher for what a turn is given unasked
_TELLING = 8  # a description's rarest terms
_CANDIDATES = 40
_STRETCH = 256


class Stage(Flag):
    WORDS = auto()
    VECTORS = auto()
    NAMES = auto()
    NEIGHBOURS = auto()  # a found fact pulls in the other facts of its entities
    DESCRIPTIONS = auto()  # what is said of a found entity is searched for in turn


EVERY_STAGE = ~Stage(0)


@dataclass(frozen=True)
class Question:
    terms: frozenset[int]
    names: list[Name]
    words: list[Word]

    @classmethod
    def of(cls, text: str) -> "Question":
        """It may load the Russian dictionary, so it is not for the event loop."""
        words = words_of(text)
        return cls(frozenset(terms(text)), names_in(text, words), words)


@dataclass(frozen=True)
class Ranked:
    id: int
    related: bool  # false if it is merely the nearest


def rank(
    index: FactIndex,
    question: Question,
    near: Near | None,
    limit: int,
    stages: Stage,
    *,
    outdated: bool,
    unasked: bool,
) -> list[Ranked]:
    if not index.slots:
        return []
    weights = index.weights(outdated=outdated)
    asked, others = entities_of(index, question) if Stage.NAMES in stages else (set(), set())
    named = index.mentioning(asked)
    lookalikes = np.setdiff1d(index.mentioning(others), named, assume_unique=True)
    weights[lookalikes] *= _LOOKALIKE
    scores, meaning = np.zeros_like(weights), np.zeros_like(weights)
    if Stage.WORDS in stages:
        scores += index.words.scores(question.terms) / max(sum(map(index.words.rarity, question.terms)), 1e-6)
    if near:
        meaning += near.rest
        for number, score in near.scores.items():
            if number in index.slots:
                meaning[index.slots[number]] = score
        scores = scores * (1 - _MEANING_SHARE) + meaning * _MEANING_SHARE
    scores[named] += _NAMED
    scores *= weights
    is_named, is_another = np.zeros(len(scores), bool), np.zeros(len(scores), bool)
    is_named[named], is_another[lookalikes] = True, True

    def is_related(slot: int) -> bool:
        if is_named[slot] or is_another[slot]:
            return bool(is_named[slot])
        nearness = near.scores.get(index.ids[slot], 0) if near else None
        return _is_related(index, question, slot, nearness, unasked)

    seeds = _best(scores, _SEEDS)
    reached, through = scores.copy(), set[int]()
    for seed in seeds:
        for slots, closeness in _steps(index, seed, question, asked, bool(is_named[seed]), stages):
            own = np.where(
                slots == seed, 0, closeness * (_CARRIED * scores[seed] * weights[slots] + scores[slots])
            )
            for place in _best(own, _STEPS):
                slot = int(slots[place])
                reached[slot] = max(reached[slot], min(own[place], 0.99 * scores[seed]))
                if is_related(seed) and not is_another[slot]:
                    through.add(slot)
    best = _best(reached, max(limit, _CANDIDATES))
    return [Ranked(index.ids[slot], slot in through or is_related(slot)) for slot in best]


def entities_of(index: FactIndex, question: Question) -> tuple[set[str], set[str]]:
    """The keys of those that it names, and of those that only look like them."""
    entities, sure = index.entities, [one.key for one in question.names if one.sort is not Sort.DOUBTFUL]
    keys = {*entities.mentioned(question.words), *sure}
    if len(question.words) == 1:
        keys |= {one.key for one in question.names}
    asked = {same for key in keys for one in entities.meant_by(key) for same in entities.same_as(one)}
    return asked, {other for key in keys for other in entities.lookalikes(key)} - asked


def _steps(
    index: FactIndex, seed: int, question: Question, asked: set[str], is_named: bool, stages: Stage
) -> Iterator[tuple[Array, Array | float]]:
    """Facts one step from the seed, and how close the tie is, up to 1."""
    if Stage.NEIGHBOURS in stages:
        for name in index.names[seed]:
            if name.key not in asked:
                yield index.mentioning(index.entities.same_as(name.key)), 1.0
    if Stage.DESCRIPTIONS in stages and is_named:
        new = index.words.terms_of(seed) - question.terms
        shared = [term for term in new if index.words.count(term) > 1]
        if telling := sorted(shared, key=lambda one: (-index.words.rarity(one), one))[:_TELLING]:
            found = index.words.scores(telling)
            slots = np.flatnonzero(found >= found[seed] / 2)
            yield slots, np.minimum(found[slots] / found[seed], 1)


def _is_related(index: FactIndex, question: Question, slot: int, near: float | None, unasked: bool) -> bool:
    """Near in meaning, or with most of the words, or with some of both. Without vectors, with some words."""
    own, asked = ({term for term in one if term % 2} for one in (index.words.terms_of(slot), question.terms))
    shared, bar = len(own & asked), _NEAR_UNASKED if unasked else _NEAR_ASKED
    if 2 * shared > len(asked) or (shared > 1 and 2 * shared >= len(own)):
        return True
    some = shared > 1 or (shared > 0 and (len(asked) <= 3 or not unasked))
    if near is None:
        return some and (3 * shared >= min(len(asked), len(own)) or not unasked)
    return near >= bar or (some and near >= bar / 2)


def _best(scores: Array, most: int) -> list[int]:
    """Of those above zero. Between equals, the newer."""
    peaks = np.maximum.reduceat(scores, np.arange(0, len(scores), _STRETCH)) if len(scores) else scores
    floor = np.sort(peaks)[-most] if len(peaks) >= most else 0  # spares sorting all the rest
    places = np.flatnonzero(scores >= floor if floor > 0 else scores > 0)
    if len(places) > most:
        own = scores[places]
        least = np.sort(own)[-most]
        places = np.concatenate([places[own > least], places[own == least][-most:]])
    return sorted(places.tolist(), key=lambda place: (-scores[place], -place))[:most]
