"""`/meeting` and its subcommands."""

import re
from functools import partial

from core.access.records import Standing
from core.commands.table import Command, Pace
from core.deferring import Deferred
from core.documents.uploads import offered
from core.meetings import finished, showing, tying
from core.meetings.finding import LABEL
from core.meetings.links import call_in
from core.meetings.plain import wish_in
from core.texts import Refusal
from core.turn import Turn

_ADDRESS = re.compile(r"\w\.\w+/|://")


async def _meeting(turn: Turn, words: str) -> None:
    if attachments := turn.event.attachments or await offered(turn, words):
        await finished.read_files(turn, attachments)
    elif call := call_in(words):
        await tying.tie(turn, call)
    elif not words or LABEL.fullmatch(words):
        await showing.show_state(turn, words)
    elif wish := "now" if words.lower() == "сейчас" else wish_in(words):
        await turn.services.commands.commands[f"meeting {wish}"].run(turn, "")
    else:
        raise Refusal("meeting-bad-link" if _ADDRESS.search(words) else "meeting-usage")


_read = Deferred("core.meetings.job:start")

COMMANDS: tuple[Command, ...] = (
    Command("meeting", _meeting, Pace.CHANGES, "[LINK]", bare=Pace.READS),
    Command("meeting now", showing.show_now, Pace.READS, "[#N]"),
    Command("meeting catchup", partial(_read, kind="catchup"), Pace.THINKS, "[#N]"),
    Command("meeting minutes", partial(_read, kind="minutes"), Pace.THINKS, "[#N]"),
    Command("meeting transcript", finished.read_call, Pace.THINKS, "[LINK]", least=Standing.OWNER),
    Command("meeting pair", tying.pair, Pace.READS),
    Command("meeting extension", tying.send_extension, Pace.ASIDE),
    Command("meeting end", tying.end, Pace.CHANGES, "[#N]"),
    Command("meeting delete", tying.delete, Pace.CHANGES, "[#N]"),
)
