"""Everything the product says, in Russian and English: `en.ftl` and `ru.ftl` beside the code that says it."""

import re
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Self

from core.richtext import RichText, Span, Style

# Fluent and the Markdown parser are imported on first use: a file reader only passes phrases on.
if TYPE_CHECKING:
    from fluent.runtime import FluentBundle

LANGUAGES = ("en", "ru")
PACKAGES = ("adapters", "bots", "core", "storage")

# Arguments are content: their markup characters hide in a private-use plane while the text is parsed.
_HIDE = {ord(character): 0xF0000 + ord(character) for character in "\\`*_[]<>~&!\n "}
_SHOW = {hidden: shown for shown, hidden in _HIDE.items()}

_ENTRY = re.compile(r"^(?=(-?[a-zA-Z][\w-]*) *=)", re.MULTILINE)  # a text's further lines are indented
_REFERENCE = re.compile(r"\{\s*(-?[a-zA-Z][\w-]*)")


class Phrase:
    """A text and its arguments, not yet in a language. Texts may use Markdown; arguments are literal."""

    def __init__(self, name: str, /, **arguments: "str | float | Phrase") -> None:
        self.name = name
        self.arguments = arguments

    def __repr__(self) -> str:
        return f"Phrase({self.name!r}, {self.arguments!r})"

    def rich(self, language: str) -> RichText:
        return _read(self._source(language)) if self.arguments else _fixed(self.name, language)

    def plain(self, language: str = "en") -> str:
        return self.rich(language).plain

    def _source(self, language: str) -> str:
        bundle = _bundle_with(self.name, language)
        arguments = {name: _argument(value, language) for name, value in self.arguments.items()}
        pattern = bundle.get_message(self.name).value
        assert pattern is not None
        source, errors = bundle.format_pattern(pattern, arguments)
        if errors:
            raise errors[0]
        return str(source)


class Refusal(Exception):
    """A request that cannot be carried out. Its phrase is the reply, and nothing is changed."""

    def __init__(self, name: str, /, **arguments: str | float | Phrase) -> None:
        self.phrase = Phrase(name, **arguments)
        self.offers: list[tuple[str, str]] = []
        super().__init__(name)

    def offering(self, label: str, command: str) -> Self:
        """Adds a button: a way forward."""
        self.offers.append((label, command))
        return self

    def __str__(self) -> str:
        return self.phrase.plain()


def language_of(text: str) -> str:
    """The language most of the letters belong to."""
    letters = [character for character in text[:5000].lower() if character.isalpha()]
    return "ru" if 2 * sum("а" <= letter <= "ё" for letter in letters) > len(letters) else "en"


def text_files(language: str) -> list[Path]:
    """Found on disk, not by importing: a phrase may come from a child process, or a package not in use."""
    root = Path(__file__).parents[1]
    return [path for package in PACKAGES for path in (root / package).rglob(f"{language}.ftl")]


def _read(source: str) -> RichText:
    from core.markdown import read_inline

    return RichText.merged(map(_finished, read_inline(source).spans))


@cache
def _fixed(name: str, language: str) -> RichText:
    return _read(Phrase(name)._source(language))


def _argument(value: str | float | Phrase, language: str) -> str | float:
    if isinstance(value, Phrase):
        return value._source(language)
    return value.translate(_HIDE) if isinstance(value, str) else value


def _finished(span: Span) -> Span:
    text = span.text.translate(_SHOW)
    if Style.CODE in span.styles and span.text.startswith("/"):
        return Span(text, frozenset({Style.COMMAND}))
    return replace(span, text=text)


@cache
def _bundle_with(name: str, language: str) -> "FluentBundle":
    """Each text is parsed when it is first said: parsing them all would be a tenth of the start-up."""
    from fluent.runtime import FluentResource

    bundle, sources = _bundle(language), _sources(language)
    for other in sources.keys() & _REFERENCE.findall(sources[name]):
        _bundle_with(other, language)
    bundle.add_resource(FluentResource(sources[name]))
    return bundle


@cache
def _sources(language: str) -> dict[str, str]:
    sources: dict[str, str] = {}
    for path in text_files(language):
        _, *parts = _ENTRY.split(path.read_text(encoding="utf-8"))
        sources.update(zip(parts[::2], parts[1::2], strict=True))
    return sources


@cache
def _bundle(language: str) -> "FluentBundle":
    from fluent.runtime import FluentBundle, resolver

    resolver.MAX_PART_LENGTH = sys.maxsize  # a guard against hostile texts; it would refuse a long argument
    return FluentBundle([language], use_isolating=False)
