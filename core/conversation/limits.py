"""Messages that are not carried out as they came: too many, too long, or no longer wanted."""

import math
import time
from contextlib import suppress

from core.access.records import Standing
from core.commands.table import Pace
from core.documents.shelf import open_card
from core.events import MAX_MESSAGE_CHARACTERS
from core.texts import Phrase, Refusal
from core.turn import Turn


def is_unwanted(turn: Turn) -> bool:
    """Not for the bot after all, or stopped before its turn. A preview left by a crash must be finished."""
    return turn.event.overheard or (turn.stop.is_set() and not turn.entry.preview)


async def hold_back(turn: Turn) -> None:
    if turn.standing is Standing.STRANGER:
        return  # they have their code, and nothing of theirs is stored
    allowance, wait = turn.services.allowance, turn.entry.over_limit
    notice = Phrase("too-fast", limit=allowance.per_minute or 0, seconds=math.ceil(wait))
    is_news = allowance.is_news(turn.event.sender.key, time.time(), wait)
    event = turn.event
    if turn.services.commands.pace(event) is Pace.CHANGES and not event.attachments:
        if is_news:  # not kept: by the time of a retry, `/save` or `/undo` may mean something else
            turn.say(notice)
        return
    with suppress(Refusal):
        async with turn.services.store.reading() as records:
            await open_card(turn, records)  # the request stays with it
    await turn.keep(notice if is_news else None, automatic=False)


async def refuse_unfit(turn: Turn) -> None:
    event = turn.event
    if len(event.text) > MAX_MESSAGE_CHARACTERS:
        raise Refusal("too-long", limit=MAX_MESSAGE_CHARACTERS)
    if event.edited:
        async with turn.services.store.reading() as records:
            if await records.inbox.came_in_pieces(turn.conversation, event.message_id):
                raise Refusal("edit-of-piece")
