"""Where in the tree a person's message goes: after the last one, beside an edited one, or further up."""

from dataclasses import dataclass

from core.conversation.records import History, Message, Messages
from core.conversation.replying import answer_replied_to
from core.texts import Phrase, Refusal
from core.turn import Turn


@dataclass(frozen=True)
class Place:
    history: History  # the path that leads to it
    below: int | None = None  # 0 for a new root; None for the conversation's head
    beside: Message | None = None  # the earlier wording of an edited message
    note: Phrase | None = None  # tells the person that the chat has left its branch
    has_quote: bool = False  # the path ends with the very words that the message replies to


async def place_of(turn: Turn, messages: Messages) -> Place:
    event, here = turn.event, turn.conversation
    replied = await answer_replied_to(turn, messages) if event.quoted_at else None
    has_quote = bool(replied and replied.is_whole)
    if event.edited and (original := await messages.written(here, event.message_id)):
        history = await messages.history_before(original.id)
        return Place(history, beside=original, note=Phrase("answer-to-edit"), has_quote=has_quote)
    if event.below is not None:
        if event.below and not await messages.node(here, event.below):
            raise Refusal("message-unknown")
        return Place(await messages.history_through(event.below), event.below)
    if replied:
        leaves = await messages.head(here) != replied.id and replied.conversation == here
        note = Phrase("answer-to-reply") if leaves else None
        return Place(await messages.history_through(replied.id), replied.id, note=note, has_quote=has_quote)
    history = await messages.history(here)
    # Named, since `/chats open` in another thread may move the head while the model writes.
    return Place(history, history.messages[-1].id if history.messages else None)
