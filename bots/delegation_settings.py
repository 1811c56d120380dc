"""The sub-agents' settings."""

from bots.settings_file import HomeSettings


class DelegationSettings(HomeSettings): ...
