"""Adding, changing and removing stored commands."""

from dataclasses import replace

from core.access.records import Standing
from core.commands.table import Command, Pace
from core.preferences import EVERYONE
from core.store import Records
from core.texts import Phrase, Refusal
from core.turn import Turn
from core.workflows import examples, views
from core.workflows.definition import Definition, read_definition
from core.workflows.following import changing
from core.workflows.names import check_name, read_name, read_target
from core.workflows.records import StoredCommand
from core.workflows.running import Stored
from core.workflows.steps import at_step

MOST_COMMANDS = 100  # in each chat, and as many for everyone


async def add(turn: Turn, words: str) -> None:
    scope, name, source = _target(turn, words)
    check_name(name, turn.services.commands.reserved)
    definition = await _checked(turn, source)
    async with changing(turn, scope) as records:
        await _add(turn, records, _as_stored(turn, scope, name, source, definition), definition)


async def edit(turn: Turn, words: str) -> None:
    scope, name, source = _target(turn, words)
    if not source:  # it is there to be copied
        await views.show_command(turn, words)
        turn.say(Phrase("stored-edit-how", target=_as_typed(scope, name)))
        return
    definition = await _checked(turn, source)
    new = _as_stored(turn, scope, name, source, definition)
    async with changing(turn, scope) as records:
        if name in examples.ARGUMENTS and not await records.commands.get(name, scope, EVERYONE):
            await _add(turn, records, new, definition)
            return
        old = await _changeable(turn, records, scope, name)
        await records.commands.put(replace(new, author=old.author, author_name=old.author_name))
        said = [Phrase("stored-edited", name=name), *views.understood(new.definition, definition)]
        turn.say(turn.lines(said), Phrase("stored-was"), views.as_code(old.definition))


async def rename(turn: Turn, words: str) -> None:
    scope, name, rest = _target(turn, words)
    new, more = read_name(rest)
    if more or not new:
        raise Refusal("stored-rename-usage")
    check_name(new, turn.services.commands.reserved)
    async with changing(turn, scope) as records:
        old = await _changeable(turn, records, scope, name)
        await _refuse_twin(records, scope, new)
        await records.commands.remove(old)
        await records.commands.put(replace(old, name=new))
        turn.say(Phrase("stored-renamed", old=name, new=new))


async def remove(turn: Turn, words: str) -> None:
    scope, name, rest = _target(turn, words)
    if rest:  # "a b" must not quietly mean "a", nor "a all" this chat's
        raise Refusal("stored-remove-usage")
    async with changing(turn, scope) as records:
        old = await _changeable(turn, records, scope, name)
        await records.commands.remove(old)
        is_back = name in examples.ARGUMENTS or await records.commands.get(name, EVERYONE)
        said = [Phrase("stored-removed", name=name), *([Phrase("stored-uncovered")] if is_back else [])]
        turn.say(turn.lines(said), Phrase("stored-was"), views.as_code(old.definition))


def _target(turn: Turn, words: str) -> tuple[str, str, str]:
    """The scope, the name and the rest."""
    for_all, name, rest = read_target(words)
    if not name:
        raise Refusal("stored-usage")
    if for_all and turn.standing < Standing.OWNER:
        raise Refusal("stored-owners-only")
    return EVERYONE if for_all else turn.conversation.whole_chat.key, name, rest


async def _checked(turn: Turn, source: str) -> Definition:
    definition = read_definition(source, turn.standing)
    for step in definition.steps:
        try:
            if step.kind.check:
                await step.kind.check(turn, step.argument)
        except Refusal as refusal:
            raise at_step(step.number, step.word, refusal) from refusal
    return definition


def _as_stored(turn: Turn, scope: str, name: str, source: str, definition: Definition) -> StoredCommand:
    about, arguments, sender = definition.about, definition.arguments, turn.event.sender
    return StoredCommand(
        scope, name, about, arguments, source, turn.standing, sender.key, sender.name, turn.services.now()
    )


async def _add(turn: Turn, records: Records, new: StoredCommand, definition: Definition) -> None:
    await _refuse_twin(records, new.scope, new.name)
    if len((await records.commands.headings(new.scope)).get(new.scope, ())) >= MOST_COMMANDS:
        raise Refusal("stored-too-many", limit=MOST_COMMANDS).offering("button-commands", "/command list")
    covers = new.name in examples.ARGUMENTS or await records.commands.get(new.name, EVERYONE)
    await records.commands.put(new)
    added = Phrase("stored-added-all" if new.scope == EVERYONE else "stored-added", name=new.name)
    turn.say(
        turn.lines(
            [
                added,
                *views.understood(new.definition, definition),
                *([Phrase("stored-covers")] if covers else []),
            ]
        )
    )


async def _refuse_twin(records: Records, scope: str, name: str) -> None:
    if await records.commands.get(name, scope):
        raise Refusal("stored-exists", name=name, target=_as_typed(scope, name))


async def _changeable(turn: Turn, records: Records, scope: str, name: str) -> StoredCommand:
    if not (stored := await records.commands.get(name, scope, EVERYONE)):
        is_shipped = name in examples.ARGUMENTS
        raise Refusal("stored-is-shipped", name=name) if is_shipped else views.not_stored(turn, name)
    if stored.scope != scope:
        raise Refusal("stored-is-for-all", name=name)
    if stored.author != turn.event.sender.key and turn.standing < Standing.OWNER:
        raise Refusal("stored-not-yours", name=name, author=stored.author_name)
    return stored


def _as_typed(scope: str, name: str) -> str:
    return f"all {name}" if scope == EVERYONE else name


COMMANDS = (
    Command("command", views.list_commands, Pace.READS),
    Command("command add", add, Pace.CHANGES, "[all] NAME PROMPT", mendable=True),
    Command("command list", lambda turn, _: views.list_commands(turn, ""), Pace.READS),
    Command("command show", views.show_command, Pace.READS, "[all] NAME"),
    Command("command edit", edit, Pace.CHANGES, "[all] NAME PROMPT", mendable=True),
    Command("command rename", rename, Pace.CHANGES, "[all] NAME NEW"),
    Command("command remove", remove, Pace.CHANGES, "[all] NAME"),
    Command("command steps", views.show_steps, Pace.ASIDE),
)
# Their names open plain requests too: "@bot explain why …" is talk.
SHIPPED = tuple(
    Command(name, Stored(name), Pace.THINKS, arguments, spoken=True)
    for name, arguments in examples.ARGUMENTS.items()
)
