"""What strangers are told, and how owners admit them."""

import math

from core.access.records import Admitted, Standing
from core.access.rules import pairing_code, redeem
from core.commands.table import Command, Pace
from core.commands.welcome import welcome
from core.events import Conversation
from core.texts import Phrase, Refusal
from core.turn import Turn


async def meet_stranger(turn: Turn) -> None:
    now = turn.services.now()
    async with turn.commit() as records:
        ownerless = await turn.services.access.awaits_owner(records.people)
        if not turn.event.private and await records.people.code_of(turn.event.sender.key, now):
            return  # told already; a stranger must not be able to fill a group with refusals
        code = await pairing_code(records.people, turn.event, turn.language, now)
        if ownerless:  # nobody could redeem their code yet, so it only marks them as told
            turn.say(Phrase("stranger-no-owner"))
            return
        if not turn.event.private:
            turn.say(Phrase("stranger-in-group"))
            if turn.event.direct == turn.conversation.whole_chat:
                return  # an anonymous admin has no private chat
        minutes = math.ceil((code.expires - now).total_seconds() / 60)
        turn.say(Phrase("stranger-code", code=code.code, minutes=minutes), to=turn.event.direct)


async def make_owner(turn: Turn) -> None:
    async with turn.commit() as records:
        await turn.services.access.claim_ownership(records.people, turn.event.sender)
        greeting = welcome(turn.language, Phrase("owner-made"))
        turn.say(greeting.text, buttons=greeting.buttons)


async def pair(turn: Turn, typed: str) -> None:
    if not typed:
        raise Refusal("pair-usage")
    async with turn.commit() as records:
        code = await redeem(records, typed, turn.services.now())
        turn.say(Phrase("pair-done", name=code.name, key=code.person))
    turn.services.courier.call(Conversation.from_key(code.conversation))


async def list_people(turn: Turn, _: str) -> None:
    access = turn.services.access
    async with turn.services.store.reading() as records:
        paired = await records.people.everyone()
    configured = [Admitted(key, "", Standing.OWNER) for key in sorted(access.owners)]
    configured += [Admitted(key, "", Standing.MEMBER) for key in sorted(access.allowed)]
    lines = [
        Phrase(
            "people-line",
            key=one.key,
            name=one.name or Phrase("people-configured"),
            standing=one.standing.name,
        )
        for one in (*configured, *paired)
    ]
    turn.say(turn.lines(lines or [Phrase("people-none")]))


async def remove_person(turn: Turn, key: str) -> None:
    access = turn.services.access
    if key in access.owners | access.allowed:
        raise Refusal("people-in-settings", key=key)
    if key == turn.event.sender.key:
        raise Refusal("people-not-yourself")
    async with turn.commit() as records:
        if not await records.people.remove(key):
            raise Refusal("people-unknown")
        turn.say(Phrase("people-removed", key=key))


COMMANDS = (
    Command("pair", pair, Pace.ASIDE, "CODE", least=Standing.OWNER),
    Command("people", list_people, Pace.ASIDE, least=Standing.OWNER),
    Command("people remove", remove_person, Pace.ASIDE, "ID", least=Standing.OWNER),
)
