"""Events that bring a chat's next waking nearer."""

from core.connectors.toolbox import Item
from core.events import Conversation
from core.services import Services
from core.store import Records


async def publish(services: Services, records: Records, chat: Conversation, source: str, item: Item) -> None:
    """Within the caller's transaction. Does nothing for a chat without a heartbeat, or an id already seen."""


async def announce(services: Services, source: str, item: Item) -> None:
    """Publishes to every chat that follows the source, and commits. Raises StoreUnavailable."""
