"""Cards. An entity's card is every fact that mentions it, so it cannot fall out of step with them."""

import asyncio
import re

from core.commands.table import split_word
from core.memory.keeping import keep
from core.memory.names import name_of, oblique_name_of
from core.memory.recalling import index_of
from core.memory.records import Kind, Name, Sort, State
from core.memory.views import PAGE, facts_view, say_paged
from core.paging import Page
from core.replies import Button, fits_button
from core.richtext import RichText, excerpt
from core.search.words import stems
from core.texts import Phrase, Refusal
from core.turn import Turn

LISTED = 30
LONGEST_NAME = 100
_MOST_UNCAPITALISED = 2  # words
SORTS = {
    **dict.fromkeys(("person", "человек"), Sort.PERSON),
    **dict.fromkeys(
        ("org", "organisation", "organization", "company", "организация", "компания"), Sort.ORGANISATION
    ),
}
_DETAILS = re.compile(r"\s*(?::|\n|\s[—–-]\s)\s*")
_PAGED = re.compile(r"(.+) #? ?([0-9]{1,6})")


def split_details(words: str) -> tuple[str, str]:
    head, details, *_ = [*_DETAILS.split(words, maxsplit=1), ""]
    return head, details


async def card(turn: Turn, words: str) -> None:
    head, details = split_details(words)
    first, rest = split_word(head)
    if sort := SORTS.get(first.lower()):
        await write_card(turn, rest, details, sort)
    elif details:
        await write_card(turn, head, details)
    elif not head:
        await list_cards(turn, "")
    elif not await show_card(turn, head):
        raise Refusal("card-unknown", name=excerpt(head)).offering("button-cards", "/cards")


async def is_a_name(title: str) -> bool:
    """Of plain words: a card "for my mother's birthday" or "карточка товара" is something to be written."""
    words = title.split()
    if not (words and words[0].islower()):
        return True
    if title.isascii():
        return len(words) <= _MOST_UNCAPITALISED and bool(stems(words[0]))
    name = await _name(words[0], None, is_oblique=True)
    return name.sort is not Sort.OTHER if name else bool(stems(words[0]))


async def write_card(
    turn: Turn, title: str, details: str, sort: Sort | None = None, *, is_oblique: bool = False
) -> None:
    """`is_oblique`: the name is not in the nominative, as after "карточку"."""
    name = await _name(title, sort, is_oblique) if len(title) <= LONGEST_NAME else None
    if not name:
        raise Refusal("card-usage")
    title = name.shown if is_oblique and name.sort is Sort.PERSON else title
    name = Name(name.key, title, name.sort)
    await keep(turn, Kind.CARD, f"{title}: {details}" if details else title, name)


async def show_card(turn: Turn, words: str, *, is_oblique: bool = False) -> bool:
    """False if nobody of that name is known."""
    paged = _PAGED.fullmatch(words)
    words, page = (paged[1], paged[2]) if paged else (words, "")
    name, index = (
        await _name(words[:LONGEST_NAME], None, is_oblique),
        await index_of(turn.services, turn.conversation),
    )
    if not (name and index and (keys := index.entities.meant_by(name.key))):
        return not (is_oblique or words.isascii()) and await show_card(
            turn, f"{words} {page}".strip(), is_oblique=True
        )
    entities = index.entities
    same = entities.same_as(keys[0])
    if name.key not in keys and not same.issuperset(keys):
        names = [entities.known[key].name.shown for key in keys]
        turn.say(Phrase("card-which", names=", ".join(names)), buttons=_buttons(names))
        return True
    known = [entities.known[key].name for key in sorted(same, key=len, reverse=True)]
    sort = next((one.sort for one in known if one.sort in SORTS.values()), Sort.OTHER)
    namesakes = [entities.known[key].name.shown for key in keys if key not in same]
    ids = index.about(keys[0])
    shown = Page.of(page, len(ids), PAGE)
    async with turn.services.store.reading() as records:
        found = await records.memory.of(turn.conversation).get(shown.cut(ids))
    facts = sorted(found.values(), key=lambda one: (one.state, one.kind is not Kind.CARD, -one.id))
    current = [fact for fact in facts if fact.state is State.CURRENT]
    ties = dict.fromkeys(" → ".join(one) for fact in current for one in fact.relations)
    others = {
        one.key: one.shown
        for fact in current
        for one in fact.names
        if one.key not in same and one.sort is not Sort.DOUBTFUL
    }
    below = [Phrase("card-relations", relations="; ".join(ties))] if ties else []
    below += [Phrase("card-linked", names=", ".join(others.values()))] if others else []
    below += [Phrase("card-namesakes", names=", ".join(namesakes))] if namesakes else []
    title = Phrase("card-title", name=known[0].shown, sort=sort.value)
    command = f"/card {known[0].shown}"
    say_paged(turn, title, facts_view(turn, facts), turn.lines(below), command=command, page=shown)
    return True


async def list_cards(turn: Turn, page: str) -> None:
    index = await index_of(turn.services, turn.conversation)
    known = index.entities.known if index else {}
    names = [name for one in known.values() if (name := one.name).sort is not Sort.DOUBTFUL]
    if not (index and names):
        raise Refusal("cards-none")
    # A surname alone is on the card of the full name.
    names = [one for one in names if " " in one.key or len(index.entities.same_as(one.key)) == 1]
    names.sort(key=lambda one: (one.sort is Sort.OTHER, one.shown.lower()))
    shown = Page.of(page, len(names), LISTED)
    lines = [
        Phrase("card-line", name=one.shown, sort=one.sort.value, count=len(index.about(one.key)))
        for one in shown.cut(names)
    ]
    parts: list[Phrase | RichText] = [Phrase("cards-title"), turn.lines(lines), Phrase("card-usage")]
    say_paged(turn, *parts, command="/cards", page=shown)


async def _name(words: str, sort: Sort | None, is_oblique: bool) -> Name | None:
    return await asyncio.to_thread(oblique_name_of if is_oblique else name_of, words, sort)


def _buttons(names: list[str]) -> list[Button]:
    return [Button(one, f"/card {one}") for one in names if fits_button(f"/card {one}")]
