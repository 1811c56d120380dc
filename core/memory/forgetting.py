"""`/forget`: by label, by words, or everything. What might be the wrong fact is shown, not forgotten."""

import asyncio
import re
from collections.abc import Sequence

from core.access.records import Standing
from core.commands.table import split_word
from core.memory.forms import forms_in, has_all
from core.memory.history import stated, traces_in
from core.memory.likeness import Traces, wording
from core.memory.names import may_be_either_sex
from core.memory.recalling import recall
from core.memory.records import Fact, Kind, Said
from core.memory.views import LONGEST_LISTED, PAGE, facts_view, labelled, said_view
from core.paging import EVERY_PAGE
from core.replies import Button, fits_button
from core.richtext import RichText, excerpt
from core.texts import Phrase, Refusal
from core.turn import Turn

_EVERYTHING = (*EVERY_PAGE, "everything")
_CONFIRMED = re.compile(r"all through M([0-9]{1,15})", re.IGNORECASE)
_MOST_SAID = 100


async def forget(turn: Turn, words: str) -> None:
    first, rest = split_word(words)
    if not words:
        async with turn.services.store.reading() as records:
            latest = await records.memory.of(turn.conversation).latest(PAGE // 2)
        turn.say(
            Phrase("forget-usage"), facts_view(turn, latest), buttons=_buttons(turn, latest)[: PAGE // 2]
        )
    elif ids := labelled(words):
        await _forget(turn, await own_facts(turn, ids))
    elif words.lower().rstrip(".!") in _EVERYTHING:
        await _ask_about_everything(turn)
    elif confirmed := _CONFIRMED.fullmatch(words):
        await _forget_everything(turn, int(confirmed[1]))
    elif first.lower() == "said" and (said := await _said(turn, rest)):
        await _forget(turn, [], said)
    elif not await forget_matching(turn, words):
        if not (near := await recall(turn.services, turn.conversation, words, outdated=True)):
            raise Refusal("forget-nothing", words=excerpt(words)).offering("button-memory", "/memory")
        turn.say(Phrase("forget-which"), facts_view(turn, near), buttons=_buttons(turn, near))


async def forget_matching(turn: Turn, words: str, *, lead: str = "", at_once: bool = True) -> bool:
    """False if no fact, and nothing that was said, has all the words.

    Without `at_once` the words may be only a turn of speech, so what was merely said is asked about.
    `lead` is the preposition before the words, which tells whose name it is.
    """
    if not (wanted := await asyncio.to_thread(forms_in, words)):
        return False
    found = await recall(turn.services, turn.conversation, f"{lead} {words}", 4 * PAGE, outdated=True)
    matching = [one for one in found if has_all(one.text, wanted)]
    matching = [one for one in matching if one.kind is not Kind.REFLECTION] or matching
    exact = [one for one in matching if wording(one.text) == wording(words)]
    unsure = set() if lead else set(filter(may_be_either_sex, wording(words)))
    # A long note has many words by chance, and the reply would not show all that is lost.
    is_plain = exact or all(
        len(one.text) <= LONGEST_LISTED and unsure.issubset(wording(one.text)) for one in matching
    )
    is_sure = is_plain and not turn.event.dictated  # misheard words may match another fact
    if is_sure and len({(wording(one.text), one.author) for one in exact or matching}) == 1:
        await _forget(turn, await own_facts(turn, [one.id for one in exact or matching]))
    elif matching := matching[:PAGE]:
        turn.say(Phrase("forget-which"), facts_view(turn, matching), buttons=_buttons(turn, matching))
    elif len(said := await _said(turn, words)) == 1 and at_once:
        await _forget(turn, [], said)
    elif said:
        command = f"/forget said {words}"
        buttons = [turn.button("button-forget-these", command)] if fits_button(command) else []
        turn.say(
            Phrase("forget-said", count=len(said), words=words), said_view(turn, said[:PAGE]), buttons=buttons
        )
    else:
        return False
    return True


async def own_facts(turn: Turn, ids: Sequence[int]) -> list[Fact]:
    """Refuses unless the sender may change them all."""
    async with turn.services.store.reading() as records:
        facts = await records.memory.of(turn.conversation).get(ids)
    for number in ids:
        if number not in facts:
            raise Refusal("fact-unknown", label=f"M{number}").offering("button-memory", "/memory")
        if not _may_forget(turn, facts[number]):
            raise Refusal("fact-not-yours", label=f"M{number}", name=facts[number].author_name)
    return list(facts.values())


def _whose(turn: Turn) -> str | None:
    """The author whose facts the sender may forget; None for anyone's."""
    return None if turn.event.private or turn.standing is Standing.OWNER else turn.event.sender.key


def _may_forget(turn: Turn, fact: Fact) -> bool:
    return fact.kind is Kind.REFLECTION or _whose(turn) in (None, fact.author)


def _buttons(turn: Turn, facts: Sequence[Fact]) -> list[Button]:
    labels = [fact.label for fact in facts if _may_forget(turn, fact)]
    caption = Phrase("button-forget").plain(turn.language)
    buttons = [Button(f"{caption} {label}", f"/forget {label}") for label in labels]
    if labels[1:] and fits_button(every := f"/forget {' '.join(labels)}"):
        buttons.append(turn.button("button-forget-these", every))
    return buttons


async def _said(turn: Turn, words: str) -> list[tuple[Said, str]]:
    return await stated(turn.services.store, turn.conversation, words, _MOST_SAID, _whose(turn))


async def _forget(turn: Turn, facts: Sequence[Fact], said: Sequence[tuple[Said, str]] = ()) -> None:
    store, chat = turn.services.store, turn.conversation
    told = [*(one.text for one in facts if one.kind is not Kind.REFLECTION), *(text for _, text in said)]
    alike = {
        one.id: one
        for text in told[:PAGE]
        for one in await recall(turn.services, chat, text, PAGE, outdated=True, patience=0)
    }
    copies = {(wording(fact.text), fact.author) for fact in facts}  # the idle job may not have merged them
    ids = {one.id for one in (*facts, *alike.values()) if (wording(one.text), one.author) in copies}
    async with store.reading() as records:
        gone = await records.memory.of(chat).with_dependants(ids)
        answers = await records.memory.of(chat).answers_using([one.id for one in gone])
    # A reflection is made of other facts, which are not to be withheld for its sake.
    traces = await asyncio.to_thread(
        Traces, told + [one.text for one in gone if one.kind is not Kind.REFLECTION]
    )
    found = await traces_in(store, chat, traces, answers)
    async with turn.commit() as records:
        memory = records.memory.of(chat)
        for message, text in said:  # it may have become a fact meanwhile
            made = await memory.from_message(message.conversation, message.platform_id)
            ids |= {one.id for one in made if text in one.text}
        ids = {one.id for one in await memory.with_dependants(ids)}
        await memory.forget(ids)
        await memory.withhold(found.marks, found.first)
        turn.say(*_report(turn, facts, said, len(ids) - len(facts), len(found.marks)))
        if left := [one for one in alike.values() if one.id not in ids and traces.are_in(one.text)]:
            turn.say(
                Phrase("forgotten-alike"), facts_view(turn, left[:PAGE]), buttons=_buttons(turn, left[:PAGE])
            )


def _report(
    turn: Turn, facts: Sequence[Fact], said: Sequence[tuple[Said, str]], derived: int, messages: int
) -> list[Phrase | RichText]:
    texts = [*(f"{one.label} {one.text}" for one in facts), *(text for _, text in said)]
    shown = [Phrase("list-item", text=excerpt(text, LONGEST_LISTED)) for text in texts[:PAGE]]
    counts = {
        "forgotten-more": len(texts) - PAGE,
        "forgotten-derived": derived,
        "forgotten-history": messages,
    }
    notes = [Phrase(name, count=count) for name, count in counts.items() if count > 0]
    return [Phrase("forgotten"), turn.lines(shown), turn.lines(notes)]


async def _ask_about_everything(turn: Turn) -> None:
    async with turn.services.store.reading() as records:
        memory = records.memory.of(turn.conversation)
        count, latest = await memory.count(author=_whose(turn)), await memory.latest(1)
        has_history = not _whose(turn) and bool(await memory.said(None, 1))
    if not (count or has_history):
        raise Refusal("forget-none-yours" if latest else "memory-empty")
    command = f"/forget all through M{latest[0].id if latest else 0}"
    question = Phrase(
        "forget-own-ask" if _whose(turn) else "forget-all-ask", count=count, command=command[1:]
    )
    turn.say(question, buttons=[turn.button("button-forget-all", command)])


async def _forget_everything(turn: Turn, through: int) -> None:
    """The confirmation names the last fact that was counted, so an old button takes no newer ones."""
    async with turn.services.store.reading() as records:
        memory = records.memory.of(turn.conversation)
        ids, latest = await memory.ids(through, _whose(turn)), await memory.latest(1)
        facts = list((await memory.get(ids)).values()) if _whose(turn) else []
    if (latest and latest[0].id > through) or (through and not ids):
        await _ask_about_everything(turn)
    elif _whose(turn):
        await (_forget(turn, facts) if facts else _ask_about_everything(turn))
    else:
        async with turn.commit() as records:
            memory = records.memory.of(turn.conversation)
            await memory.forget([one.id for one in await memory.with_dependants(ids)])
            await memory.withhold_all()
            turn.say(Phrase("forgotten-all"))
