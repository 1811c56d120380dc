"""A document's house style as a value."""

from dataclasses import dataclass
from typing import Literal

from core.documents.checking import Rules, positions_for

__all__ = ["PROMPT_ROOM", "Heading", "HouseStyle", "Question", "positions_for", "stance_named"]

PROMPT_ROOM = 1200  # characters of a prompt for the persona, the tone and the facts together

_STANCES = {
    "counsel": ("house counsel", "our side", "юрист", "юрисконсульт", "наш юрист", "штатный юрист"),
    "critic": ("independent critic", "independent", "критик", "независимый критик"),
    "opponent": ("other side", "counterparty", "оппонент", "другая сторона", "контрагент"),
}

Detail = Literal["", "subject", "name", "names", "date", "amount", "period"]


@dataclass(frozen=True)
class Question:
    """Asked before a new document, unless the brief has one of the keywords, or that kind of detail."""

    topic: str
    ask: str
    keywords: tuple[str, ...] = ()
    detail: Detail = ""


@dataclass(frozen=True)
class Heading:
    """One section of an outline."""

    title: str
    point: str = ""  # what it is to say
    chapter: str = ""  # the title of the chapter that holds it


@dataclass(frozen=True)
class HouseStyle(Rules):
    """The rules that code checks, what only a model can follow, and the template for a new document."""

    name: str = ""
    persona: str = ""
    tone: str = ""
    facts: tuple[str, ...] = ()
    stance: str = ""  # the Expert's: a stance's name, or the user's own words
    language: Literal["", "en", "ru"] = ""  # of a new document; empty: that of its brief
    article_word: str | None = None  # empty: a bare number; None: as is usual for the kind of document
    chapter_word: str | None = None
    questions: tuple[Question, ...] = ()
    outline: tuple[Heading, ...] = ()


def stance_named(words: str) -> str:
    """ "counsel", "critic" or "opponent" for any of their names; other words stay as they are."""
    key = " ".join(words.lower().split()).strip(".").removeprefix("the ")
    return next((name for name, others in _STANCES.items() if key in (name, *others)), words)
