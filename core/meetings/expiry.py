"""Deletes captions once their time is up."""

from core.services import Services


async def delete_old_captions(services: Services) -> None:
    """The leader calls it every minute."""
