"""What code can check of a playbook, and which of its positions concern a section."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from core.documents.checking.figures import closing_figure
from core.documents.checking.findings import Finding, Position, Rules, Severity, quoted
from core.documents.checking.topics import Stems, names_of_topic, sentences, stems, treats, uses
from core.documents.passages import Passage, folded
from core.documents.terms.names import WORD, name_of
from core.documents.terms.russian import CYRILLIC
from core.documents.tree import Kind
from core.texts import Phrase

_SAME_UNITS = (
    r"%|per ?cent\b|процент\w*",
    r"\$|usd\b|(?:us )?dollars?\b|доллар\w*",
    r"€|euros?\b|eur\b|евро\b",
    r"£|gbp\b|pounds?\b",
    r"₽|rub\b|руб\w*",
)
_KIND_OF_DAY = re.compile(r"(?:business|calendar|working|clear|(?:рабоч|календарн|банковск)\w+)\s+\Z")
_FIGURE_AFTER = re.compile(r"\s?\d[\d,.]*\d(?: (?:thousand|million|billion))?|\s?\d")
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9}


def positions_for(style: Rules, heading: str, text: str, limit: int) -> list[Position]:
    """Those that concern a section, the closest first: named in its heading, then in its text."""
    above, below = stems(heading), stems(text)

    def closeness(position: Position) -> float:
        names = names_of_topic(position.topic, position.keywords)
        in_heading = max((len(name & above) / len(name) for name in names), default=0)
        shared = len(stems(position.position) & below)
        found = 4 * in_heading * (in_heading >= 0.5) + 2 * treats(below, names) + (shared >= 4)
        return found + min(shared, 9) / 10 if found else 0

    scored = [(closeness(position), position) for position in style.playbook]
    return [position for score, position in sorted(scored, key=lambda one: -one[0]) if score][:limit]


def departures(passages: Sequence[Passage], playbook: Sequence[Position]) -> Iterator[Finding]:
    checked = [one for one in playbook if one.is_checked]
    if not checked:
        return
    said = {passage: [(one, stems(one)) for one in sentences(passage)] for passage in passages}
    for position in checked:
        places = _places(said, names_of_topic(position.topic, position.keywords))
        if position.required and not places:
            message = Phrase("check-topic-missing", topic=position.topic)
            yield Finding("playbook", Severity.WARNING, None, message)
        if any(places.values()):
            for passage, message in _faults(position, places):
                yield Finding("playbook", Severity.WARNING, passage.section.id, message)


def _places(said: dict[Passage, list[tuple[str, Stems]]], names: list[Stems]) -> dict[Passage, list[str]]:
    """The sentences on a topic: all under a heading that names it, and elsewhere those that name it."""
    under = {
        inner.id
        for passage in said
        if passage.section.kind in (Kind.ARTICLE, Kind.CLAUSE, Kind.ANNEX)
        and treats(stems(passage.section.title), names)
        for inner in passage.section.walk()
    }
    places = {}
    for passage, own in said.items():
        headed = passage.section.id in under
        if (found := [sentence for sentence, words in own if headed or treats(words, names)]) or headed:
            places[passage] = found
    # A section on the topic comes before a passing mention: that is where a missing word belongs.
    return dict(sorted(places.items(), key=lambda place: place[0].section.id not in under))


def _faults(position: Position, places: dict[Passage, list[str]]) -> Iterator[tuple[Passage, Phrase]]:
    topic = position.topic
    for words in position.must_say:
        if not any(uses(words, places)):
            yield next(iter(places)), Phrase("check-must-say", topic=topic, words=words)
    for words in position.must_not_say:
        for passage, found in uses(words, places):
            if any(found in sentence for sentence in places[passage]):
                yield passage, Phrase("check-must-not-say", topic=topic, words=quoted(found))
    for passage, own in places.items() if position.unit else ():
        for sentence in own:
            for amount in _amounts(folded(sentence), folded(position.unit)):
                if position.at_most is not None and amount > position.at_most:
                    side, limit = "most", position.at_most
                elif position.at_least is not None and amount < position.at_least:
                    side, limit = "least", position.at_least
                else:
                    continue
                shown = f"{limit:.15g} {position.unit}"
                yield (
                    passage,
                    Phrase(
                        "check-limit", topic=topic, side=side, limit=shown, words=quoted(sentence, limit=160)
                    ),
                )
                break


def _amounts(sentence: str, unit: str) -> Iterator[float]:
    """Each amount given in the unit, whether the unit follows the figure or, as "$" does, leads it."""
    read = partial(closing_figure, decimal_comma=bool(CYRILLIC.search(sentence)))
    known = next((same for same in _SAME_UNITS if re.fullmatch(same, unit.rstrip("."))), None)
    forms = name_of(unit, verbs=True).forms[-1] if WORD.search(unit) else {unit}
    pattern = known or rf"(?:{'|'.join(map(re.escape, forms))})(?!\w)"
    for found in re.finditer(rf"(?<![^\W\d])(?:{pattern})", sentence):
        amount, scale = read(_KIND_OF_DAY.sub("", sentence[: found.start()])), ""
        if amount is None and known and (after := _FIGURE_AFTER.match(sentence, found.end())):
            figure, _, scale = after[0].strip().partition(" ")
            amount = read(figure)
        if amount is not None and not (found[0].startswith("год") and amount > 1900):  # that is a date
            yield float(amount * _SCALES.get(scale, 1))
