"""`/help`: the main job in a few lines, and the rest by topic."""

import re
from collections.abc import Iterable

from core.commands.table import Command
from core.replies import Button
from core.richtext import RichText, Style
from core.texts import Phrase
from core.turn import Turn

MOST_ADDED = 8  # stored commands and plugins' in the short help


async def show_help(turn: Turn, asked: str) -> None:
    asked = asked.lower().lstrip("/")
    table = turn.services.commands.here(turn.conversation)
    allowed = [command for command in table.commands.values() if command.least <= turn.standing]
    titles = {topic: turn.text(Phrase("help-topic", topic=topic)).plain for topic in table.topics}
    if topics := [topic for topic, title in titles.items() if asked in ("all", topic, title.lower())]:
        turn.say(
            *(
                RichText.of(titles[topic] + "\n", Style.BOLD)
                + _listed(turn, (command for command in allowed if command.topic == topic))
                for topic in topics
            )
        )
    elif named := [command for command in allowed if asked in (command.name, command.name.split()[0])]:
        turn.say(_listed(turn, named))
    else:
        added = [command for command in table.added if command not in table.shipped][:MOST_ADDED]
        turn.say(
            Phrase("help-main"),
            *([_listed(turn, added)] if added else []),
            Phrase("help-more"),
            buttons=[Button(title, f"/help {topic}") for topic, title in titles.items()],
        )


def _listed(turn: Turn, commands: Iterable[Command]) -> RichText:
    def translated(word: re.Match[str]) -> str:
        return Phrase("help-argument", word=word[0]).plain(turn.language)

    return turn.lines(
        [
            RichText.of(re.sub("[A-Z]{2,}(?:_[A-Z]+)?", translated, one.usage), Style.COMMAND)
            + RichText.of(" — ")
            + turn.text(one.summary)
            for one in commands
        ]
    )
