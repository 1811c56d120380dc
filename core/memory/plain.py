"""Carries out requests to memory that come in plain words."""

import re

from core.memory import commands
from core.memory.phrases import Request, Wish, read_request
from core.memory.records import Kind
from core.memory.views import labelled
from core.texts import Refusal
from core.turn import Turn

_OF_SORT = re.compile(
    r"(?:the\s+)?(?:(person|человека)|company|organi[sz]ation|компани[июя]|организаци[июя])\s+"
)


async def understand(turn: Turn) -> bool:
    """False if the words ask for nothing of this kind."""
    if not (request := read_request(turn.event.text)):
        return False
    words = request.words
    match request.wish:
        case Wish.REMEMBER if words.lower() in commands.THIS and not turn.event.quote:
            return False
        case Wish.REMEMBER:
            await commands.remember(turn, words)
        case Wish.NOTE:
            await commands.remember(turn, words, Kind.NOTE)
        case Wish.FORGET:
            return await _forget(turn, words.rstrip(".!"), request.lead)
        case Wish.FORGET_ALL:
            await commands.forget(turn, "all")
        case Wish.RECALL:
            return await commands.say_recalled(turn, words)
        case Wish.SHOW:
            await commands.show(turn, "")
        case Wish.NOTES:
            await commands.show(turn, "", Kind.NOTE)
        case Wish.CARDS:
            await commands.list_cards(turn, "")
        case Wish.CARD | Wish.NEW_CARD:
            return await _card(turn, request)
    return True


async def _forget(turn: Turn, words: str, lead: str) -> bool:
    """ "Forget about the weather" is talk unless the weather is in memory."""
    from core.memory.forgetting import forget_matching

    if turn.event.edited:  # its first wording may have been carried out
        return False
    if labelled(words):
        # A misheard label is another fact's, so that is shown, with its button.
        await (commands.show if turn.event.dictated else commands.forget)(turn, words)
        return True
    return await forget_matching(turn, words, lead=lead, at_once=False)


async def _card(turn: Turn, request: Request) -> bool:
    from core.memory import cards

    title, details = cards.split_details(request.words)
    named = _OF_SORT.match(title)
    title = title[named.end() if named else 0 :].rstrip(".!?")
    is_oblique = bool(request.lead)
    if request.wish is Wish.CARD and await cards.show_card(turn, title, is_oblique=is_oblique):
        return True
    if not (named or await cards.is_a_name(title)):
        return False
    if request.wish is Wish.CARD:
        raise Refusal("card-unknown", name=title).offering("button-cards", "/cards")
    sort = cards.SORTS["person" if named[1] else "org"] if named else None
    await cards.write_card(turn, title, details, sort, is_oblique=is_oblique)
    return True
