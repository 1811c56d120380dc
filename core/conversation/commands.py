"""Starting afresh, stopping and retrying."""

from core.commands.table import Command, Pace, is_talk
from core.jobs.records import JOB_LABEL
from core.texts import Phrase, Refusal
from core.turn import Turn


async def start_afresh(turn: Turn, _: str) -> None:
    async with turn.commit() as records:
        await records.messages.start_afresh(turn.conversation)
        for entry in await records.inbox.kept(turn.conversation):
            if is_talk(entry.event):  # it belongs to the conversation that is being left
                await records.inbox.finish(entry.number)
        turn.say(Phrase("conversation-new"))


async def stop(turn: Turn, words: str) -> None:
    """Stops the first there is of: the job named, the answer being written, kept requests, own jobs."""
    runs, label = turn.desk.jobs.of(turn.conversation), JOB_LABEL.fullmatch(words)
    stopped = not label and turn.desk.stop(turn.conversation, before=turn.entry.number)
    async with turn.commit() as records:
        mine = [] if stopped or label else await turn.kept_requests(records)
        for entry in mine:
            await records.inbox.finish(entry.number)
        if label:
            runs = [run for run in runs if run.job.id == int(label[1])]
        else:
            runs = [
                run for run in runs if run.job.person.key == turn.event.sender.key and not (stopped or mine)
            ]
        for run in runs:
            await records.jobs.note_stopped(run.job)
        turn.say(Phrase("stopped") if stopped or runs else Phrase("stopped-kept", count=len(mine)))
    for run in runs:
        run.stop.set()


async def retry(turn: Turn, _: str) -> None:
    async with turn.commit() as records:
        kept = await turn.kept_requests(records)
        if not kept:
            raise Refusal("retry-nothing")
        revived = [await records.inbox.revive(entry.number, retries=0) for entry in kept]
    turn.desk.start(filter(None, revived))


COMMANDS = (
    Command("stop", stop, Pace.AT_ONCE),
    Command("retry", retry, Pace.CHANGES),
    Command("new", start_afresh, Pace.CHANGES),
)
