"""Resolves a paragraph's or a run's properties through its style and the styles that one is based on."""

import re

from adapters.formats.reading.blocks import TITLE, Look
from adapters.formats.reading.word.package import Element, W, integer, is_on, value

Properties = dict[str, str]

_HEADING_NAME = re.compile(r"(?:heading|заголовок|überschrift|titre|título|titolo) ?([1-9])")
_TITLE_NAMES = ("title", "название", "заголовок")
_CONTENTS_NAME = re.compile(r"(?:toc|оглавление|contents) ?[1-9]|toc heading|заголовок оглавления")
_BODY_LEVEL = 9
_TOGGLES = ("b", "i", "strike", "vanish")


class Styles:
    def __init__(self, parts: list[Element]) -> None:
        self._styles = {
            style.get(f"{W}styleId", ""): style for part in parts for style in part.iter(f"{W}style")
        }
        self._default = next(
            (
                name
                for name, style in self._styles.items()
                if style.get(f"{W}type") == "paragraph" and is_on(style.get(f"{W}default"))
            ),
            "",
        )
        self._resolved: dict[tuple[str, str], Properties] = {}

    def of_paragraph(self, own: Element | None) -> Properties:
        style = value(own, "pStyle") or self._default
        return self.inherited(style, "pPr") | {"pStyle": style} | _flat(own)

    def of_run(self, own: Element | None, paragraph_style: str) -> Properties:
        below = self.inherited(paragraph_style, "rPr")
        if own is None:
            return below
        direct = _flat(own)
        character = self.inherited(direct.get("rStyle", ""), "rPr")
        # Emphasis inside an italic paragraph is upright.
        cancelled = {name: "0" for name in _TOGGLES if is_on(below.get(name)) and is_on(character.get(name))}
        return below | character | cancelled | direct

    def is_contents(self, style: str) -> bool:
        return bool(_CONTENTS_NAME.fullmatch(self._name(style)))

    def lineage(self, style: str) -> list[str]:
        """The style, then each that it is based on."""
        found: list[str] = []
        while style and style not in found:
            found.append(style)
            style = value(self._styles.get(style), "basedOn") or ""
        return found

    def inherited(self, style: str, kind: str) -> Properties:
        if (style, kind) not in self._resolved:
            properties: Properties = {}
            for ancestor in reversed(self.lineage(style)):
                if heading := _HEADING_NAME.fullmatch(self._name(ancestor)):
                    properties["outlineLvl"] = str(int(heading[1]) - 1)
                if ancestor in self._styles:
                    properties |= _flat(self._styles[ancestor].find(W + kind))
            self._resolved[style, kind] = properties
        return self._resolved[style, kind]

    def heading_level(self, paragraph: Properties) -> int | None:
        if self._name(paragraph["pStyle"]) in _TITLE_NAMES:
            return TITLE
        level = integer(paragraph.get("outlineLvl"), _BODY_LEVEL)
        return level + 1 if 0 <= level < _BODY_LEVEL else None

    def _name(self, style: str) -> str:
        return (value(self._styles.get(style), "name") or style).lower()


def look_of(run: Properties, link: str) -> Look:
    return Look(
        bold=is_on(run.get("b")),
        italic=is_on(run.get("i")),
        underlined=is_on(run.get("u")) and not link,
        struck=is_on(run.get("strike")) or is_on(run.get("dstrike")),
        raised=run.get("vertAlign") == "superscript" or integer(run.get("position")) >= 6,
        link=link,
    )


def _flat(properties: Element | None) -> Properties:
    flat: Properties = {}
    for child in () if properties is None else properties:
        if child.tag == f"{W}numPr":
            flat |= _flat(child)
        else:
            flat[str(child.tag).removeprefix(W)] = child.get(f"{W}val", "")
    return flat
