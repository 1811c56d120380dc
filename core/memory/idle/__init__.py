"""The scheduler's job: extracts, relates, compares and reflects while a model is idle."""

import asyncio
import logging
import time
from importlib import import_module

from core.events import Conversation
from core.memory.records import scope_of
from core.memory.service import Setback
from core.model.idle import each_while_idle
from core.model.port import ModelFailure
from core.services import Services

log = logging.getLogger(__name__)

STEPS_A_CHAT = 12  # in one round, so that a long history does not hold up other chats
PAUSES = (300, 1800, 6 * 3600)  # seconds after each failure; the next one gives the batch up


async def tend_memory(services: Services) -> None:
    if not (services.memory.extracts and services.caller.idle):
        return
    async with services.store.reading() as records:
        chats = await records.memory.with_work()
    now = time.monotonic()
    resting = {scope for scope, setback in services.memory.setbacks.items() if now < setback.until}
    await each_while_idle(services, [chat for chat in chats if scope_of(chat) not in resting], _tend)


async def _tend(services: Services, chat: Conversation, model: str | None) -> None:
    setbacks, scope = services.memory.setbacks, scope_of(chat)
    await asyncio.to_thread(import_module, "core.memory.idle.steps")
    from core.memory.idle.steps import take_step
    from core.memory.idle.work import Work

    for _ in range(STEPS_A_CHAT):
        failures = setbacks[scope].count if scope in setbacks else 0
        try:
            has_more = await take_step(Work(services, chat, model, is_last_try=failures >= len(PAUSES)))
        except ModelFailure as failure:
            log.warning("The memory of %s waits for the model: %s", scope, failure)
            pause = PAUSES[min(failures, len(PAUSES) - 1)]
            setbacks[scope] = Setback(failures + 1, time.monotonic() + pause)
            return
        setbacks.pop(scope, None)
        if not has_more:
            return
