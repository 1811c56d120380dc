"""A question about pictures, as a turn. The exchange joins the conversation as text."""

from dataclasses import replace

from core.conversation.placing import place_of
from core.conversation.records import Message, with_pictures
from core.conversation.summary import wants_summary
from core.images.choosing import chosen_pictures
from core.images.seeing import see
from core.markdown import read_markdown
from core.richtext import RichText
from core.texts import Phrase
from core.turn import Turn


async def look(turn: Turn, words: str) -> None:
    event, chosen = turn.event, await chosen_pictures(turn)
    async with turn.services.store.reading() as records:
        place = await place_of(turn, records.messages)
    words = words or Phrase("picture-question", count=len(chosen.pictures)).plain(turn.language)
    name = "" if event.private else event.sender.name
    question = Message("user", words, event.sender.key, name, event.message_id)
    sight = await see(turn, chosen.pictures, question, place.history.messages)
    said = [
        replace(question, text=with_pictures(words, ", ".join(chosen.names))),
        Message("assistant", sight.text, sight.window.model),
    ]
    wanted = wants_summary(sight.window, [*place.history.messages, *said])
    shown = read_markdown(sight.text) or RichText.of(sight.text)
    async with turn.commit(own_rows=True) as records:
        await records.messages.append(
            turn.conversation,
            said,
            turn.services.now(),
            wants_summary=wanted,
            below=place.below,
            beside=place.beside.id if place.beside else None,
        )
        turn.say(shown, *filter(None, (place.note, *chosen.notes, *sight.notes)))
