"""The interactive input line. Previews and progress live above and below it; finished text scrolls past."""

import textwrap
from collections.abc import AsyncGenerator, Callable, Iterable, Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.patch_stdout import patch_stdout
from rich.console import Console
from rich.text import Text

from core.richtext import RichText, Style

PREVIEW_LINES = 12
_LOOKS = {
    Style.BOLD: "bold",
    Style.MENTION: "bold",
    Style.ITALIC: "italic",
    Style.STRIKE: "strike",
    Style.CODE: "cyan",
    Style.PRE: "cyan",
    Style.COMMAND: "cyan",
    Style.DELETED: "red strike",
    Style.INSERTED: "green underline",
}


class _Commands(Completer):
    def __init__(self, names: Callable[[], Iterable[str]]) -> None:
        self._names = names

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        typed = document.text_before_cursor
        if typed.startswith("/import "):
            path = Document(typed.removeprefix("/import "))
            return PathCompleter(expanduser=True).get_completions(path, complete_event)
        return [
            Completion(f"/{name}", -len(typed))
            for name in self._names()
            if typed and f"/{name}".startswith(typed)
        ]


class Keyboard:
    def __init__(self, commands: Sequence[str]) -> None:
        self.reading = False
        self.commands: Callable[[], Iterable[str]] = lambda: commands  # asked at each key
        completer = _Commands(lambda: self.commands())
        self._console = Console(force_terminal=True, highlight=False)
        self._preview = self._status = self._question = ""
        self._session: PromptSession[str] = PromptSession(
            self._prompt, completer=completer, reserve_space_for_menu=0, erase_when_done=True
        )

    async def lines(self) -> AsyncGenerator[str | None]:
        """Until Ctrl-D. None stands for Ctrl-C."""
        self.reading = True
        try:
            with patch_stdout(raw=True):
                while True:
                    try:
                        line = await self._session.prompt_async(handle_sigint=False)
                    except KeyboardInterrupt:
                        yield None
                    except EOFError:
                        return
                    else:
                        self._console.print(Text(f"› {line}", style="bold blue"))
                        yield line
        finally:
            self.reading = False

    def print(self, text: RichText) -> None:
        styled = Text()
        for span in text.spans:
            styled.append(span.text, " ".join(_LOOKS[style] for style in span.styles))
            if span.url and span.url != span.text:
                styled.append(f" ({span.url})", "dim")
        self._console.print(styled, end="\n\n")

    def show_preview(self, text: str) -> None:
        self._preview = text
        self._session.app.invalidate()

    def show_status(self, text: str) -> None:
        self._status = text
        self._session.app.invalidate()

    def ask(self, question: str) -> None:
        self._question = question
        self._session.app.invalidate()

    def _prompt(self) -> FormattedText:
        def wrapped(text: str) -> list[str]:
            return [
                part
                for line in text.splitlines()
                for part in textwrap.wrap(line, self._console.width - 1) or [""]
            ]

        above = [("", line) for line in wrapped(self._preview)[-PREVIEW_LINES:]]
        above += [("ansiyellow", line) for line in wrapped(self._status) + wrapped(self._question)]
        return FormattedText([*((style, line + "\n") for style, line in above), ("bold ansiblue", "› ")])
