"""`/web` gives a link to the page."""

from dataclasses import replace

from core.commands.table import Command, Pace
from core.events import Address
from core.privacy.records import has_private_chat
from core.replies import Reply
from core.richtext import RichText, Span
from core.texts import Phrase, Refusal
from core.turn import Turn
from core.web.records import Session
from core.web.sessions import LINK_LIFE, new_link


async def give_link(turn: Turn, words: str) -> None:
    event, services = turn.event, turn.services
    if words:
        raise Refusal("web-usage")
    if event.address.via:  # or a session could renew itself for ever
        raise Refusal("web-already-here")
    if not has_private_chat(event.sender.key):
        raise Refusal("web-anonymous")
    entrance = await services.courier.page.door.open()
    person = replace(event.sender, language=turn.language)
    address = Address(turn.conversation, channel=event.address.channel)
    session = Session(person, address, event.private, services.now() + LINK_LIFE)
    async with turn.commit() as records:
        url = f"{entrance.url}/#{await new_link(records, session)}"
        paragraphs: list[Phrase | RichText] = [
            Phrase("web-link" if event.private else "web-link-of-group"),
            RichText((Span(url, url=url),)),
            Phrase("web-link-terms", minutes=LINK_LIFE.seconds // 60),
            *([Phrase("web-link-local")] if entrance.local else []),
        ]
        # Never by the event's own address: a command in Slack can come from two people's private chat.
        reply = Reply(RichText.join("\n\n", map(turn.text, paragraphs)))
        await records.outbox.add(Address(event.direct), reply)
        if not event.private:
            turn.say(Phrase("web-link-sent"))
    services.courier.call(event.direct)


async def sign_out(turn: Turn, _: str) -> None:
    async with turn.commit() as records:
        await records.web.sign_out_everywhere(turn.event.sender)
        turn.say(Phrase("web-signed-out"))


COMMANDS: tuple[Command, ...] = (
    Command("web", give_link, Pace.ASIDE),
    Command("web logout", sign_out, Pace.ASIDE),
)
