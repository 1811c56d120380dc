"""The forms of a word that a stemmer does not join: "отец" and "отца", "pay" and "paid"."""

from functools import lru_cache

from core.documents.terms.russian import parses
from core.search.words import content_words, stems

_IRREGULAR = """
    begin began begun, break broke broken, bring brought, build built, buy bought, choose chose chosen,
    come came, drink drank, drive drove driven, eat ate eaten, find found, fly flew flown, get got,
    give gave given, go goes went gone, hear heard, hold held, keep kept, know knew known, lead led,
    leave left, lend lent, lose lost, make made, meet met, pay paid, run ran, say said, see saw seen,
    sell sold, send sent, speak spoke spoken, spend spent, steal stole stolen, take took taken,
    teach taught, tell told, win won, withdraw withdrew withdrawn, write wrote written,
    child children, man men, person people, wife wives, woman women
"""
_GROUPS = {stem: frozenset(group) for group in map(stems, _IRREGULAR.split(",")) for stem in group}


def forms_in(text: str) -> list[frozenset[str]]:
    """For each different word, the stems of all its forms. It may load the Russian dictionary."""
    return list(dict.fromkeys(map(_forms, content_words(text))))


def has_all(text: str, wanted: list[frozenset[str]]) -> bool:
    own = set(stems(text))
    return not any(map(own.isdisjoint, wanted))


@lru_cache(maxsize=5_000)
def _forms(word: str) -> frozenset[str]:
    known = (form.word for one in parses(word)[:1] if one.is_known for form in one.lexeme)
    return frozenset(stems(" ".join((word, *known)))).union(*(_GROUPS.get(one, ()) for one in stems(word)))
