"""The recordings' row of the command table."""

from core.commands.table import Command, Pace
from core.voice.hearing import transcribe

COMMANDS = (Command("transcribe", transcribe, Pace.THINKS, "[FILE]", spoken=True),)
