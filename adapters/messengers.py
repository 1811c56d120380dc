"""How a messenger declares itself: a subclass of `Messenger` in `adapters/NAME/messenger.py`.

Every start imports that module and its package's `__init__.py`, so neither may import an SDK.
The `Platform` itself goes in `platform.py` beside them, which is imported only if the messenger is set up.
"""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from pydantic import BaseModel, ConfigDict, SecretStr

from core.texts import Phrase

if TYPE_CHECKING:
    from adapters.http import HttpServer
    from core.commands.table import CommandTable
    from core.delivery.platform import Platform

Ask = Callable[[str, Phrase], str]  # a variable and the question for it; an empty answer changes nothing


@dataclass(frozen=True)
class Manifest:
    """For a messenger whose app is made by pasting a description of it."""

    where: Phrase
    write: Callable[[str, bool, str | None], str]  # given `chancery setup`'s --name, --aliases and --url


class Messenger(BaseModel):
    """Its fields are its settings, each with a default and a description for the reference.

    `api_url` is read from CHANCERY_NAME_API_URL, unless it has an alias. A SecretStr is kept out of logs,
    replies and backups. A value is checked by its annotation,
    and tokens that must agree by a model validator.
    """

    model_config = ConfigDict(frozen=True, hide_input_in_errors=True, defer_build=True)

    name: ClassVar[str]  # its folder's and its platform's, and what its people's keys begin with
    title: ClassVar[str]
    rank: ClassVar[int] = 100  # the lowest is asked about and listed first
    id_shape: ClassVar[str]  # a regular expression for a person's id
    example_id: ClassVar[str]
    typing_note: ClassVar[str] = ""  # for the reference, if commands are not typed as `/draft`

    # For `chancery setup`.
    about: ClassVar[Phrase]  # where to get the tokens
    tokens: ClassVar[Mapping[str, str]]  # the variables asked for, each with its value's shape if it has one
    mended_elsewhere: ClassVar[tuple[str, ...]] = ()  # names of failures that are not the tokens' fault
    manifest: ClassVar[Manifest | None] = None

    @property
    @abstractmethod
    def is_set_up(self) -> bool: ...

    @property
    def is_posted_to(self) -> bool:
        """Whether it takes requests at CHANCERY_LISTEN."""
        return False

    @property
    def derived_secrets(self) -> list[str]:
        """Other spellings or parts of its secrets, which must not be shown either."""
        return []

    @abstractmethod
    def ask_tokens(self, ask: Ask) -> dict[str, str]:
        """The answers, by variable."""

    @abstractmethod
    def platform(self, commands: "CommandTable", server: "HttpServer") -> "Platform":
        """Connects to nothing yet. The platform's `examine` is the check of `chancery setup` and `doctor`."""


@cache
def declared() -> tuple[type[Messenger], ...]:
    folders = [path.parent.name for path in Path(__file__).parent.glob("*/messenger.py")]
    return tuple(sorted(map(_declaration, folders), key=lambda kind: (kind.rank, kind.name)))


def title_of(platform: str) -> str:
    return next((kind.title for kind in declared() if kind.name == platform), platform.title())


def revealed(secret: SecretStr | None) -> str:
    return secret.get_secret_value() if secret else ""


def _declaration(folder: str) -> type[Messenger]:
    module = import_module(f"adapters.{folder}.messenger")
    for kind in Messenger.__subclasses__():
        if kind.__module__ == module.__name__ and kind.name == folder:
            return kind
    raise TypeError(f"{module.__name__} has no Messenger whose name is {folder!r}")
