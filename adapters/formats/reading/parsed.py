"""The last step of every reader."""

from pathlib import PurePath

from adapters.formats.reading import limits
from core.documents.parsing import parse
from core.documents.tree import Document, Markup
from core.texts import Refusal


def parsed(name: str, text: str, markup: Markup) -> Document:
    if len(text) > limits.CHARACTERS:
        raise Refusal("read-too-long", file=name, count=limits.CHARACTERS)
    if sum(map(bool, text.split("\n"))) > limits.LINES:
        raise Refusal("read-too-many-lines", file=name, count=limits.LINES)
    return parse(text, markup, PurePath(name).stem.replace("\0", ""))
