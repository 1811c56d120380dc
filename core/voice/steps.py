"""The step of a stored command that transcribes a recording."""

from core.texts import Phrase
from core.voice.hearing import recordings, transcript
from core.workflows.steps import Run, StepKind, Takes


async def _transcribe(run: Run, _: str) -> str:
    return await transcript(run.turn, recordings(run.turn))


_NAMES = ("transcribe", "расшифровать")
STEPS = (StepKind(_NAMES, _transcribe, Phrase("step-transcribe"), Takes.LINE, "", reads_files=True),)
