"""The Bolt app, which acknowledges a payload only once its event is committed."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from weakref import WeakValueDictionary

from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.web.async_client import AsyncWebClient

from adapters.slack.api import sdk_log
from adapters.slack.directory import Directory
from adapters.slack.incoming import NOTICES, Payload, Reader
from core.delivery.platform import Receiver
from core.events import Event

log = logging.getLogger(__name__)

_ANY = re.compile(".*")


def build_app(api_url: str, reader: Reader, directory: Directory, receive: Receiver) -> AsyncApp:
    # Each payload runs as its own task, and a profile look-up must not let the next message overtake.
    turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def listener(read: Callable[[Payload], Event | None]) -> Callable[..., Awaitable[None]]:
        async def record(body: Payload, ack: AsyncAck) -> None:
            if (event := read(body)) and not (event.overheard and event.edited):
                async with turns.setdefault(event.conversation.chat, asyncio.Lock()):
                    if not (event.overheard or event.notice):
                        event = replace(event, sender=await directory.complete(event.sender))
                    await receive([event])
            await ack()

        return record

    # Bolt's own authorization asks Slack, and on a passing failure acknowledges the event and drops it.
    async def authorize() -> AuthorizeResult:
        return AuthorizeResult(enterprise_id=None, team_id=reader.team, bot_user_id=reader.bot_user)

    async def report(error: Exception) -> None:
        log.error("A Slack payload was not recorded, and is left unacknowledged", exc_info=error)

    app = AsyncApp(
        name="chancery",
        client=AsyncWebClient(base_url=api_url, logger=sdk_log),
        authorize=authorize,
        process_before_response=True,
        logger=sdk_log,
    )
    app.error(report)
    app.event("message")(listener(reader.message))
    app.event("app_mention")(listener(reader.message))
    for name in NOTICES:
        app.event(name)(listener(reader.notice))
    app.event(_ANY)(listener(lambda _: None))  # Slack turns off an app that leaves events unanswered
    app.command(_ANY)(listener(reader.slash))
    app.block_action(_ANY)(listener(reader.press))
    return app
