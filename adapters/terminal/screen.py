"""All that is read from or written to the terminal."""

import asyncio
import os
import re
import signal
import sys
from collections.abc import Sequence
from contextlib import aclosing
from typing import TYPE_CHECKING

from core.richtext import RichText, Span, Style
from core.texts import Phrase

if TYPE_CHECKING:
    from adapters.terminal.keyboard import Keyboard

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # a document or a model must not drive the terminal
_PLAIN_MARKS = {Style.DELETED: ("[-", "-]"), Style.INSERTED: ("{+", "+}")}
_YES, _NO = {"", "y", "yes", "д", "да"}, {"n", "no", "н", "нет"}


class Screen:
    """Interactive with a terminal on both ends. Otherwise replies are plain, and notices go to stderr."""

    def __init__(self, language: str, commands: Sequence[str] | None = None, *, chat: bool = False) -> None:
        """Without commands it is never interactive, and leaves standard output to a subcommand's result."""
        self.language = language
        self._chat = chat
        self.keyboard: Keyboard | None = None
        self._question: asyncio.Future[bool] | None = None
        self._reported: dict[str, int] = {}
        if commands is not None and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
            from adapters.terminal import keyboard

            self.keyboard = keyboard.Keyboard(commands)

    def reply(self, text: RichText) -> None:
        if self.keyboard:
            self.keyboard.print(printable(text))
            return
        try:
            print(plain(text), flush=True)
        except BrokenPipeError:  # nobody reads any more, so the rest of the script must not run unseen
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            signal.raise_signal(signal.SIGTERM)

    def say(self, phrase: Phrase) -> None:
        if self.keyboard:
            self.keyboard.print(printable(phrase.rich(self.language)))
        else:
            print(printable(phrase.rich(self.language)).plain, file=sys.stderr, flush=True)

    def progress(self, label: Phrase, done: int, total: int) -> None:
        name, percent = label.plain(self.language), 100 * done // max(total, 1)
        line = f"{name} {percent}% ({done / 1e6:,.0f}/{total / 1e6:,.0f} MB)"
        if self.keyboard and self.keyboard.reading:
            self.keyboard.show_status("" if done >= total else line)
        elif self._reported.get(name) != percent // 10:
            self._reported[name] = percent // 10
            print(line, file=sys.stderr, flush=True)

    async def confirm(self, question: Phrase) -> bool:
        """In a chat the answer comes through `take_answer`, so that commands work in the meantime."""
        if not self.keyboard:
            return True
        self._question = asyncio.get_running_loop().create_future()
        self.keyboard.ask(Phrase("console-yes-no", question=question).plain(self.language))
        try:
            if not self._chat:
                await self._read_answer(self.keyboard)
            return await self._question
        finally:
            self._question = None
            self.keyboard.ask("")

    def take_answer(self, line: str) -> bool:
        """Whether the line answered an open question."""
        word = line.strip().lower()
        if self._question is None or self._question.done() or word not in _YES | _NO:
            return False
        self._question.set_result(word in _YES)
        return True

    async def _read_answer(self, keyboard: "Keyboard") -> None:
        async with aclosing(keyboard.lines()) as lines:
            async for line in lines:
                if line is None:
                    signal.raise_signal(signal.SIGINT)
                elif self.take_answer(line):
                    return
        self.take_answer("no")


def printable(text: RichText) -> RichText:
    return RichText(tuple(Span(_CONTROL.sub("", span.text), span.styles, span.url) for span in text.spans))


def plain(text: RichText) -> str:
    """Without colour, changes are marked as `git diff --word-diff` marks them."""
    return "".join(map(_plain, printable(text).spans))


def _plain(span: Span) -> str:
    before, after = next((marks for style, marks in _PLAIN_MARKS.items() if style in span.styles), ("", ""))
    link = f" ({span.url})" if span.url and span.url != span.text else ""
    return f"{before}{span.text}{after}{link}"
