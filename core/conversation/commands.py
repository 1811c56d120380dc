"""Starting afresh, stopping and retrying."""

import time
from functools import partial
from itertools import takewhile

from core.access.records import Standing
from core.commands.table import Command, Pace, is_talk
from core.conversation.branches import branches
from core.jobs.commands import jobs_in_chat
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
    label = JOB_LABEL.fullmatch(words)
    me, is_owner = turn.event.sender.key, turn.standing is Standing.OWNER
    stop_answer = partial(turn.desk.stop, turn.conversation, turn.entry.number)
    stopped = not label and (stop_answer(me) or (is_owner and stop_answer()))
    await turn.desk.until_stopped(turn.conversation)
    async with turn.commit() as records:
        mine = [] if stopped or label else await turn.kept_requests(records)
        for entry in mine:
            await records.inbox.finish(entry.number)
        jobs = await jobs_in_chat(turn, records)
        if label:
            jobs = [job for job in jobs if job.id == int(label[1])]
            if not is_owner and any(job.person.key != me for job in jobs):
                raise Refusal("stop-not-yours", name=jobs[0].person.name)
        else:
            jobs = [job for job in jobs if job.person.key == me and not (stopped or mine)]
        for job in jobs:
            await records.jobs.note_stopped(job)
        turn.say(Phrase("stopped") if stopped or jobs else Phrase("stopped-kept", count=len(mine)))
    for job in jobs:
        turn.desk.jobs.stop(job)


async def retry(turn: Turn, _: str) -> None:
    async with turn.commit() as records:
        kept = await turn.kept_requests(records)
        if not kept:
            raise Refusal("retry-nothing")
        # This command has paid for the first; a flood must not get in through it.
        take = partial(turn.services.allowance.take, turn.event.sender.key, time.time())
        allowed = [kept[0], *takewhile(lambda _: not take(), kept[1:])]
        revived = [await records.inbox.revive(entry.number, retries=0) for entry in allowed]
        if left := len(kept) - len(allowed):
            turn.say(Phrase("retry-some-left", count=left), buttons=[turn.button("button-retry", "/retry")])
    turn.desk.start(filter(None, revived))


COMMANDS = (
    Command("stop", stop, Pace.AT_ONCE),
    Command("retry", retry, Pace.CHANGES),
    Command("new", start_afresh, Pace.CHANGES),
    Command("branches", branches, Pace.CHANGES, "[NUMBER]", bare=Pace.READS, spoken=True),
)
