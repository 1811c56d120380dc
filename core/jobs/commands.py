"""Starting jobs, and seeing how far they are."""

from dataclasses import replace

from core.commands.table import Command, Pace
from core.jobs.records import Job
from core.jobs.run import progress, title
from core.texts import Phrase, Refusal
from core.turn import Turn


async def start_job(turn: Turn, kind: str, subject: int, total: int, state: object, *notes: Phrase) -> None:
    """Ends the turn."""
    person = replace(turn.event.sender, language=turn.language)
    async with turn.commit() as records:
        for other in await records.jobs.unfinished(turn.services.courier.platforms):
            if (other.kind, other.subject) == (kind, subject):
                raise Refusal("job-running", progress=progress(other))
        job = await records.jobs.add(Job(kind, turn.event.address, person, subject, total), state)
        turn.say(
            Phrase("job-started", title=title(job), total=total),
            *notes,
            buttons=[turn.button("button-stop", f"/stop {job.label}")],
        )
    turn.desk.jobs.start(job)


async def list_jobs(turn: Turn, _: str) -> None:
    for run in turn.desk.jobs.of(turn.conversation):
        lines = turn.lines([progress(run.job), *([run.doing] if run.doing else [])])
        turn.say(lines, buttons=[turn.button("button-stop", f"/stop {run.job.label}")])
    if not turn.desk.jobs.of(turn.conversation):
        turn.say(Phrase("job-none"))


COMMANDS = (Command("jobs", list_jobs, Pace.READS),)
