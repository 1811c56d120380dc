"""Starting afresh, stopping and retrying."""

from core.commands.table import Command, Pace, is_talk
from core.texts import Phrase, Refusal
from core.turn import Turn


async def start_afresh(turn: Turn, _: str) -> None:
    async with turn.commit() as records:
        await records.messages.start_afresh(turn.conversation)
        for entry in await records.inbox.kept(turn.conversation):
            if is_talk(entry.event):  # it belongs to the conversation that is being left
                await records.inbox.finish(entry.number)
        turn.say(Phrase("conversation-new"))


async def stop(turn: Turn, _: str) -> None:
    stopped = turn.desk.stop(turn.conversation, before=turn.entry.number)
    async with turn.commit() as records:
        mine = [] if stopped else await turn.kept_requests(records)
        for entry in mine:
            await records.inbox.finish(entry.number)
        turn.say(Phrase("stopped") if stopped else Phrase("stopped-kept", count=len(mine)))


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
