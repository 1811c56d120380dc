"""Finds where a meeting goes back on something. The model reads one part at a time, and cannot know."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.documents.references.words import expects_number
from core.meetings.lines import SENTENCE_END, Line
from core.meetings.records import Item
from core.meetings.support import AROUND, roots
from core.meetings.terms import denies, figures, terms, without_terms

_TAKES_BACK = re.compile(
    r"\b(?:scra(?:p|tch)\w*|cancel\w*|revers\w+|revok\w+|rescind\w*|withdr[ae]w\w*|overturn\w*|reconsider\w*"
    r"|postpon\w+|forget (?:it|that|the|about)|never mind|take (?:that|it) back|call(?:ed|ing)? (?:\w+ )?off"
    r"|on second thoughts?|chang\w+ (?:my|our) minds?|after all|instead|no longer|any ?more|correction"
    r"|отмен\w+|отзыва\w+|отозв\w+|передума\w+|пересм[оа]тр\w+|отставить|отбой|забуд\w+|снима[ею]\w*"
    r"|откладыва\w+|отлож\w+|перен[ое]с\w+|вместо|вс[её][ -]таки|вс[её] же|больше не)\b",
    re.IGNORECASE,
)
_ANNOUNCES = "agreed decided decision actually well okay sorry wait let решили решение договорились давайте"
_EMPTY = roots(_ANNOUNCES)
_FIGURE = re.compile(r"(?<![\w.,])([^\W\d]+\.?|№) ?(\d[\d.,]*)(?= ?(\S*))")
_MEASURED = re.compile(r"%|per ?cent|процент|\d", re.IGNORECASE)


@dataclass(frozen=True)
class _Said:
    item: Item
    subject: set[str]
    labels: set[str]  # as in "Annex 3": they say what is meant, and are not a term of it
    terms: set[str]
    denies: bool
    retracts: bool

    @classmethod
    def of(cls, item: Item) -> "_Said":
        text = item.text or item.quote
        labels = _labels(text)
        subject = roots(without_terms(_TAKES_BACK.sub("", text))) - _EMPTY
        stated = terms(f"{text} {item.when}") - labels
        return cls(item, subject, labels, stated, denies(text), bool(_TAKES_BACK.search(text)))

    def shares(self, other: "_Said", least: float) -> bool:
        if self.labels and other.labels and not self.labels & other.labels:
            return False
        fewer = min(len(self.subject), len(other.subject))
        return fewer > 0 and len(self.subject & other.subject) >= least * fewer

    def contradicts(self, other: "_Said") -> bool:
        other_terms = bool(self.terms - other.terms and other.terms - self.terms)
        return (self.denies != other.denies or other_terms) and self.shares(other, 0.6)


def _labels(text: str) -> set[str]:
    """A number right after a noun, with no unit."""
    return {
        label
        for before, number, after in _FIGURE.findall(text)
        if expects_number(before)
        or before == "№"
        or (roots(before) and not terms(f"{before} {after}") and not _MEASURED.match(after))
        for label in figures(number)
    }


def reversals(lines: Sequence[Line], *kinds: Sequence[Item]) -> dict[Item, Item]:
    """For an item, the last words that take it back, or the last item of its kind that says otherwise."""
    places = {line.start: place for place, line in enumerate(lines)}
    takings = [
        _Said.of(Item("", line.start, line.speaker, sentence))
        for line in lines
        for sentence in SENTENCE_END.split(line.text)
        if (_TAKES_BACK.search(sentence) or denies(sentence)) and not sentence.endswith("?")
    ]

    def takes_back(taking: _Said, said: _Said) -> bool:
        item, later = said.item, taking.item
        if later.at == item.at:
            _, found, rest = lines[places[item.at]].text.partition(item.quote)
            if not (found and later.quote in rest):
                return False
        if later.at < item.at:
            return False
        if not taking.retracts:  # a mere "not" must be about much the same
            shared = len(taking.subject & said.subject)
            return shared >= max(2, len(said.subject) / 2) and not said.denies and taking.shares(said, 0.5)
        is_next = places[later.at] - places.get(item.at, -len(lines)) <= AROUND
        is_bare = len(taking.subject) < 2  # "No, scrap that."
        return taking.shares(said, 0.5) or (is_bare and is_next)

    found: dict[Item, Item] = {}
    for kind in kinds:
        items = list(map(_Said.of, kind))
        for said in items:
            later = [one for one in items if one.item.at > said.item.at and one.contradicts(said)]
            later += [one for one in takings if takes_back(one, said)]
            if later:
                found[said.item] = max(later, key=lambda one: one.item.at).item
    return found
