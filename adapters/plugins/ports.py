"""The parts of Chancery that stand behind the plugins' API."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from adapters.fetching import Fetcher
from adapters.sandbox.terms import Result
from core.commands.table import CommandTable
from core.connectors.toolbox import Item, Toolbox
from core.documents.files import Formats
from core.texts import Phrase

FOLDERS = "plugin-data"  # in the data folder; it holds one for each plugin


@dataclass(frozen=True)
class Ports:
    home: Path
    variables: Mapping[str, str]  # every setting that is not empty, by its name in capitals
    toolbox: Toolbox
    commands: CommandTable
    fetcher: Fetcher
    formats: Formats
    now: Callable[[], datetime]  # in the default time zone
    conceal: Callable[[Iterable[str]], None]
    hide: Callable[[str], str]
    secret_files: list[Path]  # which `sandboxed` neither shows nor lets be replaced
    announce: Callable[[str, Item], Awaitable[None]]
    sandboxed: Callable[[Sequence[str], Sequence[Path], Sequence[Path]], Awaitable[Result]]
    say: Callable[[Phrase], None]  # on the console
