"""Starting afresh and stopping, and the table of the conversation's commands."""

from functools import partial

from core.access.records import Standing
from core.commands.table import Command, Pace
from core.conversation import chats
from core.conversation.branches import branches
from core.conversation.placing import leave_behind
from core.conversation.retrying import retry
from core.delegation.records import MISSION_LABEL
from core.jobs.commands import jobs_in_chat
from core.jobs.records import JOB_LABEL
from core.texts import Phrase, Refusal
from core.turn import Turn


async def start_afresh(turn: Turn, _: str) -> None:
    async with turn.commit() as records:
        await records.messages.start_afresh(turn.conversation)
        turn.say(Phrase("conversation-new"), *await leave_behind(turn, records, turn.conversation))


async def stop(turn: Turn, words: str) -> None:
    """Stops the first there is of: the job named, the answer being written, kept requests, own jobs."""
    if MISSION_LABEL.fullmatch(words):
        from core.delegation import requests  # most installations never need it

        await requests.stop(turn, words)
        return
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


COMMANDS = (
    Command("stop", stop, Pace.AT_ONCE),
    Command("retry", retry, Pace.THINKS, "[NUMBER]", spoken=True),
    Command("new", start_afresh, Pace.CHANGES),
    Command("branches", branches, Pace.CHANGES, "[NUMBER]", bare=Pace.READS, spoken=True),
    Command("chats", chats.chats, Pace.READS),
    Command("chats find", chats.find, Pace.READS, "WORDS"),
    Command("chats page", chats.turn_page, Pace.READS, "NUMBER [WORDS]"),
    Command("chats open", chats.reopen, Pace.CHANGES, "NUMBER"),
    Command("chats rename", chats.rename, Pace.CHANGES, "[NUMBER] NAME"),
)
