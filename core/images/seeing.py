"""Shows pictures to the vision model, as many at a time as its window holds."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from core.conversation.prompt import prompt_messages
from core.conversation.records import Message
from core.images.service import Developed
from core.interruption import Interrupted
from core.model.port import Picture, PromptMessage, PromptTooLong, Request
from core.model.prompts import Prompts
from core.model.roles import Agent
from core.model.window import Window
from core.texts import Phrase, Refusal
from core.turn import Turn

prompts = Prompts("core.images")

MOST_AT_ONCE = 8  # Mistral's limit
MOST_EARLIER = 6  # messages of the conversation
TEMPERATURE = 0.2


@dataclass
class Sight:
    window: Window
    parts: list[str] = field(default_factory=list)
    notes: list[Phrase] = field(default_factory=list)
    is_stopped: bool = False

    @property
    def text(self) -> str:
        return "\n\n".join(self.parts)


async def see(
    turn: Turn, pictures: Sequence[Developed], question: Message, earlier: Sequence[Message] = ()
) -> Sight:
    """`/stop` raises Interrupted only if nothing has been written."""
    window = await turn.window(Agent.VISION)
    sight, done = Sight(window), 0
    if window.count(question.text) > _question_room(window):
        raise Refusal("picture-question-long")
    while done < len(pictures) and not sight.is_stopped:
        shown = [one.picture for one in pictures[done : done + _at_once(window)]]
        span = f"{done + 1}–{done + len(shown)}" if shown[1:] else str(done + 1)
        part = Phrase("picture-part", span=span, count=len(pictures)) if len(shown) < len(pictures) else None
        try:
            compose = partial(_request, shown, question, earlier[-MOST_EARLIER:])
            answer = await turn.ask(compose, agent=Agent.VISION, doing=part)
        except PromptTooLong:
            if _at_once(window) >= len(shown):  # the window has learnt from the refusal
                raise
            continue
        except Interrupted:
            if not (sight.parts or turn.written.strip()):
                raise
            text, sight.is_stopped = turn.written, True
            sight.notes.append(Phrase("answer-stopped"))
        else:
            text = answer.text
            sight.notes += [Phrase("answer-cut-off")] if answer.cut_off else []
        sight.parts += [f"**{part.plain(turn.language)}**", text.strip()] if part else [text.strip()]
        done += len(shown)
    return sight


def _question_room(window: Window) -> int:
    return window.size // 6


def _at_once(window: Window) -> int:
    return max(1, min(MOST_AT_ONCE, window.size * 5 // 8 // window.picture))


def _request(
    pictures: Sequence[Picture], question: Message, earlier: Sequence[Message], window: Window
) -> Request:
    earlier = [replace(one, text=window.clip(one.text, window.size // 32)) for one in earlier]
    for start in range(len(earlier) + 1):
        _, *before, last = prompt_messages("", [*earlier[start:], question])
        last = replace(last, pictures=tuple(pictures))
        messages = [PromptMessage("system", prompts("system")), *before, last]
        if (spare := window.size - window.count_prompt(messages)) >= window.size // 4:
            break
    return Request(messages, min(max(spare, window.answer_room), window.size // 2), TEMPERATURE)
