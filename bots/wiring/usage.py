"""Connects the model caller with the database: its ledger, and its news for owners and chats."""

from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager

from bots.settings import Settings
from core.model.notices import ModelNotices
from core.services import Services
from core.texts import Phrase
from core.usage.ledger import Ledger
from core.usage.writing import written_behind


@asynccontextmanager
async def usage_kept(
    settings: Settings, services: Services, say: Callable[[Phrase], None]
) -> AsyncIterator[None]:
    """In every process, before any work is taken up."""
    caller, notices = services.caller, ModelNotices(services)
    caller.ledger = Ledger(settings.prices, settings.time_zone, services.now)
    caller.on_stand_in = notices.stood_in
    caller.models.watch_keys(notices.key_lost)
    caller.models.watch_keys(lambda lost: say(lost.news))
    async with written_behind(services), aclosing(notices):
        yield
