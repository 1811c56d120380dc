"""Summaries of more than one call can read. A part's summary is stored, and reused while its words stay."""

import hashlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from core.documents.changes import own_content, units
from core.documents.readable import heading, readable
from core.documents.records import Card
from core.documents.tree import Document, Kind, Section
from core.drafting.parts import in_parts
from core.drafting.prompt import Frame, clipped, prompts
from core.model.caller import Composer
from core.model.port import Answer, Request
from core.model.prompts import LANGUAGE_NAMES
from core.model.window import Window
from core.services import Services
from core.texts import language_of

PREFIX = "gist:"
WORDS = 120
_DEEPEST = 6  # rounds of summaries of summaries; each makes the text several times shorter


@dataclass(frozen=True)
class Gist:
    text: str


def stretches(document: Document, size: int, holder: Section | None = None) -> list[str]:
    """The text in pieces for one call each. They end with chapters, so that an edit changes only one.

    They are measured with a fresh estimate, since one that has learnt from the model would move the cuts.
    """
    window, chapters = Window("", size), [""]
    inside = {one.id for one in (holder or document).walk()}
    for unit in (one for one in units(document).values() if one.id in inside):
        if unit.kind in (Kind.PART, Kind.CHAPTER, Kind.ANNEX) and window.count(chapters[-1]) > size // 8:
            chapters.append("")
        chapters[-1] += f"{heading(unit)}\n{readable(own_content(unit), document.markup)}\n\n"
    return [part for chapter in chapters for part in in_parts(chapter, window, size // 2) if part.strip()]


@dataclass(frozen=True)
class Condenser:
    services: Services
    card: Card
    ask: Callable[[Composer], Awaitable[Answer]]
    language: str  # of the summary
    request: str = ""

    async def gist(self, text: str) -> str:
        async with self.services.store.reading() as records:
            known = await records.notes.get(self.card, self.key(text), Gist)
        if known is None:
            known = Gist((await self.ask(partial(self._request, text))).text.strip())
            async with self.services.store.writing() as records:
                await records.notes.put(self.card, self.key(text), known)
        return known.text

    async def whole(self, parts: list[str], size: int) -> tuple[str, list[str]]:
        """One summary of all the parts, and the keys of the notes that it rests on."""
        keys: list[str] = []
        for _ in range(_DEEPEST):
            keys += map(self.key, parts)
            gists = [await self.gist(part) for part in parts]
            if len(gists) == 1:
                break
            parts = in_parts("\n\n".join(gists), Window("", size), size // 2)
        return "\n\n".join(gists), keys

    def key(self, text: str) -> str:
        return PREFIX + hashlib.sha256(repr((text, self.language, self.request)).encode()).hexdigest()[:32]

    def _request(self, text: str, window: Window) -> Request:
        frame = Frame(language_of(text), self.card.rules, clipped(self.card.title, 150))
        return summary_request(frame, text, self.request, self.language, window)


def summary_request(frame: Frame, text: str, request: str, language: str, window: Window) -> Request:
    task = prompts(
        "summarize", request=request or prompts("gist"), language=LANGUAGE_NAMES[language], words=WORDS
    )
    return frame.request(window, text, task, answer=window.answer_room, temperature=0.2)
