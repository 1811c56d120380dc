"""The drafting rows of the command table."""

from core.commands.table import Command, Pace
from core.drafting.expert import review
from core.drafting.lawyer import draft

COMMANDS = (
    Command("draft", draft, Pace.THINKS, "N INSTRUCTION"),
    Command("review", review, Pace.THINKS, "[N|LABEL] [QUESTION]"),
)
