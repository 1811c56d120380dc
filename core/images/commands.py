"""Its commands."""

from core.commands.table import Command

COMMANDS: tuple[Command, ...] = ()
