"""Background work on one chat after another."""

from collections.abc import Awaitable, Callable, Iterable

from core.events import Conversation
from core.interruption import Interrupted
from core.model.caller import Caller


async def each_while_idle(
    caller: Caller, chats: Iterable[Conversation], work: Callable[[Conversation], Awaitable[None]]
) -> None:
    for chat in chats:
        try:
            await work(chat)
        except Interrupted:
            if not caller.idle:  # else another chat's host may be
                return
