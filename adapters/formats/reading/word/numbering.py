"""Counts paragraphs as Word does. The numbers it shows are stored nowhere in the file."""

import re
from collections import defaultdict
from typing import NamedTuple

from adapters.formats.reading.blocks import BULLET
from adapters.formats.reading.word.numerals import numeral
from adapters.formats.reading.word.package import Element, W, integer, is_on, value
from adapters.formats.reading.word.styles import Properties, Styles

_LEVELS = range(9)
_PLACEHOLDER = re.compile(r"%([1-9])")


class Number(NamedTuple):
    label: str
    series: tuple[str, int]  # the list and the level in it
    depth: int  # how many levels above it are written the same way


class _Level(NamedTuple):
    text: str = ""
    form: str = "decimal"
    start: int = 0
    restart: int = len(_LEVELS)  # it starts again after any of this many top levels
    legal: bool = False
    style: str = ""


class _List(NamedTuple):
    definition: str  # lists with one definition share their counters
    levels: dict[int, _Level]
    restarts: dict[int, int]  # each is used once, by the list's first paragraph on that level


class Numbering:
    def __init__(self, parts: list[Element], styles: Styles) -> None:
        self._styles = styles
        self._definitions = _by_id(parts, "abstractNum", "abstractNumId")
        self._instances = _by_id(parts, "num", "numId")
        self._lists: dict[str, _List] = {}
        self._counters: defaultdict[str, dict[int, int]] = defaultdict(dict)

    def count(self, paragraph: Properties) -> Number | None:
        name = paragraph.get("numId", "0")
        if name == "0" or name not in self._instances:
            return None
        if name not in self._lists:
            self._lists[name] = self._list(self._instances[name])
        definition, levels, restarts = self._lists[name]
        index = self._level_of(paragraph, levels)
        if index not in _LEVELS:
            return None
        level, counters = levels[index], self._counters[definition]
        for above in range(index):
            counters.setdefault(above, levels[above].start)
        counters[index] = restarts.pop(index, counters.get(index, level.start - 1) + 1)
        for below in _LEVELS[index + 1 :]:
            if index < levels[below].restart:
                counters.pop(below, None)

        def shown(placeholder: re.Match[str]) -> str:
            place = int(placeholder[1]) - 1
            form = levels[place].form
            if level.legal and form not in ("decimalZero", "none"):
                form = "decimal"
            return numeral(counters.get(place, levels[place].start), form)

        if level.form == "bullet":
            depth = sum(levels[above].form == "bullet" for above in range(index))
            return Number(BULLET if level.text.strip() else "", (definition, index), depth)
        depth = sum(_shape(levels[above]) == _shape(level) for above in range(index))
        return Number(_PLACEHOLDER.sub(shown, level.text).strip(), (definition, index), depth)

    def _level_of(self, paragraph: Properties, levels: dict[int, _Level]) -> int:
        if "ilvl" in paragraph:
            return integer(paragraph["ilvl"])
        lineage = self._styles.lineage(paragraph["pStyle"])
        return next((index for style in lineage for index in levels if levels[index].style == style), 0)

    def _list(self, instance: Element) -> _List:
        name = value(instance, "abstractNumId") or ""
        if link := value(self._definitions.get(name), "numStyleLink"):
            linked = self._instances.get(self._styles.inherited(link, "pPr").get("numId", ""))
            name = value(linked, "abstractNumId") or name
        levels = dict.fromkeys(_LEVELS, _Level())
        if name in self._definitions:
            for level in self._definitions[name].iterfind(f"{W}lvl"):
                levels[integer(level.get(f"{W}ilvl"))] = _level(level)
        restarts = {}
        for override in instance.iterfind(f"{W}lvlOverride"):
            index = integer(override.get(f"{W}ilvl"))
            if (own := override.find(f"{W}lvl")) is not None:
                levels[index] = _level(own)
            if (start := value(override, "startOverride")) is not None and index in levels:
                restarts[index] = integer(start)
                levels[index] = levels[index]._replace(start=integer(start))
        return _List(name, levels, restarts)


def _by_id(parts: list[Element], tag: str, attribute: str) -> dict[str, Element]:
    return {found.get(W + attribute, ""): found for part in parts for found in part.iterfind(W + tag)}


def _level(level: Element) -> _Level:
    forms = [form.get(f"{W}val", "") for form in level.iter(f"{W}numFmt")]  # a custom one has a fallback
    is_hidden = is_on(value(level.find(f"{W}rPr"), "vanish"))
    return _Level(
        text="" if is_hidden else (value(level, "lvlText") or "")[:255],
        form=forms[-1] if forms else "decimal",
        start=integer(value(level, "start")),
        restart=integer(value(level, "lvlRestart"), len(_LEVELS)),
        legal=is_on(value(level, "isLgl")),
        style=value(level, "pStyle") or "",
    )


def _shape(level: _Level) -> tuple[str, str]:
    return level.form, _PLACEHOLDER.sub("%", level.text)
