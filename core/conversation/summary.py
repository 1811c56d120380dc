"""Folds old messages into a summary. The messages stay, and a failed summary changes nothing."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from core.conversation.prompt import fits, fitted, prompts
from core.conversation.records import History, Message
from core.events import Conversation
from core.model.caller import Composer
from core.model.calls import Claim
from core.model.idle import each_while_idle
from core.model.port import Answer, ModelFailure, Request
from core.model.roles import Agent
from core.model.window import Window
from core.services import Services

log = logging.getLogger(__name__)


def foldable(window: Window, history: History, keep: int) -> Sequence[Message]:
    """The oldest whole exchanges that one call can read, if they are worth a call. Never the last `keep`."""
    messages, instruction = history.messages, _instruction(window)
    ends = [end for end in range(1, len(messages) - keep + 1) if messages[end].role == "user"]
    while len(ends) > 1 and not fits(window, history.summary, [*messages[: ends[-1]], instruction]):
        del ends[-max(1, len(ends) // 8) :]
    old = messages[: ends[-1]] if ends else ()
    return old if sum(window.count(message.text) for message in old) >= window.answer_room // 2 else ()


def wants_summary(window: Window, messages: Sequence[Message]) -> bool:
    return window.count("".join(message.text for message in messages)) > window.size // 3


async def fold(
    services: Services, window: Window, history: History, ask: Callable[[Composer], Awaitable[Answer]]
) -> History | None:
    """The history after one more summary, or None if there is nothing to fold. Raises ModelFailure."""
    old = foldable(window, history, services.keep_messages)
    if not old:
        return None
    answer = await ask(partial(_request, History(history.summary, tuple(old))))
    if answer.cut_off:  # it would claim to cover messages that it never reached
        raise ModelFailure("summary-cut-off")
    summary = answer.text.strip()
    async with services.store.writing() as records:
        await records.messages.summarize(old[-1].id, summary)
    return History(summary, history.messages[len(old) :])


async def summarize_while_idle(services: Services) -> None:
    """The scheduler's job: spares people's turns the wait for a summary."""
    if not services.caller.idle:
        return
    async with services.store.reading() as records:
        conversations = await records.messages.wanting_summary()
    await each_while_idle(services, conversations, _summarize)


async def _summarize(services: Services, conversation: Conversation, model: str | None) -> None:
    caller = services.caller
    async with services.store.reading() as records:
        history: History | None = await records.messages.history(conversation)
    ask = partial(caller.ask_while_idle, model, claim=Claim(conversation))
    try:
        while history:
            history = await fold(services, await caller.window(model, Agent.SUMMARY), history, ask)
    except ModelFailure as failure:
        log.warning("%s is not summarized until its next turn: %s", conversation.key, failure)
    async with services.store.writing() as records:
        await records.messages.want_no_summary(conversation)


def _instruction(window: Window) -> Message:
    return Message("user", prompts("summarize", words=window.answer_room // 6), author="")


def _request(old: History, window: Window) -> Request:
    # The instruction comes last, so the model has already read everything before it.
    return Request(fitted(window, old, _instruction(window), len(old.messages)), window.answer_room, 0.2)
