"""`/code` and its subcommands. The team's own modules are imported when one is first used."""

from collections.abc import Awaitable, Callable
from difflib import get_close_matches
from functools import partial

from core.code.records import RUN_LABEL
from core.commands.table import Command, Pace, split_word
from core.texts import Refusal
from core.turn import Turn


async def _run(name: str, turn: Turn, words: str) -> None:
    from core.code import requests

    handlers: dict[str, Callable[[Turn, str], Awaitable[None]]] = {
        "": requests.start,
        "merge": partial(requests.decide, "merge"),
        "revise": partial(requests.decide, "revise"),
        "reject": partial(requests.decide, "reject"),
        "continue": requests.go_on,
        "show": requests.show,
        "list": requests.list_runs,
        "stats": requests.stats,
    }
    first, rest = split_word(words)
    is_for_run = RUN_LABEL.fullmatch(first.rstrip(":,")) or (name == "continue" and not rest)
    if name and words and not is_for_run and not (name == "revise" and await requests.has_waiting(turn)):
        if not rest:
            raise Refusal("code-unclear", action=name)
        name, words = "", split_word(turn.event.text)[1]  # a task, such as "merge two sorted lists"
    elif not name and words and not rest and (meant := get_close_matches(first.lower(), handlers, 1, 0.7)):
        raise Refusal("code-unclear", action=meant[0])
    await handlers[name](turn, words)


COMMANDS = (
    Command("code", partial(_run, ""), Pace.CHANGES, "[REPOSITORY:] TASK", bare=Pace.READS),
    Command("code merge", partial(_run, "merge"), Pace.CHANGES, "[G1]"),
    Command("code revise", partial(_run, "revise"), Pace.CHANGES, "[G1] [NOTES]"),
    Command("code reject", partial(_run, "reject"), Pace.CHANGES, "[G1]"),
    Command("code continue", partial(_run, "continue"), Pace.CHANGES, "[G1] [REPOSITORY]"),
    Command("code show", partial(_run, "show"), Pace.READS, "[G1]"),
    Command("code list", partial(_run, "list"), Pace.READS),
    Command("code stats", partial(_run, "stats"), Pace.READS),
)
