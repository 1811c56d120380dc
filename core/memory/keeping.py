"""Storing what a person says to remember. No model is called."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from core.events import Conversation
from core.memory.recalling import index_of
from core.memory.records import Chore, Fact, Kind, Name, State
from core.memory.views import fact_view
from core.services import Services
from core.texts import Phrase, Refusal
from core.turn import Turn

if TYPE_CHECKING:
    from core.memory.names import Word

LONGEST = 10_000  # characters
_SECONDS = 2.0  # to wait for a large memory's names; the idle job links them otherwise
_REPEATS_WITHIN = 20  # facts


async def keep(turn: Turn, kind: Kind, text: str, subject: Name | None = None) -> None:
    event, services = turn.event, turn.services
    if len(text) > LONGEST:
        raise Refusal("remember-too-long", limit=LONGEST)
    text = services.secrets.hide(text)
    names = await names_for(services, turn.conversation, text)
    if subject:
        names = (subject, *(one for one in names if not set(one.key.split()) <= set(subject.key.split())))
    fact = Fact(
        kind,
        text,
        services.now(),
        event.sender.key,
        event.sender.name,
        turn.conversation.key,
        "" if event.pressed else event.message_id,
        names=names,
        chore=Chore.RELATE if kind is Kind.TOLD else Chore.REFLECT,
    )
    services.memory.expect(turn.conversation)
    async with turn.commit() as records:
        memory = records.memory.of(turn.conversation)
        earlier = await memory.from_message(fact.conversation, fact.platform_id) if event.edited else []
        repeated = [one for one in await memory.latest(_REPEATS_WITHIN) if _repeats(fact, one)]
        [fact] = repeated[:1] or await memory.add([fact])
        for old in earlier:
            if old.id != fact.id and old.state is State.CURRENT:
                await memory.update(replace(old, state=State.OUTDATED, successor=fact.id))
        turn.say(
            Phrase("remembered-already") if repeated else Phrase("remembered", kind=kind.value),
            fact_view(turn, fact),
            *([] if event.private else [Phrase("remembered-in-group")]),
            buttons=[turn.button("button-forget", f"/forget {fact.label}")],
        )
    with suppress(TimeoutError):
        async with asyncio.timeout(_SECONDS):
            await index_of(services, turn.conversation)  # which starts on its vector


async def names_for(services: Services, chat: Conversation, text: str) -> tuple[Name, ...]:
    """Those that look like names, and those that the chat already knows, however they are written."""

    def read() -> "tuple[list[Word], list[Name]]":
        from core.memory.names import names_in, words_of

        words = words_of(text)
        return words, names_in(text, words)

    words, names = await asyncio.to_thread(read)
    found = {name.key: name for name in names}
    with suppress(TimeoutError):
        async with asyncio.timeout(_SECONDS):
            index = await index_of(services, chat)
        if index:
            covered = {word for key in found for word in key.split()}
            for key in index.entities.mentioned(words):
                if not covered.issuperset(key.split()):
                    found[key] = index.entities.known[key].name
    return tuple(found.values())


def _repeats(fact: Fact, old: Fact) -> bool:
    is_same = (old.kind, old.text, old.author, old.names[:1]) == (
        fact.kind,
        fact.text,
        fact.author,
        fact.names[:1],
    )
    return is_same and old.state is State.CURRENT
