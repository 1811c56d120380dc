"""The briefs' rows of the command table."""

from core.commands.table import Command

COMMANDS: tuple[Command, ...] = ()
