"""Starting jobs, and seeing how far they are."""

from dataclasses import replace

from core.commands.table import Command, Pace
from core.jobs.records import Job
from core.jobs.views import progress, title
from core.replies import Button
from core.store import Records
from core.texts import Phrase, Refusal
from core.turn import Turn


async def add_job(
    turn: Turn, records: Records, kind: str, state: object, subject: int = 0, total: int = 0
) -> Job:
    """Start it once the turn is committed."""
    person = replace(turn.event.sender, language=turn.language)
    return await records.jobs.add(Job(kind, turn.event.address, person, subject, total), state)


async def start_job(turn: Turn, kind: str, subject: int, total: int, state: object, *notes: Phrase) -> None:
    """Ends the turn."""
    async with turn.commit() as records:
        for other in await records.jobs.unfinished(turn.services.courier.platforms):
            if (other.kind, other.subject) == (kind, subject):
                raise Refusal("job-running", progress=progress(other))
        job = await add_job(turn, records, kind, state, subject, total)
        say_started(turn, job, *notes)
    turn.desk.jobs.start(job)


def say_started(turn: Turn, job: Job, *notes: Phrase) -> None:
    started = Phrase("job-started", title=title(job), total=job.total)
    turn.say(started, *notes, buttons=[stop_button(turn, job)])


def stop_button(turn: Turn, job: Job) -> Button:
    return turn.button("button-stop", f"/stop {job.label}")


async def jobs_in_chat(turn: Turn, records: Records) -> list[Job]:
    """From the tables: another thread's may be with another worker."""
    jobs, chat = await records.jobs.unfinished([turn.conversation.platform]), turn.conversation.whole_chat
    return [job for job in jobs if not job.stopped and job.address.conversation.whole_chat == chat]


async def list_jobs(turn: Turn, _: str) -> None:
    async with turn.services.store.reading() as records:
        jobs = await jobs_in_chat(turn, records)
    for job in jobs:
        run = turn.desk.jobs.run_of(job)
        lines = turn.lines([progress(job), *([run.doing] if run and run.doing else [])])
        turn.say(lines, buttons=[stop_button(turn, job)])
    if not jobs:
        turn.say(Phrase("job-none"))


COMMANDS = (Command("jobs", list_jobs, Pace.READS),)
