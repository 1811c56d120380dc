"""Builds the fetcher of addresses that nobody has vouched for."""

from adapters.fetching import Fetcher
from bots.settings.fetching import FetchSettings


def fetcher_for(settings: FetchSettings) -> Fetcher:
    return Fetcher(settings.fetch_private, int(settings.fetch_mb * 2**20), settings.fetch_seconds)
