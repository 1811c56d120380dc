"""Listing a conversation's branches, and going back to one."""

from core.replies import Button
from core.richtext import excerpt
from core.texts import Phrase, Refusal
from core.turn import Turn

MOST_LISTED = 12  # the latest; any other still opens by its number
LONGEST_RECALL = 600


async def branches(turn: Turn, number: str) -> None:
    await (_open(turn, number) if number else _list(turn))


async def _list(turn: Turn) -> None:
    async with turn.services.store.reading() as records:
        listed = list(enumerate(await records.messages.branches(turn.conversation), 1))[-MOST_LISTED:]
        firsts = await records.messages.get([branch.first for _, branch in listed])
    if not listed:
        raise Refusal("branches-none")
    lines = [
        Phrase(
            "branch-line",
            number=str(number),
            words=excerpt(firsts[branch.first].text),
            count=branch.length,
            current="yes" if branch.is_current else "no",
        )
        for number, branch in listed
    ]
    buttons = [
        Button(str(number), f"/branches {number}") for number, branch in listed if not branch.is_current
    ]
    turn.say(turn.lines(lines), Phrase("branches-how"), buttons=buttons)


async def _open(turn: Turn, number: str) -> None:
    async with turn.commit() as records:
        known = {str(n): one for n, one in enumerate(await records.messages.branches(turn.conversation), 1)}
        if not (branch := known.get(number)):
            raise Refusal("branch-unknown").offering("button-branches", "/branches")
        await records.messages.go_on_from(turn.conversation, branch.last)
        ends = await records.messages.get((branch.first, branch.last))
        first, last = excerpt(ends[branch.first].text), excerpt(ends[branch.last].text, LONGEST_RECALL)
        turn.say(Phrase("branch-opened", number=number, first=first, last=last))
