"""Showing and setting the open document's house style."""

import re
from dataclasses import replace

from core.commands.table import Command, Pace, split_word
from core.documents.records import Card
from core.documents.shelf import open_card, open_document
from core.documents.uploads import fetch
from core.documents.views import file_name, with_overflow
from core.events import Attachment
from core.replies import File
from core.style.files import read_style, refuse_large, restyled, shipped_named, write_style
from core.style.house import HouseStyle
from core.style.settings import with_setting
from core.style.view import length_warnings, style_lines
from core.team.roles import Role, require
from core.texts import Phrase, Refusal, language_of
from core.turn import Turn

_TOML = re.compile(r"```|[#\[]|[\w-]+\s*=")
_EXPORT, _RESET, _USE = ("export", "toml", "экспорт"), ("reset", "сброс"), ("use", "base", "шаблон")


async def set_style(turn: Turn, words: str) -> None:
    if len(turn.event.attachments) > 1:
        raise Refusal("style-one-file")
    if not turn.event.attachments and words.lower() in ("", *_EXPORT):
        await _show(turn, as_file=bool(words))
        return
    sent = await attached_style(turn, turn.event.attachments[0]) if turn.event.attachments else None
    language = language_of((await open_document(turn)).document.source)
    async with turn.commit() as records:
        card = await open_card(turn, records)
        await require(turn, records, card, Role.EDITOR)
        style = sent or _changed(card.rules, words, language)
        await records.documents.set_rules(card, style)
        _tell(turn, card, style, Phrase("style-changed", title=card.title))
        if _loses_own_work(card.rules, style):
            file = File(file_name(card, "former-style.toml"), write_style(card.rules).encode())
            turn.say(Phrase("style-former"), file=file)


async def attached_style(turn: Turn, attachment: Attachment) -> HouseStyle:
    refuse_large(attachment.size)
    return read_style(await fetch(turn, attachment))


def _changed(style: HouseStyle, words: str, language: str) -> HouseStyle:
    first, rest = split_word(words)
    if _TOML.match(words):
        return restyled(style, words)
    if words.lower() in _RESET:
        return HouseStyle()
    if template := shipped_named(rest if first.lower() in _USE else words, language):
        return replace(template, facts=style.facts)
    return with_setting(style, words)


def _loses_own_work(old: HouseStyle, new: HouseStyle) -> bool:
    """Whether several settings change at once, a person's own among them. A style has no history."""
    changed = [key for key, value in vars(old).items() if vars(new)[key] != value]
    stock = (HouseStyle(), shipped_named(old.name, old.language or "en") or HouseStyle())
    return len(changed) > 1 and any(all(vars(one)[key] != vars(old)[key] for one in stock) for key in changed)


async def _show(turn: Turn, *, as_file: bool) -> None:
    async with turn.services.store.reading() as records:
        card = await open_card(turn, records)
    if as_file:
        file = File(file_name(card, "style.toml"), write_style(card.rules).encode())
        turn.say(Phrase("style-exported", title=card.title), file=file)
    else:
        _tell(turn, card, card.rules, Phrase("style-of", title=card.title), Phrase("style-usage"))


def _tell(turn: Turn, card: Card, style: HouseStyle, opening: Phrase, *closing: Phrase) -> None:
    lines = list(map(turn.text, style_lines(style)))
    text, file = with_overflow(lines, "\n", file_name(card, "style.md"), turn.language)
    turn.say(opening, text, *length_warnings(style), *closing, file=file)


COMMANDS = (
    Command("style", set_style, Pace.CHANGES, "[SETTING VALUE|TEMPLATE|TOML|export|reset]", bare=Pace.READS),
)
