"""Memory's rows of the command table. What needs the stemmers or the dictionary is imported when used."""

from dataclasses import replace
from functools import partial

from core.commands.table import Command, Pace
from core.deferring import Deferred
from core.memory.keeping import keep
from core.memory.recalling import recall
from core.memory.records import Kind, State
from core.memory.views import PAGE, fact_view, facts_view, labelled, said_view, say_paged
from core.paging import Page
from core.richtext import excerpt
from core.texts import Phrase, Refusal
from core.turn import Turn

THIS = ("", "this", "that", "it", "это")
_LONGEST_SOURCE = 1000  # characters

forget = Deferred("core.memory.forgetting:forget")
card = Deferred("core.memory.cards:card")
list_cards = Deferred("core.memory.cards:list_cards")


async def remember(turn: Turn, text: str, kind: Kind = Kind.TOLD) -> None:
    text = turn.event.quote.strip() if text.lower().rstrip(".!") in THIS else text
    if not any(map(str.isalnum, text)):
        raise Refusal("note-usage" if kind is Kind.NOTE else "remember-usage")
    await keep(turn, kind, text)


async def answer(turn: Turn, question: str) -> None:
    if not question:
        raise Refusal("recall-usage").offering("button-memory", "/memory")
    if labelled(question):
        await show(turn, question)
    elif not await say_recalled(turn, question):
        raise Refusal("recall-nothing").offering("button-memory", "/memory")


async def say_recalled(turn: Turn, question: str) -> bool:
    """What was said counts too: it may not have been read for facts yet."""
    from core.memory.history import stated

    facts = await recall(turn.services, turn.conversation, question, outdated=True)
    if facts:
        turn.say(facts_view(turn, facts))
    elif said := await stated(turn.services.store, turn.conversation, question, PAGE // 2):
        turn.say(Phrase("recall-said"), said_view(turn, said))
    else:
        return False
    return True


async def show(turn: Turn, words: str, kind: Kind | None = None) -> None:
    if ids := labelled(words):
        await _show_fact(turn, ids[0])
        return
    if words and not words.isdigit():
        raise Refusal("memory-usage")
    async with turn.services.store.reading() as records:
        memory = records.memory.of(turn.conversation)
        if not (count := await memory.count(kind)):
            raise Refusal("notes-empty" if kind else "memory-empty")
        page = Page.of(words, count, PAGE)
        facts = await memory.latest(PAGE, page.start, kind)
    title, command = (
        (Phrase("notes-title", count=count), "/notes")
        if kind
        else (Phrase("memory-title", count=count), "/memory")
    )
    say_paged(turn, title, facts_view(turn, facts), Phrase("memory-usage"), command=command, page=page)


async def restore(turn: Turn, words: str) -> None:
    from core.memory.forgetting import own_facts

    if not (ids := labelled(words)):
        raise Refusal("restore-fact-usage")
    facts = [replace(one, state=State.CURRENT, successor=None) for one in await own_facts(turn, ids)]
    async with turn.commit() as records:
        for fact in facts:
            await records.memory.of(turn.conversation).update(fact)
        turn.say(Phrase("fact-restored"), facts_view(turn, facts))


async def _show_fact(turn: Turn, number: int) -> None:
    async with turn.services.store.reading() as records:
        memory = records.memory.of(turn.conversation)
        if not (fact := (await memory.get([number])).get(number)):
            raise Refusal("fact-unknown", label=f"M{number}").offering("button-memory", "/memory")
        said = await memory.messages([fact.message] if fact.message else [])
        sources = list((await memory.get(fact.sources)).values())
    buttons = [turn.button("button-forget", f"/forget {fact.label}")]
    if fact.state is not State.CURRENT:
        buttons.append(turn.button("button-fact-restore", f"/memory restore {fact.label}"))
    quotes = [Phrase("fact-message", text=excerpt(one.text, _LONGEST_SOURCE)) for one in said.values()]
    turn.say(fact_view(turn, fact, whole=True), *quotes, facts_view(turn, sources), buttons=buttons)


COMMANDS: tuple[Command, ...] = (
    Command("remember", remember, Pace.CHANGES, "TEXT", spoken=True, mendable=True),
    Command("recall", answer, Pace.READS, "QUESTION"),
    Command("forget", forget, Pace.CHANGES, "LABEL|WORDS|all", bare=Pace.READS, spoken=True),
    Command("memory", show, Pace.READS, "[PAGE|LABEL]", spoken=True),
    Command("memory restore", restore, Pace.CHANGES, "LABEL"),
    Command("note", partial(remember, kind=Kind.NOTE), Pace.CHANGES, "TEXT", spoken=True, mendable=True),
    Command("notes", partial(show, kind=Kind.NOTE), Pace.READS, "[PAGE]", spoken=True),
    Command("card", card, Pace.CHANGES, "[person|org] NAME[: DETAILS]", bare=Pace.READS, mendable=True),
    Command("cards", list_cards, Pace.READS, "[PAGE]", spoken=True),
)
