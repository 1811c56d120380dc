"""Wakes the chats whose sleep is over."""

from core.delivery.desk import Desk
from core.services import Services


async def beat(services: Services, desk: Desk) -> None:
    """The leader calls it every second."""
