"""The heartbeat's settings."""

from bots.settings_file import HomeSettings


class HeartbeatSettings(HomeSettings): ...
