"""Finds the steps in a definition. Quotes, indents and capitals do not count: messengers alter them."""

import re
from dataclasses import dataclass

from core.workflows.steps import StepKind, StepKinds, Takes

_FENCED = re.compile(r"```\n?(.*?)```", re.DOTALL)
_ABOUT = re.compile(r"(?:about|описание) ?:([^\n|]*)(?:[\n|]|$)", re.IGNORECASE)
_PIECE = re.compile(r"([\n|]?)([^\n|]*)")  # `|` stands for a new line, which a terminal cannot send
_OPENING = re.compile(r"\s*(?:([0-9]{1,3})[.)]\s*|([-–—•*])\s+)?([^\W\d]\w*)?( ?:(?!//))?(.*)")


@dataclass
class Written:
    """A line, read as if it began a step."""

    source: str  # with the line break or bar before it
    number: int | None
    is_bullet: bool
    word: str
    kind: StepKind | None
    has_colon: bool
    argument: str

    @property
    def is_step(self) -> bool:
        return self.kind is not None and (self.has_colon or not self.argument.strip())

    @property
    def looks_like_step(self) -> bool:
        return self.is_step or (self.has_colon and bool(self.word))


def split_about(definition: str) -> tuple[str, str]:
    """The description, if one opens the definition, and the rest."""
    text = definition.strip()
    text = fenced[1].strip() if (fenced := _FENCED.fullmatch(text)) and "```" not in fenced[1] else text
    if (about := _ABOUT.match(text)) and (rest := text[about.end() :].strip()):
        return about[1].strip(), rest
    return "", text


def written_steps(text: str, kinds: StepKinds) -> list[Written]:
    """Empty for a plain prompt. "Read: …" is a step only if it is numbered, or another follows."""
    first, *others = [_line(piece, kinds) for piece in _PIECE.finditer(text)]
    is_numbered = first.number is not None
    has_next = any(line.looks_like_step or (first.is_step and not first.argument) for line in others)
    is_list = is_numbered or (first.looks_like_step and has_next and any(one.word for one in others))
    if not (is_list and any(line.is_step for line in (first, *others))):
        return []
    steps, item = [first], 0  # `item` counts a numbered list within a step's prompt
    for line in others:
        kind = steps[-1].kind
        if line.is_step or (kind and kind.takes in (Takes.LINE, Takes.WORD)):
            begins = bool(line.source.strip("| \t\r\n\xa0"))
        elif is_numbered:
            begins = line.number not in (None, item + 1)
        else:
            begins = line.looks_like_step and line.number is None and not line.is_bullet
        if begins:
            steps.append(line)
            item = 0
        elif kind and kind.takes in (Takes.PROMPT, Takes.TEXT):
            steps[-1].argument += line.source
            item = line.number or item
    return steps


def _line(piece: re.Match[str], kinds: StepKinds) -> Written:
    opening = _OPENING.match(piece[2])
    assert opening  # every part of it is optional
    number, bullet, word, colon, argument = opening.groups("")
    place = int(number) if number else None
    return Written(piece[0], place, bool(bullet), word, kinds.get(word), bool(colon), argument)
