"""The facts that go at the end of an ordinary turn's prompt. They are not stored with the message."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import dataclass

from core.conversation.prompt import longest_question
from core.conversation.records import History, Message
from core.memory.recalling import recall
from core.memory.records import Fact, Kind
from core.memory.views import day_of
from core.model.prompts import Prompts
from core.model.window import Window
from core.texts import language_of
from core.turn import Turn

prompts = Prompts("core.memory")

MOST_FACTS = 5
SHARE = 12  # they take at most a twelfth of the window
EMBEDDER_SECONDS = 1.5
SECONDS = 4.0  # in all: a large memory that is being read after a start is done without


@dataclass(frozen=True)
class Recalled:
    text: str = ""
    ids: Sequence[int] = ()


async def recalled_for(turn: Turn, window: Window, question: Message, history: History) -> Recalled:
    if not turn.services.memory.may_have(turn.conversation):
        return Recalled()
    try:
        async with asyncio.timeout(SECONDS):
            facts = await recall(
                turn.services,
                turn.conversation,
                question.text,
                MOST_FACTS,
                unasked=True,
                patience=EMBEDDER_SECONDS,
            )
    except TimeoutError:
        return Recalled()
    in_view = {message.id for message in (*history.messages, question)}
    seen = [one.id for one in facts if one.message in in_view]  # the model reads them in the history
    # Left out too: those from the earlier wording of a message that is being edited.
    facts = [
        one
        for one in facts
        if one.message not in in_view and not (one.platform_id and one.platform_id == question.platform_id)
    ]
    room = min(window.size // SHARE, longest_question(window) - window.count(question.text))
    frame = _frame(question.text, facts) if facts else ""
    lines: dict[int, str] = {}
    for fact in facts:
        line = quoted(turn, fact, window.clip(fact.text, window.size // SHARE // 3))
        if window.count(prompts(frame, facts="\n".join([*lines.values(), line]))) <= room:
            lines[fact.id] = line
    text = "\n\n" + prompts(frame, facts="\n".join(lines.values())) if lines else ""
    return Recalled(text, [*lines, *seen])


def _frame(text: str, facts: Sequence[Fact]) -> str:
    """Left to choose, a small model says that it knows nothing personal. So code makes the choice."""
    from core.memory.likeness import is_question, share_in

    is_answered = is_question(text) and any(share_in(text, one.text) >= 1 / 2 for one in facts)
    return f"recalled-{'answer' if is_answered else 'aside'}-{language_of(text)}"


def quoted(turn: Turn, fact: Fact, text: str) -> str:
    """One line, which no text can break out of."""
    who = "" if turn.event.private else fact.author_name
    source = ", ".join(
        filter(None, (day_of(turn, fact), "Chancery" if fact.kind is Kind.REFLECTION else who))
    )
    return f"- {' '.join(source.split())}: {json.dumps(' '.join(text.split()), ensure_ascii=False)}"
