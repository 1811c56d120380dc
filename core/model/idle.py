"""Background work on one chat after another."""

from collections.abc import Awaitable, Callable, Iterable

from core.events import Conversation
from core.interruption import Interrupted
from core.model.roles import Agent
from core.preferences import chosen_model
from core.services import Services


async def each_while_idle(
    services: Services,
    chats: Iterable[Conversation],
    work: Callable[[Services, Conversation, str | None], Awaitable[None]],
) -> None:
    """`work` is given each chat's choice of model. A chat whose model is away is passed over."""
    caller = services.caller
    for chat in chats:
        async with services.store.reading() as records:
            model = await chosen_model(records.preferences, chat)
        try:
            if await caller.models.available(caller.name_for(model, Agent.SUMMARY)):
                await work(services, chat, model)
        except Interrupted:
            if not caller.idle:  # else another chat's host may be
                return
