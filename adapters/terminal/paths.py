"""The files that a typed line names. The terminal has no uploads, so paths stand for them."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from core.commands.table import split_word
from core.events import Attachment, medium_of

LONGEST_PATH = 1000  # characters

_ONE_FILE = {"/import": "", "/style": ".toml", "/meeting": ".vtt"}  # if its argument has this ending
_MEDIA = ("/look", "/transcribe")
_WORD_END = re.compile(r"(?<=\S)(?!\S)")


def files_in(line: str, is_stored: Callable[[str], bool]) -> tuple[str, tuple[Attachment, ...]]:
    """The line as a caption, and its files."""
    command, words = split_word(line.strip())
    name = command.lower()
    if words and name in _ONE_FILE and words.strip("'\"").lower().endswith(_ONE_FILE[name]):
        return line, (_attachment(words),)
    if name in _MEDIA or is_stored(name):
        files, rest = _leading_media(words, expected=name in _MEDIA)
        return f"{command} {rest}".strip() if files else line, files
    return line, ()


def _attachment(typed: str) -> Attachment:
    """A path as typed, quoted, or dropped on the window with its spaces escaped."""
    spellings = [typed, typed.strip("'\""), typed.replace("\\ ", " ")]
    paths = [os.path.abspath(os.path.expanduser(spelling)) for spelling in spellings]  # noqa: PTH100, PTH111
    path = next(filter(os.path.exists, paths), paths[1])  # unlike pathlib, these raise on no spelling
    return Attachment(Path(path).name, path, medium=medium_of(path))


def _leading_media(words: str, *, expected: bool) -> tuple[tuple[Attachment, ...], str]:
    """The pictures and recordings whose paths open the words, and the words after them.

    Where one is `expected`, so is a file that is missing or of another kind, for the reply to say that.
    """
    for end in _WORD_END.finditer(words, 0, LONGEST_PATH):
        typed = words[: end.start()]
        found = _attachment(typed)
        is_one_word = len(typed.split()) == 1 or (typed[0] == typed[-1] and typed[0] in "'\"")
        is_there = os.path.isfile(found.handle)  # noqa: PTH113 (pathlib raises on a long name)
        is_meant = (found.medium and is_one_word) or (is_there and "." in found.name)
        if (found.medium and is_there) or (expected and is_meant):
            others, rest = _leading_media(words[end.start() :].strip(), expected=expected)
            return (found, *others), rest
    return (), words
