"""The people around a document: finding the one who is named, and reaching them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.access.records import Standing
from core.documents.records import Card, Role
from core.documents.terms.names import name_of
from core.events import Conversation, Person
from core.preferences import Preference
from core.replies import Button, File
from core.richtext import RichText
from core.services import Services
from core.store import Records
from core.team.records import Member
from core.texts import LANGUAGES, Phrase, Refusal
from core.turn import Turn
from core.usage.chats import names_of

ME = ("me", "myself", "я", "мне", "меня")
MOST_NAMED = 10
_KEY = re.compile(r"([a-z]+):(-?\w{1,40})", re.IGNORECASE | re.ASCII)
_SLACK_MENTION = re.compile(r"@([UW][A-Z0-9]*[0-9][A-Z0-9]*|[UW][A-Z]{8,})")


@dataclass(frozen=True)
class Team:
    chats: dict[str, Role | None]  # those that see the document, each with the role it is shared as
    members: list[Member]  # admitted people who have written in those; the present chat's come first

    def seats(self, person: str) -> list[Member]:
        return [one for one in self.members if one.person == person]

    def outside(self, member: Member) -> str:
        return member.chat if self.chats[member.chat] is Role.VIEWER else ""

    def reading(self, seats: Sequence[Member], outside: str) -> Member | None:
        """The first seat from which a note can be read that is internal, or open to the chat `outside`."""
        return next((seat for seat in seats if self.outside(seat) in ("", outside)), None)


async def is_admitted(services: Services, records: Records, key: str) -> bool:
    platform, _, number = key.partition(":")
    return await services.access.standing(records.people, Person(platform, number, "")) > Standing.STRANGER


async def team_of(turn: Turn, records: Records, card: Card) -> Team:
    chats: dict[str, Role | None] = {card.chat: None}
    chats |= {share.chat: share.role for share in await records.shares.of(card) if share.chat}
    members = [
        m for m in await records.members.of(chats) if await is_admitted(turn.services, records, m.person)
    ]
    return Team(chats, sorted(members, key=lambda one: one.chat != card.reader))


async def named(turn: Turn, records: Records, card: Card, team: Team, words: str) -> list[Member]:
    """The seats of the one person meant. Someone who has not written yet is taken to be in this chat."""
    known = _known(card, team)
    if not _matching(known, words, turn.event.sender) and not card.outside:
        key = _key_in(words, turn.event.sender)
        paired = [Member(card.reader, one.key, one.name) for one in await records.people.everyone()]
        # By the whole name only, and never listed: who else is admitted is for owners to know.
        found = [one for one in paired if one.person == key or _letters(one.name) == _letters(words)]
        if not found and key and await is_admitted(turn.services, records, key):
            found = [Member(card.reader, key, key)]
        if len(found) == 1:
            return found
    return team.seats(one_of(known, words, turn.event.sender).person)


async def addressed(turn: Turn, records: Records, card: Card, team: Team, words: str) -> list[Member]:
    """`named`, for someone who is to act on the document. Russian inflects the name here: "от Анны"."""
    known = _known(card, team)
    if not _matching(known, words, turn.event.sender) and not words.isascii():
        inflected = {one.person for one in known if _is_form_of(one.name, words)}
        words = inflected.pop() if len(inflected) == 1 else words
    seats = await named(turn, records, card, team, words)
    if turn.event.private and seats[0] not in team.members:
        raise Refusal("person-no-access", name=seats[0].name, title=card.title)
    return seats


def one_of(members: Sequence[Member], words: str, sender: Person) -> Member:
    found = _matching(members, words, sender)
    if len(found) == 1:
        return found[0]
    listed = dict.fromkeys(f"{one.name} ({one.person})" for one in found or members)
    name = "person-ambiguous" if found else "person-unknown"
    raise Refusal(name, name=words[:60], people=", ".join(list(listed)[:MOST_NAMED]) or "—")


async def group_name(turn: Turn) -> Phrase | None:
    """None in a private chat. It asks the platform, so call it outside any transaction."""
    key = turn.conversation.whole_chat.key
    return None if turn.event.private else (await names_of(turn.services, [key]))[key]


async def tell(
    turn: Turn,
    records: Records,
    member: Member | None,
    *paragraphs: Phrase | RichText,
    buttons: Sequence[tuple[str, str]] = (),
    file: File | None = None,
    answer_in: Phrase | None = None,
) -> None:
    """Tells someone in another chat, in their language. One in this chat reads the turn's own reply.

    With `answer_in`, this group's name, that one is also told in private, where the buttons would not work.
    """
    if member is None or member.person == turn.event.sender.key:
        return
    to = Conversation.from_key(member.chat)
    if to == turn.conversation.whole_chat:
        if answer_in is None or not member.person.startswith(f"{to.platform}:"):
            return
        if member not in await records.members.of([member.chat]):
            paragraphs = paragraphs[:1]  # they are only taken to be in this chat, so nothing is quoted
        to, buttons = replace(to, chat=member.person.partition(":")[2]), ()
        paragraphs += (Phrase("notice-answer-there", chat=answer_in),)
    reported = member.language[:2].lower()
    language = await records.preferences.get(Preference.LANGUAGE, member.person) or (
        reported if reported in LANGUAGES else turn.language
    )
    turn.say(
        *(part.rich(language) if isinstance(part, Phrase) else part for part in paragraphs),
        buttons=[Button(Phrase(label).plain(language), command) for label, command in buttons],
        file=file,
        to=to,
    )


def _known(card: Card, team: Team) -> list[Member]:
    return [one for one in team.members if one.chat == card.reader] if card.outside else team.members


def _is_form_of(name: str, words: str) -> bool:
    forms = {form for part in _parts(name) for form in name_of(part.title(), verbs=True).forms[0]}
    return bool(_parts(words)) and set(_parts(words)) <= forms


def _matching(members: Sequence[Member], words: str, sender: Person) -> list[Member]:
    people = list({one.person: one for one in members}.values())
    if key := _key_in(words, sender):
        return [one for one in people if one.person == key]
    typed, parts = _letters(words), set(_parts(words))
    if not typed:
        return []
    by_handle = [one for one in people if one.handle and one.handle.lower() == words.lower().lstrip("@")]
    by_name = [one for one in people if _letters(one.name) == typed]
    by_part = [one for one in people if parts <= set(_parts(one.name))]
    if words.startswith("@"):
        return by_handle or by_name or by_part
    # "Anna" beside "Anna Berg" is a doubt, not a match.
    return by_part or by_name or by_handle


def _key_in(words: str, sender: Person) -> str:
    if words.lower() in ME:
        return sender.key
    if key := _KEY.fullmatch(words):
        return f"{key[1].lower()}:{key[2]}"
    mention = _SLACK_MENTION.fullmatch(words) if sender.platform == "slack" else None
    return f"slack:{mention[1]}" if mention else ""


def _parts(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.casefold().replace("ё", "е"))


def _letters(name: str) -> str:
    return "".join(_parts(name))
