"""Builds what reads and makes pictures."""

from adapters.images.darkroom import PillowDarkroom
from bots.settings import Settings
from bots.wiring.fetching import fetcher_for
from core.images.service import Studio


def studio_for(settings: Settings) -> Studio:
    darkroom = PillowDarkroom()
    if not settings.image_url:
        return Studio(darkroom)
    from adapters.images.generator import ImageService

    service = ImageService(settings.image_url, settings.image_seconds, fetcher_for(settings), darkroom)
    return Studio(darkroom, service)
