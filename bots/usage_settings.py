"""The fallback model's and the ledger's settings."""

from bots.settings_file import HomeSettings


class UsageSettings(HomeSettings): ...
