"""Deletes captions once their time is up."""

from core.services import Services


async def delete_old_captions(services: Services) -> None:
    """The leader calls it every minute."""
    now = services.now()
    services.meetings.allowance.forget_before(now.timestamp())
    async with services.store.reading() as records:
        is_due = await records.meetings.any_expired(now)
    if is_due:
        async with services.store.writing() as records:
            await records.meetings.delete_expired(now)
