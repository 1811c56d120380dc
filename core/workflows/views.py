"""Listing and showing stored commands, and the steps that they can have."""

import re
from collections.abc import Sequence

from core.commands.table import Command
from core.preferences import EVERYONE
from core.richtext import RichText, Style
from core.texts import Phrase, Refusal
from core.turn import Turn
from core.workflows import examples
from core.workflows.catalog import STEPS
from core.workflows.definition import Definition
from core.workflows.names import read_target
from core.workflows.placeholders import GIVEN, named_in
from core.workflows.syntax import split_about

_LABEL = re.compile(r"\b(\w+) ?:")


async def list_commands(turn: Turn, words: str) -> None:
    if words:
        raise Refusal("stored-verbs")
    table = turn.services.commands.here(turn.conversation)

    def line(command: Command) -> Phrase:
        if command.name in table.reserved:
            return Phrase("stored-line-shadowed", name=command.name, about=command.summary)
        return Phrase("stored-line", usage=command.usage, about=command.summary)

    def shelf(title: Phrase, commands: Sequence[Command]) -> RichText:
        seen = [one for one in commands if one.name in table.reserved or one in table.added]
        lines = map(line, sorted(seen, key=lambda one: one.name))
        return turn.lines([title, *lines]) if seen else RichText()

    turn.say(
        shelf(Phrase("stored-of-chat"), table.stored.get(turn.conversation.whole_chat.key, ())),
        shelf(Phrase("stored-of-all"), table.stored.get(EVERYONE, ())),
        shelf(Phrase("stored-shipped"), [one for one in table.added if not one.about]),
        Phrase("stored-how"),
        buttons=[turn.button("button-steps", "/command steps")],
    )


async def show_command(turn: Turn, words: str) -> None:
    for_all, name, _ = read_target(words)
    if not name:
        await list_commands(turn, "")
        return
    scopes = [EVERYONE] if for_all else [turn.conversation.whole_chat.key, EVERYONE]
    async with turn.services.store.reading() as records:
        stored = await records.commands.get(name, *scopes)
    if stored and stored.scope == EVERYONE:
        turn.say(Phrase("stored-shown-all", name=name), as_code(stored.definition))
    elif stored:
        turn.say(Phrase("stored-shown", name=name, author=stored.author_name), as_code(stored.definition))
    elif source := examples.source(name, turn.language):
        turn.say(Phrase("stored-shown-shipped", name=name), as_code(source))
    else:
        raise not_stored(turn, name)


async def show_steps(turn: Turn, _: str) -> None:
    kinds = turn.lines([Phrase("list-item", text=kind.summary) for kind in STEPS])
    example = as_code(Phrase("steps-example").plain(turn.language))
    turn.say(Phrase("steps-how"), example, kinds, Phrase("steps-values"))


def understood(source: str, definition: Definition) -> list[Phrase]:
    """How the definition was read, so that its author sees at once if that is not what they meant."""
    notes = [Phrase("stored-described", about=definition.about)] if split_about(source)[0] else []
    if steps := " → ".join(step.word.lower() for step in definition.steps):
        return [Phrase("stored-is-steps", steps=steps), *notes]
    literal = dict.fromkeys(f"{{{name}}}" for name in named_in(definition.prompt) if name not in GIVEN)
    notes += [Phrase("stored-literal", names=", ".join(list(literal)[:5]))] if literal else []
    if word := next(filter(STEPS.get, _LABEL.findall(definition.prompt)), None):
        notes.append(Phrase("stored-like-steps", word=word))
    return [Phrase("stored-is-prompt"), *notes]


def as_code(definition: str) -> RichText:
    return RichText.of(definition, Style.PRE)


def not_stored(turn: Turn, name: str) -> Refusal:
    if name in turn.services.commands.reserved:
        return Refusal("stored-built-in", name=name)
    return Refusal("stored-unknown", name=name[:40]).offering("button-commands", "/command list")
