"""`/delegate` and its subcommands. Their modules are imported when one is first used."""

from functools import partial

from core.access.records import Standing
from core.commands.table import Command, Pace
from core.turn import Turn


async def _run(handler: str, turn: Turn, words: str) -> None:
    from core.delegation import requests

    await getattr(requests, handler)(turn, words)


COMMANDS = (
    Command(
        "delegate",
        partial(_run, "start"),
        Pace.CHANGES,
        "ROLE [tools=A,B] [steps=N] [model=NAME] TASK",
        bare=Pace.READS,
    ),
    Command("delegate list", partial(_run, "list_missions"), Pace.READS),
    Command("delegate show", partial(_run, "show"), Pace.READS, "[D1|X1]"),
    Command("delegate tools", partial(_run, "list_tools"), Pace.READS),
    Command("delegate stop", partial(_run, "stop"), Pace.READS, "[D1]"),
    Command("delegate reject", partial(_run, "reject"), Pace.CHANGES, "X1", least=Standing.OWNER),
)
