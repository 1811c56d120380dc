"""The word lists in words/*.toml, as patterns over a clause: lower-case words, each followed by a space.

A list is phrases separated by commas. In a phrase, `(a|b)` is a choice, `[a]` is optional, `s?` is an
optional letter, `*` is any letters, `+` is the ending of a Russian verb that asks for something (never a past
or a first person singular), `…` is up to four words, `{name}` is another list, `(?!a)` and `(?=a)` look
ahead, and `^` and `$` are the ends of the clause. `§` stands for a citation and `«»` for quoted words.
"""

import re
import tomllib
from functools import cache
from pathlib import Path

_GAP = " ?(?<![^ ])"  # a space, unless an optional word that is absent has already taken it
_ENDING = (
    "(?:ыв|ив|ов|л|ляв)?(?:[аяиеу]ть|ть|[аяу]?й(?:те)?|[иь](?:те)?|(?:[аяу]?е|и)(?:м|шь|те))(?<!л[иь])"
    "|(?<=л)(?:и|ите|ить|им|ишь|яй|яйте|ять|яем)"
)
_NOTATION = {
    " ": _GAP,
    "*": "[^ ]*(?<=[^ ])",
    "+": f"(?:{_ENDING})",
    "…": "(?:[^ ]+ ){0,4}?",
    "[": "(?:",
    "]": ")?",
    "(": "(?:",
    "$": f"{_GAP}$",
}
_ENGLISH, _RUSSIAN = re.compile("[a-z]"), re.compile("[а-я]")
_SIGN = re.compile(r"\{(\w+)\}|\(\?[!=]|[ *+…\[\]($]")


@cache
def _lists() -> dict[str, dict[str, list[str]]]:
    lists: dict[str, dict[str, list[str]]] = {}
    for file in sorted((Path(__file__).parent / "words").glob("*.toml")):
        language = file.stem.rpartition(".")[2]
        for group in tomllib.loads(file.read_text(encoding="utf-8")).values():
            for name, text in group.items():
                if language in lists.setdefault(name, {}):
                    raise ValueError(f"{file.name}: there is already a word list called {name}")
                lists[name][language] = [phrase.strip() for phrase in text.split(",") if phrase.strip()]
    return lists


def entries(name: str) -> list[str]:
    return [phrase for phrases in _lists()[name].values() for phrase in phrases]


@cache
def _source(name: str, language: str) -> str:
    def translated(sign: re.Match[str]) -> str:
        return _source(sign[1], language) if sign[1] else _NOTATION.get(sign[0], sign[0])

    longest_first = sorted(_lists()[name].get(language, []), key=lambda phrase: -phrase.count(" "))
    return "(?:" + ("|".join(_SIGN.sub(translated, phrase) for phrase in longest_first) or "(?!)") + ")"


@cache
def _pattern(name: str, language: str, tail: str = "") -> re.Pattern[str]:
    return re.compile(f"(?<![^ ])(?=.){_source(name, language)}{_GAP}{tail}")


def _patterns(name: str, text: str, tail: str = "") -> tuple[re.Pattern[str], ...]:
    if text.isascii() or not _RUSSIAN.search(text):
        return (_pattern(name, "en", tail),)
    russian = _pattern(name, "ru", tail)
    return (_pattern(name, "en", tail), russian) if _ENGLISH.search(text) else (russian,)


def find(name: str, text: str, start: int = 0) -> re.Match[str] | None:
    """The first phrase of the list in the text."""
    first: re.Match[str] | None = None
    for pattern in _patterns(name, text):
        if (match := pattern.search(text, start)) and (not first or match.start() < first.start()):
            first = match
    return first


def has(name: str, text: str) -> bool:
    return find(name, text) is not None


def starts(name: str, text: str) -> str:
    """The phrase of the list that the text starts with, if any."""
    return next((match[0] for pattern in _patterns(name, text) if (match := pattern.match(text))), "")


def ends(name: str, text: str) -> bool:
    return any(pattern.search(text) for pattern in _patterns(name, text, "$"))


def without(name: str, text: str) -> str:
    for pattern in _patterns(name, text):
        text = pattern.sub("", text)
    return text


def only(name: str, text: str) -> bool:
    """Whether the text has nothing but phrases of the list."""
    return not without(name, text)


def after(name: str, text: str) -> str:
    """The text without the phrases of the list that it starts with."""
    while opening := starts(name, text):
        text = text[len(opening) :]
    return text
