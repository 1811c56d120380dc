"""Sharing a document with another chat, on any platform, by a code."""

from dataclasses import replace
from datetime import timedelta

from core.access.rules import new_code, normalised_code
from core.documents.records import Card
from core.documents.shelf import make_open, open_card
from core.events import Conversation
from core.store import Records
from core.team.places import card_holding, number_in
from core.team.records import Share
from core.team.roles import read_role, require_home, require_keeper, role_among, role_name
from core.texts import Phrase, Refusal
from core.times import local_time
from core.turn import Turn

CODE_HOURS = 24


async def share(turn: Turn, word: str) -> None:
    role, now = read_role(word), turn.services.now()
    async with turn.commit() as records:
        card = await open_card(turn, records)
        if not word:
            require_home(card)
            lines = await share_lines(turn, records, card)
            turn.say(turn.lines(lines or [Phrase("share-none", title=card.title)]), Phrase("share-usage"))
            return
        await require_keeper(turn, records, card)
        if role is None:
            raise Refusal("share-usage")
        code, expires = new_code(), now + timedelta(hours=CODE_HOURS)
        offer = Share(
            card.id, role, turn.conversation.key, turn.event.sender.name, expires, code, turn.language
        )
        label = (await records.shares.offer(offer, now)).label
        turn.say(
            Phrase("share-code", title=card.title, role=role_name(role), code=code, hours=CODE_HOURS),
            Phrase("share-shows", role=role.name),
            Phrase("share-withdraw", label=label),
            buttons=[turn.button("button-unshare", f"/unshare {label}")],
        )


async def join(turn: Turn, typed: str) -> None:
    """A refusal undoes the transaction, so it leaves the code good."""
    if not typed:
        raise Refusal("join-usage")
    here, sender = turn.conversation, turn.event.sender
    async with turn.commit() as records:
        offer = await records.shares.redeem(normalised_code(typed), turn.services.now())
        home = offer and await records.documents.card(Conversation.from_key(offer.origin), offer.document)
        if not offer or not home:
            raise Refusal("join-unknown")
        if home.chat == here.whole_chat.key:
            raise Refusal("join-own-chat")
        # Everyone in the document's chat can read the code.
        at_home = any(one.person == sender.key for one in await records.members.of([home.chat]))
        if at_home and role_among(await records.members.roles(home), sender.key, None) < offer.role:
            raise Refusal("join-above-own-role")
        await records.shares.update(
            replace(offer, chat=here.whole_chat.key, taken_by=sender.name, language=turn.language)
        )
        await make_open(turn, records, home)
        role = role_name(offer.role)
        turn.say(
            Phrase("join-done", title=home.title, role=role),
            buttons=[turn.button("button-outline", "/outline")],
        )
        news = Phrase("join-news", name=sender.name, title=home.title, role=role, label=offer.label)
        turn.say(news.rich(offer.language), to=Conversation.from_key(offer.origin))


async def unshare(turn: Turn, label: str) -> None:
    async with turn.commit() as records:
        card, found = await named_share(turn, records, label)
        await require_keeper(turn, records, card)
        await records.shares.withdraw(found)
        turn.say(Phrase("share-withdrawn", label=found.label, title=card.title))
        tell_chat(turn, found, Phrase("share-ended", title=card.title))


def tell_chat(turn: Turn, one: Share, news: Phrase) -> None:
    if one.chat:
        turn.say(news.rich(one.language), to=Conversation.from_key(one.chat))


async def named_share(turn: Turn, records: Records, label: str) -> tuple[Card, Share]:
    number, unknown = number_in(label, "S"), Refusal("share-unknown")
    card = await card_holding(turn, records, records.shares.document_of, number, unknown)
    return card, next(one for one in await records.shares.of(card) if one.id == number)


async def share_lines(turn: Turn, records: Records, card: Card) -> list[Phrase]:
    def line(one: Share) -> Phrase:
        common: dict[str, str | Phrase] = {
            "label": one.label,
            "role": role_name(one.role),
            "by": one.offered_by,
        }
        if one.chat:
            platform = Conversation.from_key(one.chat).platform.capitalize()
            return Phrase("share-line", platform=platform, name=one.taken_by, **common)
        zone = turn.services.time_zone
        return Phrase("share-line-offered", until=local_time(one.expires, zone), zone=zone, **common)

    now = turn.services.now()
    return [line(one) for one in await records.shares.of(card) if one.chat or one.expires > now]
