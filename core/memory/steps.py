"""The step of a stored command that reads the memory of the chat that runs it."""

from core.memory.prompting import quoted
from core.memory.recalling import recall
from core.texts import Phrase, Refusal
from core.workflows.steps import Run, StepKind, Takes

MOST_FACTS = 8


async def _recall(run: Run, template: str) -> str:
    if not (question := run.fill(template)):
        raise Refusal("recall-usage")
    facts = await recall(run.turn.services, run.turn.conversation, question, MOST_FACTS)
    lines = [quoted(run.turn, fact, fact.text) for fact in facts]
    return "\n".join(lines) or Phrase("recall-nothing").plain(run.turn.language)


STEPS = (StepKind(("recall", "вспомнить"), _recall, Phrase("step-recall"), Takes.LINE, "{input}"),)
