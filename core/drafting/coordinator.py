"""The Coordinator reads plain words and hands them to the right agent: rules first, a model if it must.

Only the rules can save or discard. The model's reading can lead to a proposal or an answer, and no further.
"""

import re
from dataclasses import replace

from core.briefs import interview
from core.documents import keeper
from core.documents.focus import Focus, focus_of, shift_focus
from core.documents.numbers import citation, find
from core.documents.proposals import latest_pending
from core.documents.records import Proposal
from core.documents.shelf import Opened, open_document
from core.drafting import intent
from core.drafting.dispatch import dispatch
from core.drafting.gopher import overlap
from core.drafting.guessing import candidates, guess
from core.drafting.new_section import place_for
from core.drafting.writing import revise
from core.replies import Button
from core.routing import Reading, Route, read_request
from core.texts import Phrase, Refusal
from core.turn import Turn

_IT = re.compile(r"\b(?:it|this|there|here|это|его|е[её]|там|тут|здесь|сюда)\b", re.IGNORECASE)
_NEEDS_SECTION = (Route.DRAFT, Route.REVIEW, Route.SHOW)


async def coordinate(turn: Turn) -> bool:
    """False if the words are ordinary talk."""
    if await interview.continue_interview(turn):
        return True
    text = turn.event.text.strip()
    reading = read_request(text)
    async with turn.services.store.reading() as records:
        focus = await focus_of(turn, records)
        revised = await latest_pending(turn, records) if focus.revising else None
    is_next = revised and revised.id == focus.proposal and focus.taken in (0, turn.entry.number)
    if is_next and reading.route in (Route.CHAT, Route.DRAFT) and not _is_placed(reading):
        async with turn.services.store.writing() as records:  # these words only, however they fare
            await shift_focus(turn, records, revising=True, taken=turn.entry.number)
        await revise(turn, f"P{focus.proposal} {text}")
        return True
    if reading.new_document:
        await interview.start(turn, text)
        return True
    if reading.route is Route.CHAT and reading.sure and not focus.asked:
        return False
    try:
        opened = await open_document(turn)
    except Refusal:
        if reading.sure and (reading.section or reading.label or reading.route is Route.SAVE):
            raise
        return False
    if focus.asked and find(opened.document, text.rstrip(".")):  # the answer to "which section?"
        earlier = read_request(focus.asked)
        route = earlier.route if earlier.route in _NEEDS_SECTION else Route.DRAFT
        reading, text = replace(earlier, route=route, section=text.rstrip("."), sure=True), focus.asked
    return await _act(turn, opened, reading, text, focus)


async def _act(turn: Turn, opened: Opened, reading: Reading, text: str, focus: Focus) -> bool:
    async with turn.services.store.reading() as records:
        pending = await latest_pending(turn, records, opened.card)
    if reading.route in (Route.SAVE, Route.DISCARD):
        return await _decide(turn, reading, pending)
    if reading.route is Route.DRAFT and intent.everywhere(text) and not (pending or _is_placed(reading)):
        reading = replace(reading, whole=True)
    if await _points_elsewhere(turn, opened, reading, text, focus, pending):
        focus, pending = Focus(), None
    if not reading.sure or _lacks_section(opened, reading, text, focus, pending):
        if (settled := await _settle(turn, opened, reading, text, focus, pending)) is None:
            return True
        reading = settled
    if reading.route is Route.CHAT:
        return False
    await dispatch(turn, opened, reading, text)
    return True


async def _decide(turn: Turn, reading: Reading, pending: Proposal | None) -> bool:
    if reading.sure:
        sections = ",".join(filter(None, (reading.section, *reading.also)))
        if reading.then:
            turn.say(Phrase("coordinator-one-step"))
        act = keeper.save if reading.route is Route.SAVE else keeper.discard
        await act(turn, reading.label or sections or ("all" if reading.whole else ""))
    elif pending:
        buttons = [
            turn.button(f"button-{verb}", f"/{verb} {pending.label}") for verb in ("revise", "discard")
        ]
        turn.say(Phrase("coordinator-not-saved", label=pending.label), buttons=buttons)
    return reading.sure or pending is not None


async def _points_elsewhere(
    turn: Turn, opened: Opened, reading: Reading, text: str, focus: Focus, pending: Proposal | None
) -> bool:
    """Whether "change the notice period" names a subject that the section in hand does not have."""
    if (
        reading.route is not Route.DRAFT
        or _is_placed(reading)
        or intent.rewrites(text)
        or intent.only_adds(text)
    ):
        return False
    draft = pending.wording if pending else None
    section = opened.document.get(draft.section if draft else focus.section or -1)
    if section is None or _IT.search(text):
        return False
    held = overlap(text, f"{section.title} {draft.text if draft else section.content}")
    return any(overlap(text, other.source) > held for other in await candidates(turn, opened, text))


def _is_placed(reading: Reading) -> bool:
    return bool(reading.section or reading.label or reading.whole or reading.remarks or reading.outline)


def _lacks_section(
    opened: Opened, reading: Reading, text: str, focus: Focus, pending: Proposal | None
) -> bool:
    if reading.route not in _NEEDS_SECTION or _is_placed(reading):
        return False
    if pending or (focus.document == opened.card.id and opened.document.get(focus.section or -1)):
        return False
    return reading.route is Route.DRAFT and not place_for(opened.document, None, text, exists=False)


async def _settle(
    turn: Turn, opened: Opened, reading: Reading, text: str, focus: Focus, pending: Proposal | None
) -> Reading | None:
    """The model's reading of what the rules left open. None if the person has been asked instead."""
    document = opened.document
    near = [] if _is_placed(reading) else await candidates(turn, opened, text)
    guessed = await guess(turn, opened, text, near) if near or not reading.sure else None
    if guessed and guessed.route is Route.CHAT and not _is_placed(reading):
        return guessed
    if guessed and guessed.route is not Route.CHAT:
        section = reading.section or (None if pending else guessed.section)
        settled = replace(
            reading, route=reading.route if reading.sure else guessed.route, section=section, sure=True
        )
        if not _lacks_section(opened, settled, text, focus, pending):
            return settled
    async with turn.services.store.reading() as records:
        was_talking = bool((await records.messages.history(turn.conversation)).messages)
    if was_talking and reading.sure and not near:
        return Reading(Route.CHAT)  # "make it shorter", of the last answer
    async with turn.commit() as records:
        if reading.section and len(reading.section) < 20:
            verbs = {"change": "draft", "review": "review", "show": "show"}
            buttons = [
                turn.button(f"button-{label}", f"/{verb} {reading.section}") for label, verb in verbs.items()
            ]
            turn.say(Phrase("coordinator-what", section=reading.section), buttons=buttons)
        else:
            verb = reading.route.value if reading.route in _NEEDS_SECTION else "draft"
            numbers = [number for one in near if len(number := citation(document, one)) < 20]
            turn.say(Phrase("coordinator-which"), buttons=[Button(one, f"/{verb} {one}") for one in numbers])
        await shift_focus(turn, records, asked=text)
    return None
