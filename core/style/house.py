"""A document's house style as a value."""

from dataclasses import dataclass

from core.documents.checking import Rules


@dataclass(frozen=True)
class HouseStyle(Rules):
    """The rules that code checks, and what only a model can follow."""

    name: str = ""
    persona: str = ""
    tone: str = ""
    facts: tuple[str, ...] = ()
    stance: str = ""  # the Expert's: a stance's name, or the user's own words
