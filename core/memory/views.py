"""How facts look, and their labels."""

import re
from collections.abc import Sequence

from core.memory.records import Fact, Kind, Said, State
from core.paging import Page
from core.richtext import RichText, Style, excerpt
from core.texts import Phrase
from core.times import local_date
from core.turn import Turn

PAGE = 10
LONGEST_LISTED = 300  # characters

_LABEL = re.compile(r"[MМ]([0-9]{1,15})", re.IGNORECASE)  # also as typed on a Russian keyboard


def labelled(words: str) -> list[int]:
    """Empty unless the words are all labels."""
    found = [_LABEL.fullmatch(word) for word in words.replace(",", " ").split()]
    return [int(one[1]) for one in found if one] if all(found) else []


def day_of(turn: Turn, fact: Fact | Said) -> str:
    return local_date(fact.at, turn.services.time_zone)


def fact_view(turn: Turn, fact: Fact, *, whole: bool = False) -> RichText:
    source = [day_of(turn, fact), turn.text(Phrase("fact-source", kind=fact.kind.value)).plain]
    if fact.kind is Kind.REFLECTION:
        source.append(", ".join(f"M{one}" for one in fact.sources))
    elif not turn.event.private:
        source.append(fact.author_name)
    if fact.state is not State.CURRENT:
        state = Phrase(f"fact-{fact.state}", label=f"M{fact.successor}")
        source.append(turn.text(state if fact.successor else Phrase("fact-reworded")).plain)
    text = fact.text if whole else excerpt(fact.text, LONGEST_LISTED)
    line = RichText.of(fact.label, Style.BOLD) + RichText.of(f" {text}\n")
    return line + RichText.of(" · ".join(filter(None, source)), Style.ITALIC)


def facts_view(turn: Turn, facts: Sequence[Fact]) -> RichText:
    return RichText.join("\n\n", (fact_view(turn, fact) for fact in facts))


def said_view(turn: Turn, found: Sequence[tuple[Said, str]]) -> RichText:
    lines = (
        RichText.of(f"{excerpt(sentence, LONGEST_LISTED)}\n")
        + RichText.of(" · ".join(filter(None, (day_of(turn, said), said.author_name))), Style.ITALIC)
        for said, sentence in found
    )
    return RichText.join("\n\n", lines)


def say_paged(turn: Turn, *parts: Phrase | RichText, command: str, page: Page) -> None:
    """For a list that is too long to be read whole, so its footer does not offer that."""
    if page.last > 1:
        turn.answer_in_place()
        parts += (Phrase("memory-page", page=str(page.number), count=str(page.last), command=command[1:]),)
    turn.say(*parts, buttons=page.buttons(command))
