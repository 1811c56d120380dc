"""Where in the tree a person's message goes: after the last one, beside an edited one, or further up."""

from dataclasses import dataclass

from core.commands.table import is_talk
from core.conversation.records import History, Message, Messages
from core.conversation.replying import answer_replied_to
from core.events import Conversation
from core.richtext import excerpt
from core.store import Records
from core.texts import Phrase, Refusal
from core.turn import Turn


@dataclass(frozen=True)
class Place:
    history: History  # the path that leads to it
    below: int | None = None  # 0 for a new root; None for the conversation's head
    beside: Message | None = None  # the earlier wording of an edited message
    note: Phrase | None = None  # tells the person that the chat has left its branch
    has_quote: bool = False  # the path ends with the very words that the message replies to


async def leave_behind(turn: Turn, records: Records, conversation: Conversation) -> list[Phrase]:
    """Drops the kept messages of the branch that is being left, which would be answered in the next one."""
    table, words = turn.services.commands, []
    for entry in await records.inbox.kept(conversation):
        called = table.called(entry.event)
        is_said = is_talk(entry.event) or (entry.event.has_media and not called)
        if is_said or (called and called[0].name.split()[0] not in table.reserved):
            await records.inbox.finish(entry.number)
            words.append(excerpt(entry.event.label))
    return [Phrase("left-unanswered", count=len(words), words=words[0])] if words else []


async def place_of(turn: Turn, messages: Messages) -> Place:
    event, here = turn.event, turn.conversation
    history = await messages.history(here)
    # Every message of a Slack thread names the answer that it hangs from, but only the first goes under that.
    opens = bool(event.quoted_at) and not history.messages and not await messages.has_begun(here)
    replied = await answer_replied_to(turn, messages) if opens or (event.quoted_at and event.quote) else None
    replied = replied if replied and (opens or replied.conversation == here) else None
    has_quote = bool(replied and replied.is_whole)
    if event.edited and (original := await messages.written(here, event.message_id)):
        before = await messages.history_before(original.id)
        return Place(before, beside=original, note=Phrase("answer-to-edit"), has_quote=has_quote)
    if event.below is not None:
        if event.below and not await messages.node(here, event.below):
            raise Refusal("message-unknown")
        return Place(await messages.history_through(event.below), event.below)
    if replied:
        leaves = await messages.head(here) != replied.id and replied.conversation == here
        note = Phrase("answer-to-reply") if leaves else None
        return Place(await messages.history_through(replied.id), replied.id, note=note, has_quote=has_quote)
    # Named, since `/chats open` in another thread may move the head while the model writes.
    return Place(history, history.messages[-1].id if history.messages else None)
