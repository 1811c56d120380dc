"""The step of a stored command that fetches the captions of the chat's meeting."""

import asyncio
import re

from core.meetings.finding import meant, silence
from core.meetings.lines import lines_of
from core.meetings.views import Timing
from core.organizer.clock import zone_of
from core.texts import Phrase, Refusal
from core.workflows.steps import Run, StepKind, Takes

MINUTES = "10"
_ALL = ("all", "все", "всё")


async def _captions(run: Run, template: str) -> str:
    turn, wanted = run.turn, run.fill(template).strip().lower() or MINUTES
    if wanted not in _ALL and not re.fullmatch(r"[1-9][0-9]{0,3}", wanted):
        raise Refusal("step-captions-usage")
    async with turn.services.store.reading() as records:
        meeting = await meant(turn, records)
        timing = Timing(meeting, await zone_of(turn, records))
        captions = await records.meetings.captions(meeting, None if wanted in _ALL else 60 * int(wanted))
    if not (lines := await asyncio.to_thread(lines_of, captions)):
        raise silence(meeting)
    run.sources.append(f"{meeting.title}, {timing.span(lines[0].start, lines[-1].end)}")
    return "\n".join(f"{timing.at(line.start)} {line.said}" for line in lines)


STEPS = (StepKind(("captions", "субтитры"), _captions, Phrase("step-captions"), Takes.LINE, MINUTES),)
