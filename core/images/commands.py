"""The pictures' rows of the command table."""

from core.commands.table import Command, Pace
from core.images.looking import look
from core.images.painting import image

COMMANDS = (
    Command("image", image, Pace.THINKS, "PROMPT"),
    Command("look", look, Pace.THINKS, "[QUESTION]", spoken=True),
)
