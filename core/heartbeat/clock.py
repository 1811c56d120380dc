"""The scheduler's jobs. The rest of the heartbeat is imported once a chat has opted in."""

from datetime import timedelta

from core.delivery.desk import Desk
from core.heartbeat.snapshots import start_polls
from core.services import Services

MOST_AT_ONCE = 100  # the next tick takes the rest
KEPT = timedelta(days=45)  # longer than any drive takes to fill


async def beat(services: Services, desk: Desk) -> None:
    """The leader calls it every second."""
    await start_polls(services)
    async with services.store.reading() as records:
        due = await records.heartbeat.due(services.now(), services.courier.platforms, MOST_AT_ONCE)
    if due:
        from core.heartbeat.waking import attend_to

        await attend_to(services, desk, due)


async def forget_old_events(services: Services) -> None:
    async with services.store.writing() as records:
        await records.heartbeat.forget_before(services.now() - KEPT)
