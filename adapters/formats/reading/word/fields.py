"""Follows fields, which nest and may run over many paragraphs: their code is hidden, their result shown."""

import re
from dataclasses import dataclass

from adapters.formats.reading.word.package import Element, W, is_on, value

_CONTENTS = re.compile(r"\s*TOC\b", re.IGNORECASE)
_NUMBER = re.compile(r"\s*(?:LISTNUM|AUTONUM(?:LGL|OUT)?)\b", re.IGNORECASE)
_HYPERLINK = re.compile(r'\s*HYPERLINK\s+"([^"]+)"', re.IGNORECASE)


@dataclass
class _Field:
    code: str = ""
    showing: bool = False
    has_result: bool = False


class Fields:
    def __init__(self, story: Element) -> None:
        self._open: list[_Field] = []
        kinds = [mark.get(f"{W}fldCharType") for mark in story.iter(f"{W}fldChar")]
        # A field that never ends would swallow the rest of the document.
        self._sound = kinds.count("begin") <= kinds.count("end")

    def mark(self, mark: Element) -> bool:
        """Returns whether it ends a number that Word works out for itself and did not store."""
        match mark.get(f"{W}fldCharType"):
            case "begin" if self._sound:
                self._open.append(_Field())
            case "separate" if self._open:
                self._open[-1].showing = True
            case "end" if self._open:
                ended = self._open.pop()
                return is_number(ended.code) and not ended.has_result
        return False

    def show(self) -> None:
        if self._open:
            self._open[-1].has_result = True

    def code(self, text: str) -> None:
        if self._open:
            self._open[-1].code += text

    @property
    def in_code(self) -> bool:
        return not all(field.showing for field in self._open)

    @property
    def in_contents(self) -> bool:
        return any(is_contents(field.code) for field in self._open)

    @property
    def link(self) -> str:
        return next((link[1] for field in self._open if (link := _HYPERLINK.match(field.code))), "")


def is_contents(code: str) -> bool:
    return bool(_CONTENTS.match(code))


def is_number(code: str) -> bool:
    return bool(_NUMBER.match(code))


def form_value(mark: Element) -> str:
    """What a check box or a drop-down list shows: neither stores a result."""
    if (box := mark.find(f"{W}ffData/{W}checkBox")) is not None:
        checked = value(box, "checked")
        return "☒" if is_on(value(box, "default") if checked is None else checked) else "☐"
    if (choice := mark.find(f"{W}ffData/{W}ddList")) is not None:
        entries = {str(at): entry for at, entry in enumerate(choice.iterfind(f"{W}listEntry"))}
        entry = entries.get(value(choice, "result") or "0")
        return "" if entry is None else entry.get(f"{W}val", "")
    return ""
