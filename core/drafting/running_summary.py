"""The document in a few lines."""

from core.services import Services


async def refresh_summaries(services: Services) -> None:
    """The scheduler's job."""
