"""The drafting rows of the command table."""

from core.commands.table import Command, Pace
from core.drafting.requests import asking, reviewing, summarizing, writing

COMMANDS = (
    Command("draft", writing.draft, Pace.THINKS, "N|all INSTRUCTION", spoken=True),
    Command("revise", writing.revise, Pace.THINKS, "[LABEL] INSTRUCTION", spoken=True),
    Command("review", reviewing.review, Pace.THINKS, "[N|LABEL|all] [QUESTION]", spoken=True),
    Command("fix", writing.fix, Pace.THINKS, "[N|LABEL|all]", spoken=True),
    Command("keep", reviewing.keep_remarks, Pace.CHANGES, "[NUMBERS] [document]", spoken=True),
    Command("summarize", summarizing.summarize, Pace.THINKS, "[N] [REQUEST]", spoken=True),
    Command("ask", asking.ask, Pace.THINKS, "QUESTION"),
)
