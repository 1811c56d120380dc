"""A question about pictures, as a turn. The exchange joins the conversation as text."""

from dataclasses import replace

from core.briefs.interview import SMALL_TALK
from core.conversation.exchange import Exchange, question_from, with_quote
from core.conversation.placing import place_of
from core.conversation.records import with_pictures
from core.images.choosing import chosen_pictures
from core.images.seeing import see
from core.markdown import read_markdown
from core.memory import phrases
from core.model.roles import Agent
from core.richtext import RichText
from core.routing import Route, read_request
from core.texts import Phrase
from core.turn import Turn


def needs_no_picture(words: str) -> bool:
    """Whether a reply to a picture is whole without it, such as "thanks" or "show article 3"."""
    if SMALL_TALK.fullmatch(words.lower().rstrip(".!) ")):
        return True
    if request := phrases.read_request(words):
        return request.wish in (phrases.Wish.REMEMBER, phrases.Wish.NOTE, phrases.Wish.FORGET)
    reading = read_request(words)
    is_named = bool(reading.section or reading.label)
    return reading.sure and is_named and reading.route in (Route.SHOW, Route.SAVE, Route.DISCARD)


async def look(turn: Turn, words: str) -> None:
    event, chosen = turn.event, await chosen_pictures(turn)
    async with turn.services.store.reading() as records:
        place = await place_of(turn, records.messages)
    words = words or Phrase("picture-question", count=len(chosen.pictures)).plain(turn.language)
    if not place.has_quote:
        words = with_quote(replace(event, text=words), await turn.window(Agent.VISION))
    question = question_from(event, words)
    sight = await see(turn, chosen.pictures, question, place.history.messages)
    question = replace(question, text=with_pictures(words, ", ".join(chosen.names)))
    exchange = Exchange(place, sight.window, question, sight.text)
    shown = read_markdown(sight.text) or RichText.of(sight.text)
    async with turn.commit(own_rows=True) as records:
        await exchange.store(turn, records)
        turn.say(shown, *filter(None, (place.note, *chosen.notes, *sight.notes)))
