"""Where the answers come from: a person at a terminal, or the lines of a pipe."""

import re
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from getpass import getpass
from io import StringIO
from queue import Empty, SimpleQueue
from typing import Protocol

from dotenv import dotenv_values

from adapters.messengers import declared
from bots.settings.reading import VARIABLES
from core.texts import Phrase, Refusal

SILENCE = 5.0  # seconds after which an open pipe counts as ended
_LONGEST_LINE = 4096

# In the order of the questions.
_SHAPES = {
    **{variable: shape for kind in declared() for variable, shape in kind.tokens.items() if shape},
    "CHANCERY_OWNERS": f"({'|'.join(kind.name for kind in declared())}):.+",
    "CHANCERY_MODEL": r"(ollama|hf|mistral|gemini|openai):\S+",
}
SAVABLE = {*VARIABLES, "HF_TOKEN"} - {"CHANCERY_HOME"}


class Answers(Protocol):
    can_retry: bool

    def ask(self, variable: str, question: Phrase, *, hidden: bool) -> str:
        """Empty leaves the setting as it is."""

    def unasked(self, variables: Iterable[str]) -> dict[str, str]:
        """Takes those of these that were given without a question."""


class Typed:
    can_retry = True

    def __init__(self, language: str) -> None:
        self._language = language

    def ask(self, variable: str, question: Phrase, *, hidden: bool) -> str:
        # Unlike typer's prompt, getpass turns the echo off before it asks, so a quick paste is not shown.
        prompt = f"{question.plain(self._language)}: "
        return (getpass(prompt) if hidden else input(prompt)).strip()

    def unasked(self, variables: Iterable[str]) -> dict[str, str]:
        return {}


class Piped:
    """A line is `NAME=value`, or a value known by its shape, or else answers the question in its place."""

    can_retry = False

    def __init__(self, lines: Iterable[str]) -> None:
        self._given: dict[str, str] = {}
        for number, line in enumerate(map(str.strip, lines), 1):
            if line and not line.startswith("#"):
                variable, value = _understood(line, number)
                if self._given.get(variable):
                    raise Refusal("setup-line", number=number)
                self._given[variable] = value

    def ask(self, variable: str, question: Phrase, *, hidden: bool) -> str:
        return self._given.pop(variable, "")

    def unasked(self, variables: Iterable[str]) -> dict[str, str]:
        taken = {variable: self._given.pop(variable, "") for variable in variables}
        return {variable: value for variable, value in taken.items() if value}


def _understood(line: str, number: int) -> tuple[str, str]:
    if re.match(r"(export\s+)?[A-Z][A-Z0-9_]*\s*=", line):
        for variable, value in dotenv_values(stream=StringIO(line), interpolate=False).items():
            if variable in SAVABLE:
                return variable, value or ""
    else:
        known = [variable for variable, shape in _SHAPES.items() if re.fullmatch(shape, line)]
        for variable in known or list(_SHAPES)[number - 1 : number]:
            return variable, line
    raise Refusal("setup-line", number=number)  # never the line itself, which may be a token


def piped_lines() -> Iterator[str]:
    """Ends with the input, or when nothing comes: a service manager may leave the pipe open for ever."""
    if sys.stdin is None:
        return
    # Unbuffered, since a thread that waits in the buffer would hold its lock when Python exits.
    source = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    lines: SimpleQueue[bytes] = SimpleQueue()

    def read() -> None:
        with suppress(OSError, ValueError):
            for _ in range(1000):  # `yes ''` never ends
                if not (line := source.readline(_LONGEST_LINE)):
                    break
                lines.put(line)
        lines.put(b"")

    threading.Thread(target=read, daemon=True).start()
    with suppress(Empty):
        while line := lines.get(timeout=SILENCE):
            yield line.decode("utf-8-sig", errors="replace")
