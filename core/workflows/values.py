"""The steps that only move text about."""

from core.texts import Phrase
from core.workflows.placeholders import RESULT, value_name
from core.workflows.steps import Run, StepKind, Takes


async def _fill(run: Run, template: str) -> str:
    return run.fill(template)


async def _keep(run: Run, name: str) -> None:
    run.values[value_name(name)] = run.values[RESULT]


KEEP = StepKind(("keep", "запомнить"), _keep, Phrase("step-keep"), Takes.WORD, answers=False)
STEPS = (KEEP, StepKind(("fill", "заполнить"), _fill, Phrase("step-fill"), Takes.TEXT))
