"""Recognises a person's words where no column says whose they are: in replies, and in others' quotes."""

import re
from collections.abc import Iterable

_TELLING = 12  # letters: fewer could be anybody's words
_QUOTE = re.compile(r"(?:> .*\n)+\n")  # as a message is stored that replies to another
_GAP = re.compile(r"\[?…\]?")  # a long quote has lost its middle


class Echoes:
    def __init__(self, texts: Iterable[str]) -> None:
        self._whole = {_letters(split_quote(text)[1]) for text in texts} - {""}
        self._long = [text for text in self._whole if len(text) >= _TELLING]

    def are_in(self, text: str) -> bool:
        """Whether it repeats the whole of something that they said."""
        letters = _letters(text)
        return any(said in letters for said in self._long)

    def include(self, quote: str) -> bool:
        """Whether the quote is all or a part of something that they said, or holds that."""
        if _letters(quote) in self._whole or self.are_in(quote):
            return True
        part = max(map(_letters, _GAP.split(quote)), key=len)
        return len(part) >= _TELLING // 2 and any(part in said for said in self._whole)


def split_quote(message: str) -> tuple[str, str]:
    """The words that it replies to, and its own."""
    quote = _QUOTE.match(message)
    return (quote[0], message[quote.end() :]) if quote else ("", message)


def _letters(text: str) -> str:
    """The same for Markdown and for what a chat shows of it."""
    return "".join(filter(str.isalnum, text))
