"""The chat prompt. What changes least comes first, so the model rereads only the newest message."""

from collections.abc import Sequence
from dataclasses import replace

from core.conversation.records import History, Message, had_pictures
from core.model.port import PromptMessage, Request
from core.model.prompts import Prompts
from core.model.window import Window

prompts = Prompts("core.conversation")

SHORTEST_CLIP = 40  # tokens; a message cut shorter says nothing
TEMPERATURE = 0.6


def prompt_messages(summary: str, messages: Sequence[Message]) -> list[PromptMessage]:
    system = prompts("system") + ("\n\n" + prompts("earlier", summary=summary) if summary else "")
    result = [PromptMessage("system", system)]
    for message in messages:
        text = f"{message.author_name}: {message.text}" if message.author_name else message.text
        if message.role == "user" and had_pictures(message.text):
            text += "\n\n" + prompts("pictures_gone")
        if result[-1].role == message.role:  # a stopped turn left no answer, and roles must alternate
            result[-1] = PromptMessage(message.role, f"{result[-1].text}\n\n{text}")
        elif len(result) > 1 or message.role == "user":
            result.append(PromptMessage(message.role, text))
    return result


def fits(window: Window, summary: str, messages: Sequence[Message]) -> bool:
    return _leaves_room(window, prompt_messages(summary, messages))


def _leaves_room(window: Window, prompt: Sequence[PromptMessage]) -> bool:
    return window.count_prompt(prompt) <= window.size - window.answer_room


def longest_question(window: Window) -> int:
    """In tokens. The rest of the window is for the answer, the summary and the last messages."""
    return window.size * 5 // 8


def fitted(window: Window, history: History, last: Message, keep: int) -> list[PromptMessage]:
    """The prompt, whole if it fits. Otherwise the longest messages lose their middles, then the oldest go."""
    summary, earlier = window.clip(history.summary, window.answer_room), list(history.messages)
    if _leaves_room(window, whole := prompt_messages(summary, [*earlier, last])):
        return whole
    last = replace(last, text=window.clip(last.text, longest_question(window)))
    cap = min(window.size, max((window.count(message.text) for message in earlier), default=0))
    while earlier and not fits(window, summary, [*earlier, last]):
        if cap > SHORTEST_CLIP or (len(earlier) <= keep and cap > 1):
            cap = cap * 7 // 8
            earlier = [replace(message, text=window.clip(message.text, cap)) for message in earlier]
        else:
            del earlier[: max(1, (len(earlier) - keep) // 8)]
    return prompt_messages(summary, [*earlier, last])


def chat_request(history: History, question: Message, keep: int, window: Window) -> Request:
    messages = fitted(window, history, question, keep)
    spare = window.size - window.count_prompt(messages)
    return Request(messages, max_tokens=min(spare, window.size // 2), temperature=TEMPERATURE)
