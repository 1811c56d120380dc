"""Runs a command, whether it was typed or stands for plain words."""

from core.briefs.shortcuts import takes_over
from core.commands.mistyped import mistyped_subcommand, unknown
from core.commands.table import Pace
from core.texts import Refusal
from core.turn import Turn


async def run_line(turn: Turn, line: str) -> None:
    commands = turn.services.commands.here(turn.conversation)
    if not (found := commands.match(line)):
        raise unknown(commands, line)
    command, arguments = found
    if arguments and (refusal := mistyped_subcommand(commands, command, arguments)):
        raise refusal
    if turn.standing < command.least:
        raise Refusal("owners-only")
    pace = command.pace_with(arguments, turn.event)
    if turn.event.edited and not command.mendable and pace is Pace.CHANGES:
        raise Refusal("edit-not-run")  # its first wording may have been run
    if not await takes_over(turn, command.name, arguments):
        await command.run(turn, arguments)
