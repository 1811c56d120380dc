"""Builds the fetcher of addresses that nobody has vouched for."""

from adapters.fetching import Fetcher
from bots.plugin_settings import PluginSettings


def fetcher_for(settings: PluginSettings) -> Fetcher:
    return Fetcher(settings.fetch_private, int(settings.fetch_mb * 2**20), settings.fetch_seconds)
