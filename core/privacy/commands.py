"""Export and erasure, asked for in chat."""

from core.commands.table import Command

COMMANDS: tuple[Command, ...] = ()
