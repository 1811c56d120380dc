"""The organizer's commands. Their code is imported on first use: the time grammar would slow the start."""

from core.commands.table import Command, Pace
from core.deferring import Deferred


def _in(module: str, function: str) -> Deferred:
    return Deferred(f"core.organizer.{module}:{function}")


_CHANGES, _READS = Pace.CHANGES, Pace.READS

COMMANDS = (
    Command(
        "remind", _in("reminders", "remind"), _CHANGES, "WHEN TEXT", bare=_READS, spoken=True, mendable=True
    ),
    Command("remind list", _in("reminders", "show"), _READS),
    Command("remind choose", _in("reminders", "choose"), _CHANGES, "R1 ANSWER"),
    Command("remind snooze", _in("reminders", "snooze"), _CHANGES, "[R1] [WHEN]"),
    Command("remind done", _in("reminders", "finish"), _CHANGES, "R1"),
    Command("remind cancel", _in("reminders", "cancel"), _CHANGES, "R1|all"),
    Command("reminders", _in("reminders", "show"), _READS),
    Command("timezone", _in("clock", "choose_zone"), _CHANGES, "[ZONE|default]", bare=_READS),
    Command("tasks", _in("task_views", "show_tasks"), _READS, "[done|all]", spoken=True),
    Command("task", _in("tasks", "task"), _CHANGES, "TEXT|T1", bare=_READS, spoken=True, mendable=True),
    Command(
        "task add",
        _in("tasks", "add"),
        _CHANGES,
        "TEXT [by WHEN] [after T1] [!important] [!urgent]",
        mendable=True,
    ),
    Command("task edit", _in("tasks", "edit"), _CHANGES, "T1 [TEXT] [[not] important] [[not] urgent]"),
    Command("task due", _in("tasks", "set_due"), _CHANGES, "T1 WHEN|none"),
    Command("task after", _in("tasks", "set_needs"), _CHANGES, "T2 T1|none"),
    Command("task done", _in("tasks", "finish"), _CHANGES, "T1"),
    Command("task reopen", _in("tasks", "reopen"), _CHANGES, "T1"),
    Command("task delete", _in("tasks", "delete"), _CHANGES, "T1"),
    Command("hypotheses", _in("hypotheses", "show_all"), _READS),
    Command(
        "hypothesis",
        _in("hypotheses", "hypothesis"),
        _CHANGES,
        "PRIOR TEXT|H1",
        bare=_READS,
        spoken=True,
        mendable=True,
    ),
    Command("hypothesis add", _in("hypotheses", "add"), _CHANGES, "PRIOR TEXT", mendable=True),
    Command("hypothesis delete", _in("hypotheses", "delete"), _CHANGES, "H1"),
    Command("evidence", _in("hypotheses", "weigh"), _CHANGES, "H1 IF_TRUE IF_FALSE TEXT", spoken=True),
    Command("evidence withdraw", _in("hypotheses", "withdraw"), _CHANGES, "H1 NUMBER"),
)
