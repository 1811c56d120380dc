"""A question and its answer on their way into the tree, be they talk, a look at pictures or a workflow."""

from core.access.rules import LOCAL_PLATFORM
from core.conversation.placing import Place
from core.conversation.records import Message, under_quote
from core.conversation.replying import retry_command
from core.conversation.summary import wants_summary
from core.events import Event
from core.model.window import Window
from core.replies import Button
from core.store import Records
from core.turn import Turn

QUOTE_SHARE = 8  # a quote takes at most an eighth of the window


class Exchange:
    """Make it before the transaction, which other chats share."""

    def __init__(self, place: Place, window: Window, question: Message, answer: str) -> None:
        said = [question, Message("assistant", answer, window.model)] if answer else [question]
        self._place = place
        self._new = [message for message in said if not message.id]
        self._wants_summary = wants_summary(window, [*place.history.messages, *said])

    async def store(self, turn: Turn, records: Records) -> int | None:
        """Returns the conversation's new head. A question that is stored already stays as it is."""
        return await records.messages.append(
            turn.conversation,
            self._new,
            turn.services.now(),
            wants_summary=self._wants_summary,
            below=self._place.below,
            beside=self._place.beside.id if self._place.beside else None,
        )


def question_from(event: Event, text: str) -> Message:
    name = "" if event.private else event.sender.name
    return Message("user", text, event.sender.key, name, event.message_id)


def with_quote(event: Event, window: Window) -> str:
    return under_quote(window.clip(event.quote.strip(), window.size // QUOTE_SHARE), event.text)


def retry_button(turn: Turn, stored: int | None) -> list[Button]:
    """The terminal would print its command under every answer."""
    if not stored or turn.conversation.platform == LOCAL_PLATFORM:
        return []
    return [turn.button("button-retry", retry_command(stored))]
