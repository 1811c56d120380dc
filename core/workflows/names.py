"""What a stored command may be called, and which one a message is about."""

import re
from collections.abc import Container

from core.commands.table import split_word
from core.texts import Refusal

LONGEST_NAME = 32
_FOR_ALL = ("all", "everyone", "всем")

# Telegram's menu takes nothing else, and Slack's `!name` needs a letter first.
_NAME = re.compile(rf"[a-z][a-z0-9_]{{0,{LONGEST_NAME - 1}}}")
_NAMING = re.compile(r"\s*/command\s+(add|rename)\s+(.+)", re.IGNORECASE | re.DOTALL)
_SOUNDS = "a b v g d e e zh z i y k l m n o p r s t u f kh ts ch sh shch - y - e yu ya"
_IN_LATIN = str.maketrans(
    dict(zip("абвгдеёжзийклмнопрстуфхцчшщъыьэюя", _SOUNDS.replace("-", "").split(" "), strict=True))
)


def read_name(words: str) -> tuple[str, str]:
    """The name that opens the words, in lower case, and the rest."""
    name, rest = split_word(words)
    return name.lstrip("/!").rstrip(":").lower(), rest


def read_target(words: str) -> tuple[bool, str, str]:
    """Whether the words are about a command for everyone, its name, and the rest."""
    first, rest = split_word(words)
    for_all = first.lstrip("-–—").lower() in _FOR_ALL
    return for_all, *read_name(rest if for_all else words)


def check_name(name: str, reserved: Container[str]) -> None:
    if name in reserved or name in _FOR_ALL:
        raise Refusal("stored-name-taken", name=name)
    if not _NAME.fullmatch(name):
        like = "_".join(re.findall("[a-z0-9]+", name.translate(_IN_LATIN))).lstrip("0123456789_")
        raise Refusal("stored-name-unfit", limit=LONGEST_NAME, like=like[:LONGEST_NAME] or "my_command")


def announced(text: str) -> str | None:
    """The name that the message will give to a command, if it is carried out."""
    if not (naming := _NAMING.match(text)):
        return None
    _, name, rest = read_target(naming[2])
    name = name if naming[1].lower() == "add" else read_name(rest)[0]
    return name if _NAME.fullmatch(name) else None
