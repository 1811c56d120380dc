"""The drafting rows of the command table."""

from core.commands.table import Command, Pace
from core.drafting import asking, reviewing, summarizing, writing

COMMANDS = (
    Command("draft", writing.draft, Pace.THINKS, "N|all INSTRUCTION"),
    Command("revise", writing.revise, Pace.THINKS, "[LABEL] INSTRUCTION"),
    Command("review", reviewing.review, Pace.THINKS, "[N|LABEL|all] [QUESTION]"),
    Command("fix", writing.fix, Pace.THINKS, "[N|LABEL|all]"),
    Command("keep", reviewing.keep_remarks, Pace.CHANGES, "[NUMBERS] [document]"),
    Command("summarize", summarizing.summarize, Pace.THINKS, "[N] [REQUEST]"),
    Command("ask", asking.ask, Pace.THINKS, "QUESTION"),
)
