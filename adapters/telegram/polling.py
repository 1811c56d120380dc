"""Long polling that confirms a batch only once it is committed, which aiogram's dispatcher cannot do."""

import asyncio
import logging
from typing import Any

from aiogram.methods import TelegramMethod
from aiogram.types import User

from adapters.telegram.errors import Conflict, platform_errors
from adapters.telegram.incoming import KINDS
from adapters.telegram.intake import FIRST_DELAY, LONGEST_DELAY, Intake
from core.delivery.platform import Throttled, Unreachable

log = logging.getLogger(__name__)

POLL_SECONDS = 25


class GetRawUpdates(TelegramMethod[list[dict[str, Any]]]):
    """Leaves updates unparsed: with aiogram's own method, one odd update would block the queue for a day."""

    __returning__ = list[dict[str, Any]]
    __api_method__ = "getUpdates"

    offset: int | None
    timeout: int
    allowed_updates: list[str]


class Poller(Intake):
    async def _listen(self, me: User) -> None:
        offset, delay, taken = None, FIRST_DELAY, False
        while True:
            # A poll that does not wait shows at once whether Telegram is there.
            wait, taken = POLL_SECONDS if taken else 0, False
            try:
                updates = await self._poll(offset, wait)
                taken = await self._take(updates, me)
            except Throttled as error:
                self.report(False)
                await asyncio.sleep(error.seconds)
                continue
            except Unreachable as error:
                log.warning("%s; polling again in %.1f s", error, delay)
            self.report(taken)
            if not taken:
                await asyncio.sleep(delay)
                delay = min(delay * 2, LONGEST_DELAY)
                continue
            # An offset is dropped once it has confirmed its batch: after an idle week ids may be below it.
            offset = max(update["update_id"] for update in updates) + 1 if updates else None
            if wait or updates:
                delay = FIRST_DELAY

    async def _poll(self, offset: int | None, wait: int) -> list[dict[str, Any]]:
        method = GetRawUpdates(offset=offset, timeout=wait, allowed_updates=KINDS)
        try:
            with platform_errors(self._bot.token):
                return await self._bot(method, request_timeout=POLL_SECONDS + 10)
        except Conflict as error:
            if "webhook is active" not in str(error):
                raise Conflict(
                    "Telegram: another program is receiving with the same token and takes some of the "
                    "messages. Stop it, or give each its own bot"
                ) from None
        with platform_errors(self._bot.token):
            await self._bot.delete_webhook()
        raise Conflict("Telegram: the token had a webhook, which is now removed")
