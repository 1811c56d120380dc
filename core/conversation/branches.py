"""Listing a conversation's branches, with a picture of their tree, and going back to one."""

import asyncio
import logging
from collections.abc import Mapping

from core.conversation.drawing import gist, lay_out
from core.conversation.placing import leave_behind
from core.conversation.records import Branch, Message
from core.replies import Button, File
from core.texts import Phrase, Refusal
from core.turn import Turn

log = logging.getLogger(__name__)

MOST_LISTED = 12  # the latest, and the current one; any other still opens by its number
LONGEST_OPENING, LONGEST_RECALL = 50, 600


async def branches(turn: Turn, number: str) -> None:
    await (_open(turn, number) if number else _list(turn))


def recalled(message: Message, longest: int = LONGEST_RECALL) -> str:
    return gist(message.role, message.text, longest)


async def _list(turn: Turn) -> None:
    async with turn.services.store.reading() as records:
        every = dict(enumerate(await records.messages.branches(turn.conversation), 1))
        listed = _latest(every)
        firsts = await records.messages.get([branch.first for branch in listed.values()])
    if not listed:
        raise Refusal("branches-none")
    lines = [
        Phrase(
            "branch-line",
            number=str(number),
            words=recalled(firsts[branch.first], LONGEST_OPENING),
            count=branch.length,
            current="yes" if branch.is_current else "no",
        )
        for number, branch in listed.items()
    ]
    if earlier := len(every) - len(listed):
        lines.append(Phrase("branches-earlier", count=earlier))
    buttons = [
        Button(str(number), f"/branches {number}") for number, one in listed.items() if not one.is_current
    ]
    picture = await _picture(turn, every)
    turn.say(turn.lines(lines), Phrase("branches-hint"), buttons=buttons, file=picture)


def _latest(numbered: Mapping[int, Branch]) -> dict[int, Branch]:
    latest = list(numbered)[-MOST_LISTED:]
    return {number: branch for number, branch in numbered.items() if branch.is_current or number in latest}


async def _picture(turn: Turn, numbered: Mapping[int, Branch]) -> File | None:
    """Of the current tree; just after `/new`, of the one that was left."""
    head = next((branch.last for branch in numbered.values() if branch.is_current), None)
    async with turn.services.store.reading() as records:
        tree = await records.messages.tree(turn.conversation, head or max(b.last for b in numbered.values()))
        if tree is None:  # erased meanwhile
            return None
        nodes = await records.messages.nodes(tree)
    held = {node.id for node in nodes}
    drawn = _latest({number: branch for number, branch in numbered.items() if branch.last in held})
    leaves = {branch.last: number for number, branch in drawn.items()}
    drawing = await asyncio.to_thread(lay_out, tree.title, nodes, leaves, head, turn.language)
    try:
        return File("branches.png", await turn.services.formats.draw(drawing))
    except Refusal as refusal:  # the list is of use without it
        log.warning("The branches of %s were not drawn: %s", turn.conversation.key, refusal.phrase.name)
        return None


async def _open(turn: Turn, number: str) -> None:
    async with turn.commit() as records:
        known = {str(n): one for n, one in enumerate(await records.messages.branches(turn.conversation), 1)}
        if not (branch := known.get(number)):
            raise Refusal("branch-unknown").offering("button-branches", "/branches")
        await records.messages.go_on_from(turn.conversation, branch.last)
        ends = await records.messages.get((branch.first, branch.last))
        first, last = recalled(ends[branch.first], LONGEST_OPENING), recalled(ends[branch.last])
        dropped = [] if branch.is_current else await leave_behind(turn, records, turn.conversation)
        turn.say(Phrase("branch-opened", number=number, first=first, last=last), *dropped)
