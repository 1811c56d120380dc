"""Changing one setting of a house style by a chat message."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from core.commands.table import split_word
from core.documents.checking import Position
from core.style.fields import listed_words, values_of
from core.style.house import HouseStyle, stance_named
from core.texts import Refusal

_SETTINGS = {
    "persona": ("persona", "роль"),
    "tone": ("tone", "тон"),
    "stance": ("stance", "эксперт"),
    "facts": ("fact", "facts", "факт", "факты"),
    "required_words": ("required", "обязательные"),
    "banned_words": ("banned", "запрещённые", "запрещенные"),
    "max_depth": ("depth", "глубина"),
    "longest_sentence": ("sentence", "предложение"),
    "playbook": ("position", "playbook", "позиция"),
}
_ADD, _REMOVE = (
    ("add", "+", "добавить", "добавь"),
    ("remove", "delete", "-", "убрать", "убери", "удалить", "удали"),
)
_NOTHING = ("none", "off", "-", "нет")
_WORDS = re.compile(r"\A(?:words|слова)(?::\s*|\s+(?!of\b))(?=\S)", re.IGNORECASE)  # "banned words: …"
_POSITION = re.compile(r"(.+?)(?::|\s[|—–-])\s*(.+)", re.DOTALL)


def with_setting(style: HouseStyle, words: str) -> HouseStyle:
    name, value = split_word(words)
    key = next((key for key, names in _SETTINGS.items() if name.lower().rstrip(":") in (key, *names)), None)
    # A bare `banned` empties the list.
    if key is None or not (value or key == "banned_words"):
        raise Refusal("style-usage")
    if key.endswith("_words"):
        value = _WORDS.sub("", value)
    verb, rest = split_word(value)
    adding, removing = (bool(rest) and verb.lower() in verbs for verbs in (_ADD, _REMOVE))
    new: Any
    if key in ("max_depth", "longest_sentence"):
        new = values_of(HouseStyle, {key: "0" if value.lower() in _NOTHING else value})[key]
    elif value.lower() in _NOTHING:
        new = getattr(HouseStyle(), key)
    elif key == "facts":
        lines = [line.strip() for line in (rest if adding else value).splitlines() if line.strip()]
        new = _without(style.facts, style.facts, rest) if removing else _joined(style.facts, lines)
    elif key == "playbook" and removing:
        new = _without(style.playbook, [one.topic for one in style.playbook], rest)
    elif key == "playbook":
        new = _with_position(style.playbook, rest if adding else value)
    elif key.endswith("_words"):
        named = listed_words(rest if adding or removing else value, preferences=key == "required_words")
        new = getattr(style, key) if adding or removing else ()
        for one in named:
            new = _without(new, new, one) if removing else _joined(new, [one])
    else:
        new = stance_named(value) if key == "stance" else value
    return replace(style, **{key: new})


def _joined(old: Sequence[str], new: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*old, *new)))


def _without(entries: Sequence[Any], names: Sequence[str], words: str) -> tuple[Any, ...]:
    """Without the one that is named in full, by its number in the list, or by words that only it has."""
    wanted, numbered = words.casefold(), list(enumerate(map(str.casefold, names)))
    found = (
        [place for place, name in numbered if name == wanted]
        or [place for place, _ in numbered if str(place + 1) == wanted]
        or [place for place, name in numbered if wanted in name and not wanted.isdecimal()]
    )
    if len(found) != 1:
        raise Refusal("style-no-entry", words=words[:80])
    return (*entries[: found[0]], *entries[found[0] + 1 :])


def _with_position(playbook: tuple[Position, ...], words: str) -> tuple[Position, ...]:
    """A new position on a known topic takes the old one's place; the old checks would contradict it."""
    if not (found := _POSITION.fullmatch(words)):
        raise Refusal("style-position-usage")
    new = Position(found[1].strip(), found[2].strip())
    for place, old in enumerate(playbook):
        if old.topic.casefold() == new.topic.casefold():
            kept = replace(new, keywords=old.keywords, required=old.required)
            return (*playbook[:place], kept, *playbook[place + 1 :])
    return (*playbook, new)
