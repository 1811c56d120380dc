"""What reminders, tasks and hypotheses share: labels, authors, and who may change one."""

import re
from typing import TypedDict

from core.access.records import Standing
from core.organizer.records import Evidence, Item, Kind
from core.richtext import RichText
from core.store import Records
from core.texts import Phrase, Refusal
from core.turn import Turn

LONGEST_TEXT = 1000
_LETTERS = {"R": "R", "T": "TТ", "H": "HН"}  # with the Cyrillic letters that look the same


class Origin(TypedDict):
    chat: str
    person: str
    name: str


def chat_of(turn: Turn) -> str:
    return turn.conversation.whole_chat.key


def origin(turn: Turn) -> Origin:
    return Origin(chat=chat_of(turn), person=turn.event.sender.key, name=turn.event.sender.name)


def fitting(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise Refusal("item-too-long", limit=LONGEST_TEXT)
    return text


async def next_number(turn: Turn, records: Records, kind: type[Item]) -> int:
    number = int(await records.preferences.get(kind.counter, chat_of(turn)) or 0) + 1
    await records.preferences.set(kind.counter, chat_of(turn), str(number))
    return number


def split_label(kind: type[Item], words: str, *, bare: bool = True) -> tuple[int | None, str]:
    """The number that opens the words, and the rest. With `bare`, it may lack its letter."""
    letter = f"[{_LETTERS[kind.letter]}#]" + ("?" if bare else "")
    found = re.match(rf"{letter}([0-9]{{1,9}})(?!\w|[.,:]\d|%)[\s,:]*", words, re.IGNORECASE)
    return (int(found[1]), words[found.end() :]) if found else (None, words)


def asks_for_list(words: str) -> bool:
    return words.lower() in ("", "list", "all", "список")


def refuse_unknown_verb(kind: type[Item], words: str, command: str) -> None:
    """Words such as "delete R1" are a guess at a subcommand, not the text of a new one."""
    if any(split_label(kind, one, bare=False)[0] is not None for one in words.split()[:2]):
        raise Refusal("item-unknown-verb", command=command)


async def named(turn: Turn, records: Records, kind: type[Kind], words: str) -> tuple[Kind, str]:
    """The one whose label opens the words, among this chat's only, and the rest of the words."""
    number, rest = split_label(kind, words)
    if number is None:
        raise Refusal("item-which", example=f"{kind.letter}1", list=kind.listed)
    if not (item := await records.organizer.get(kind, chat_of(turn), number)):
        raise Refusal("item-unknown", label=f"{kind.letter}{number}", list=kind.listed)
    return item, rest


async def being_edited(turn: Turn, records: Records, kind: type[Kind]) -> Kind | None:
    """The one that this message made before it was edited."""
    event = turn.event
    return await records.organizer.made_by(kind, chat_of(turn), event.message_id) if event.edited else None


def require_author(turn: Turn, item: Item | Evidence) -> None:
    if item.person != turn.event.sender.key and turn.standing < Standing.OWNER:
        raise Refusal("item-not-yours", name=item.name)


def listing(turn: Turn, title: Phrase, lines: list[Phrase]) -> RichText:
    return turn.lines([title, *lines]) if lines else RichText()
