"""The heartbeat's commands. Their code is imported on first use."""

from core.commands.table import Command, Pace
from core.deferring import Deferred


def _in(module: str, function: str) -> Deferred:
    return Deferred(f"core.heartbeat.{module}:{function}")


_CHANGES, _READS = Pace.CHANGES, Pace.READS

COMMANDS = (
    Command("heartbeat", _in("status", "show_status"), _READS),
    Command("heartbeat on", _in("tuning", "switch_on"), _CHANGES, "[INTERVAL]"),
    Command("heartbeat off", _in("tuning", "switch_off"), _CHANGES),
    Command("heartbeat now", _in("tuning", "wake_now"), _CHANGES),
    Command("heartbeat quiet", _in("tuning", "set_quiet"), _CHANGES, "22:00-08:00 [ZONE]|off"),
    Command("heartbeat budget", _in("tuning", "set_budget"), _CHANGES, "CALLS"),
    Command("heartbeat instruction", _in("tuning", "set_instruction"), _CHANGES, "TEXT|off"),
    Command("heartbeat drives", _in("status", "show_drives"), _READS),
    Command(
        "heartbeat drive",
        _in("tuning", "set_drive"),
        _CHANGES,
        "NAME TIME|off|on, add TIME TEXT, remove N1",
        bare=_READS,
    ),
    Command("heartbeat sources", _in("status", "show_sources"), _READS),
    Command("heartbeat follow", _in("tuning", "follow"), _CHANGES, "SOURCE", bare=_READS),
    Command("heartbeat unfollow", _in("tuning", "unfollow"), _CHANGES, "SOURCE", bare=_READS),
)
