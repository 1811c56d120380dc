"""Turns a TOML table into a style's values, or says which key is wrong."""

import difflib
import re
from dataclasses import MISSING, fields, is_dataclass
from types import UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from core.documents.checking import Position
from core.style.house import Heading, HouseStyle
from core.texts import Refusal

_SHORT_KEYS = {"depth": "max_depth", "banned": "banned_words", "required": "required_words"}
_RANGES = {"max_depth": (1, 12), "longest_sentence": (0, 1000)}
_IN_QUOTES = re.compile(r'\A["“«]([^"“”«»]+)["”»]\Z')
_BETWEEN_WORDS = re.compile(r"[;\n]|,(?!\s*(?:not|never|instead of|rather than|а не|вместо)\s)")


def listed_words(text: str, *, preferences: bool = False) -> tuple[str, ...]:
    """With `preferences`, "must, not shall" stays one entry."""
    words = _BETWEEN_WORDS.split(text) if preferences else re.split(r"[,;\n]", text)
    return tuple(dict.fromkeys(filter(None, (_IN_QUOTES.sub(r"\1", word.strip()) for word in words))))


def values_of(kind: Any, table: dict[str, Any], place: str = "") -> dict[str, Any]:
    """The arguments for the dataclass `kind`."""
    hints, values = get_type_hints(kind), {}
    for typed, value in table.items():
        key = re.sub(r"[- ]", "_", typed.lower())
        key = _SHORT_KEYS.get(key, key) if kind is HouseStyle else key
        if key not in hints:
            raise _unknown(place, typed, list(hints))
        if key in values:
            raise Refusal("style-key-twice", key=place + key)
        values[key] = _value(hints[key], value, place + key)
    for field in fields(kind):
        if field.default is MISSING and not values.get(field.name):
            raise Refusal("style-key-missing", key=place + field.name)
    return values


def _unknown(place: str, typed: str, known: list[str]) -> Refusal:
    if place and typed in get_type_hints(HouseStyle):
        return Refusal("style-key-misplaced", key=typed)
    known = known if place else ["base", *known]
    if close := difflib.get_close_matches(typed.lower(), known, n=1):
        return Refusal("style-key-misspelt", key=place + typed[:60], meant=close[0])
    return Refusal("style-key-unknown", key=place + typed[:60], keys=", ".join(known))


def _value(hint: Any, value: Any, key: str) -> Any:
    if isinstance(hint, UnionType):
        hint = get_args(hint)[0]
    if get_origin(hint) is tuple:
        item = get_args(hint)[0]
        return tuple(_value(item, one, f"{key}[{n}]") for n, one in enumerate(_items(item, value, key), 1))
    if is_dataclass(hint):
        return _record(hint, value, key)
    if get_origin(hint) is Literal:
        if value not in get_args(hint):
            raise Refusal("style-key-choice", key=key, choices=", ".join(filter(None, get_args(hint))))
        return value
    if hint in (int, float) and isinstance(value, str) and re.fullmatch(r"[0-9]{1,15}", value):
        value = int(value)
    if hint is int:
        low, high = _RANGES[key]
        if type(value) is not int or not low <= value <= high:
            raise Refusal("style-key-range", key=key, low=low, high=high)
        return value
    if hint is float and type(value) in (int, float) and abs(value) < 1e18:
        return float(value)
    if hint is float or type(value) is not hint:
        raise Refusal("style-key-type", key=key, wanted=hint.__name__)
    return value.strip() if hint is str else value


def _items(item: Any, value: Any, key: str) -> list[Any]:
    if isinstance(value, list):
        return [one for one in value if one != ""]
    if item is str and isinstance(value, str):
        if key == "facts":
            return list(filter(str.strip, value.splitlines()))
        return list(listed_words(value, preferences=key == "required_words"))
    if item is not str and isinstance(value, dict):
        if item is Position and "topic" not in value:  # [playbook] with a line or a table for each topic
            return [
                {"topic": topic} | (one if isinstance(one, dict) else {"position": one})
                for topic, one in value.items()
            ]
        return [value]
    raise Refusal("style-key-type", key=key, wanted="list" if item is str else "table")


def _record(kind: Any, value: Any, key: str) -> Any:
    if kind is Heading and isinstance(value, str):
        value = {"title": value}
    if not isinstance(value, dict):
        raise Refusal("style-key-type", key=key, wanted="table")
    record = kind(**values_of(kind, value, f"{key}."))
    if kind is Position and not record.unit and (record.at_least, record.at_most) != (None, None):
        raise Refusal("style-key-missing", key=f"{key}.unit")
    return record
