"""What a person meant by a command that does not exist."""

import difflib

from core.commands.table import Command, CommandTable, Pace, split_word
from core.replies import fits_button
from core.texts import Refusal

_LATIN_KEYS = str.maketrans("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm")
_CLOSE = 0.65  # "nwe" is 0.67 like "new"


def unknown(commands: CommandTable, text: str) -> Refusal:
    typed, rest = split_word(text)
    word = typed[1:].lower()
    # Only a subcommand's own word, as in `/open 2` (documents come first); a typo; or the right keys
    # in the Russian layout.
    whole = [name for name in commands.commands if name.partition(" ")[2] == word]
    name = whole[0] if whole else commands.nearest("/" + word.translate(_LATIN_KEYS))
    name = name or _described(commands, word)
    return _suggestion(commands, name, rest) if name else Refusal("command-unknown")


def mistyped_subcommand(commands: CommandTable, command: Command, arguments: str) -> Refusal | None:
    """For `/doc nwe`. After a command that takes words of its own, they may be meant as they stand."""
    if command.arguments:
        return None
    word, rest = split_word(arguments)
    prefix = command.name + " "
    seconds = [name.removeprefix(prefix) for name in commands.commands if name.startswith(prefix)]
    close = difflib.get_close_matches(word.lower().translate(_LATIN_KEYS), seconds, n=1, cutoff=_CLOSE)
    return _suggestion(commands, prefix + close[0], rest) if close else None


def _described(commands: CommandTable, word: str) -> str | None:
    """The command whose Russian summary opens with the word, as in `/сохранить`."""
    openings = {
        one.summary.plain("ru").split()[0].lower(): name for name, one in reversed(commands.commands.items())
    }
    close = difflib.get_close_matches(word, openings, n=1, cutoff=0.8)
    return openings[close[0]] if close else None


def _suggestion(commands: CommandTable, name: str, rest: str) -> Refusal:
    """No button for a change: pressed twice or later, `/save` or `/doc delete` would mean something else."""
    refusal, meant = Refusal("command-mistyped", name=name), f"/{name} {rest}".strip()
    found = commands.match(meant)
    is_safe = found and found[0].pace is not Pace.CHANGES and fits_button(meant)
    return refusal.offering("button-yes-run", meant) if is_safe else refusal
