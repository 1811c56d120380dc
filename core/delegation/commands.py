"""`/delegate` and its subcommands. Their modules are imported when one is first used."""

from core.access.records import Standing
from core.commands.table import Command, Pace
from core.deferring import Deferred


def _request(function: str) -> Deferred:
    return Deferred(f"core.delegation.requests:{function}")


COMMANDS = (
    Command(
        "delegate",
        _request("start"),
        Pace.CHANGES,
        "ROLE [tools=A,B] [steps=N] [model=NAME] TASK",
        bare=Pace.READS,
    ),
    Command("delegate list", _request("list_missions"), Pace.READS),
    Command("delegate show", _request("show"), Pace.READS, "[D1|X1]"),
    Command("delegate tools", _request("list_tools"), Pace.READS),
    Command("delegate stop", _request("stop"), Pace.READS, "[D1]"),
    Command("delegate reject", _request("reject"), Pace.CHANGES, "X1", least=Standing.OWNER),
)
