"""What connectors that read share: bytes become text, and a long text is handed over in parts."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

from core.texts import Refusal

if TYPE_CHECKING:  # a child process imports this, and has no use for the rest of the bot
    from adapters.plugins.api import Api

PART_CHARACTERS = 18_000  # within a tool's limit; a sub-agent is shown it in pieces that fit its window
DOCUMENTS = (b"%PDF-", b"PK\x03\x04")

Part = Annotated[int, "1, unless a later part of a long text is needed; negative counts from the end"]


async def text_of(api: "Api", name: str, content: bytes, charset: str | None = None) -> str:
    if content.startswith(DOCUMENTS):
        return await api.read_file(name, content)
    return await asyncio.to_thread(decoded, name, content, charset)


def decoded(name: str, content: bytes, *declared: str | None) -> str:
    """No other text is valid UTF-8 by chance, whereas servers often declare the wrong encoding."""
    from adapters.formats.reading.text import decoded as detected

    # ISO-2022 passes for ASCII. Bytes with a NUL are UTF-16, or no text at all.
    encodings = (*declared, "utf-8") if content.isascii() else ("utf-8-sig", *declared)
    for encoding in () if b"\0" in content else filter(None, encodings):
        with suppress(LookupError, ValueError):
            # As in browsers: pages that say so are in fact written in this superset.
            return content.decode("cp1252" if encoding.lower() in ("iso-8859-1", "latin1") else encoding)
    return detected(name, content)[0]


def part_of(text: str, number: int) -> str:
    """A text of several parts says so first, where no shortening will lose it."""
    starts = [0]
    while (end := starts[-1] + PART_CHARACTERS) < len(text):
        breaks = (text.rfind(mark, end - PART_CHARACTERS // 10, end) + 1 for mark in ("\n", " "))
        starts.append(next(filter(None, breaks), end))
    count = len(starts)
    place = count + 1 + number if number < 0 else max(number, 1)
    if not 1 <= place <= count:
        raise Refusal("connector-no-part", count=count)
    part = text[starts[place - 1] : starts[place] if place < count else None].strip("\n")
    return f"[Part {place} of {count}]\n{part}" if count > 1 else part
