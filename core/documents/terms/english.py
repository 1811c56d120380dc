"""English plurals, verb endings and the choice of "a" or "an"."""

import re
from collections.abc import Sequence

_IRREGULAR = {
    "child": "children", "man": "men", "woman": "women", "analysis": "analyses", "basis": "bases",
    "appendix": "appendices", "index": "indices", "criterion": "criteria", "addendum": "addenda",
    "memorandum": "memoranda", "life": "lives", "half": "halves",
}  # fmt: skip
_SINGULAR = {many: one for one, many in _IRREGULAR.items()}
_UNCOUNTED = re.compile(r"data|information|software|hardware|equipment|personnel|staff|documentation|series")
_AFTER_HEAD = frozenset({"of", "for", "in", "to", "at", "on", "under", "concerned"})
_SOUNDS_AS_VOWEL = re.compile(
    r"(?!uni(?![mnd])|u[bfkrstl][aeiou]|eu|one\b|once)[aeiou]|h(?:our|onest|onou?r|eir)|8|1[18]\b"
)


def head(words: Sequence[str]) -> int:
    """The word that takes the plural: "Statements of Work", "Order Forms"."""
    return next(
        (place - 1 for place, word in enumerate(words) if place and word.lower() in _AFTER_HEAD),
        len(words) - 1,
    )


def plural(word: str) -> str:
    """Of a word in lower case, as is `singular`."""
    if singular(word) != word or _UNCOUNTED.fullmatch(word):
        return word
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def singular(word: str) -> str:
    if word in _SINGULAR:
        return _SINGULAR[word]
    if (
        len(word) < 4
        or not word.endswith("s")
        or word.endswith(("ss", "us", "sis"))
        or _UNCOUNTED.fullmatch(word)
    ):
        return word
    if word.endswith("ies") and word not in ("cookies", "movies"):
        return word[:-3] + "y"
    return word[:-2] if re.search(r"(?:ss|x|ch|sh|[^aeo]us)es$", word) else word[:-1]


def verb_forms(word: str) -> set[str]:
    stem = word.removesuffix("e")
    stems = {stem, word + word[-1]} if re.search(r"[^aeiou][aeiou][bdglmnprt]$", word) else {stem}
    return {stem + ending for stem in stems for ending in ("ed", "ing")} | {re.sub("y$", "ied", word)}


def article(name: str) -> str:
    first = re.split(r"\W", name, maxsplit=1)[0]
    if first.isupper() and len(first) <= 3:  # said letter by letter: an SLA, a UK company
        return "an" if first[0] in "AEFHILMNORSX" else "a"
    return "an" if _SOUNDS_AS_VOWEL.match(name.lower()) else "a"
