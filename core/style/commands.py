"""Showing and setting the open document's house style."""

from dataclasses import replace

from core.commands.table import Command, Pace, split_word
from core.documents.shelf import open_card
from core.texts import Phrase, Refusal
from core.turn import Turn


async def set_style(turn: Turn, words: str) -> None:
    setting, value = split_word(words)
    async with turn.commit() as records:
        card = await open_card(turn, records)
        rules = card.rules
        if setting.lower() == "banned":
            rules = replace(rules, banned_words=tuple(filter(None, map(str.strip, value.split(",")))))
        elif setting.lower() == "depth" and value in map(str, range(1, 13)):
            rules = replace(rules, max_depth=int(value))
        elif setting:
            raise Refusal("style-usage")
        await records.documents.set_rules(card, rules)
        shown = Phrase("style-is", banned=", ".join(rules.banned_words) or "—", depth=rules.max_depth)
        turn.say(shown, *([] if setting else [Phrase("style-usage")]))


COMMANDS = (Command("style", set_style, Pace.CHANGES, "[banned WORD, …|depth LEVELS]", bare=Pace.READS),)
