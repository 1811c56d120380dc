"""Which stored answer a message replies to.

The platforms' ids of sent answers are not stored, since that would cost each turn a write. An answer's Retry
button names it; a part that has no button is told by its words and its time.
"""

import asyncio
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from core.conversation.records import Messages, Node
from core.events import Conversation, Event
from core.markdown import read_markdown
from core.replies import read_button
from core.turn import Turn

NEAREST = 25  # answers compared, on each side of the message's time
NEVER_SPLIT = 1000  # characters
TELLING = 20  # letters; fewer stand in a long answer by chance
CHECKED = 100  # letters

_RETRY = re.compile(r"/retry ([0-9]{1,18})")
_NOTES = re.compile(r"(?:\n\n_?\([^\n]*)+\Z")  # ours, under an answer, are in brackets
_RESPELLED = re.compile(r"\b(?:[a-z]+://|mailto:)\S+|:[a-z0-9_+-]+:")  # links, and Slack's emoji


@dataclass(frozen=True)
class Replied:
    id: int
    conversation: Conversation
    is_whole: bool  # the quote is all of the answer, so it points at nothing within it


def retry_command(answer: int) -> str:
    return f"/retry {answer}"


async def answer_replied_to(turn: Turn, messages: Messages) -> Replied | None:
    """None for any other message of the bot's, and for an answer that has been erased."""
    event, hide = turn.event, turn.services.secrets.hide
    named = _RETRY.fullmatch(read_button(event.quoted_button)[0])
    if event.quoted_button and not named:
        return None
    # A Slack thread hangs from a message of its chat.
    for conversation in dict.fromkeys((turn.conversation, turn.conversation.whole_chat)):
        if named:
            node = await messages.node(conversation, int(named[1]))
            answers = [node] if node and node.role == "assistant" else []
        else:
            at = datetime.fromtimestamp(event.quoted_at, UTC)
            answers = await messages.answers_near(conversation, at, NEAREST)
        if found := await asyncio.to_thread(_first_shown, event, answers, hide):
            return Replied(found[0], conversation, found[1])
    return None


def _first_shown(
    event: Event, answers: Iterable[Node], hide: Callable[[str], str]
) -> tuple[int, bool] | None:
    """The answer's id, and whether the quote is all of it."""
    opening, whole = _letters(event.quoted_from), _letters(event.quote)
    quote = _letters(_NOTES.sub("", event.quote))
    for answer in answers:
        shown = hide(read_markdown(answer.text).plain or answer.text)
        letters = _letters(shown)
        is_whole = letters in (whole, quote) and bool(letters or shown.strip() == event.quote.strip())
        if event.quoted_button:  # the number holds, unless other words have come to bear it
            is_it = quote[:CHECKED] in letters
        elif len(shown) > NEVER_SPLIT:
            is_it = len(opening + quote) >= TELLING and opening in letters and quote in letters
        else:
            is_it = is_whole or bool(opening and opening == _letters(shown.partition("\n")[0]))
            is_it = is_it and (is_whole or quote in letters)
        if is_it:
            return answer.id, is_whole
    return None


def _letters(text: str) -> str:
    """The same however a platform marks the text up."""
    return "".join(filter(str.isalnum, _RESPELLED.sub("", text)))
