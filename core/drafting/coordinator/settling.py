"""Settles what the rules leave open: by what the person last saw, by one model call, or by asking."""

import re
from dataclasses import replace

from core.documents.focus import Focus, shift_focus
from core.documents.numbers import citation
from core.documents.records import Proposal
from core.documents.shelf import Opened
from core.documents.tree import Document, Section
from core.drafting.coordinator.guessing import candidates, guess
from core.drafting.gopher.dossier import overlap
from core.drafting.lawyer import intent
from core.drafting.lawyer.figures import with_figure
from core.drafting.lawyer.new_period import new_period
from core.drafting.requests.new_section import place_for
from core.replies import Button
from core.routing import Reading, Route
from core.texts import Phrase
from core.turn import Turn

_IT = re.compile(r"\b(?:it|this|there|here|это|его|е[её]|там|тут|здесь|сюда)\b", re.IGNORECASE)
NEEDS_SECTION = (Route.DRAFT, Route.REVIEW, Route.SHOW)


async def settled(
    turn: Turn, opened: Opened, reading: Reading, text: str, focus: Focus, pending: Proposal | None
) -> Reading | None:
    """None if the person has been asked instead."""
    if reading.route is Route.DRAFT and intent.everywhere(text) and not (pending or is_placed(reading)):
        reading = replace(reading, whole=True)
    if await _points_elsewhere(turn, opened, reading, text, focus, pending):
        focus, pending = Focus(), None
    if reading.sure and not _lacks_section(opened, reading, text, focus, pending):
        return reading
    wish = new_period(text) if reading.route is Route.DRAFT and not is_placed(reading) else None
    near = await candidates(turn, opened, wish.subject) if wish else []
    if wish and (holder := _only_holder(opened.document, near, text, wish.subject)):
        return replace(reading, section=citation(opened.document, holder), sure=True)
    near = near or ([] if is_placed(reading) else await candidates(turn, opened, text))
    guessed = await guess(turn, opened, text, near) if near or not reading.sure else None
    if guessed and guessed.route is Route.CHAT and not is_placed(reading):
        return guessed
    if guessed and guessed.route is not Route.CHAT:
        route = reading.route if reading.sure else guessed.route
        section = None if pending else guessed.section
        completed = replace(reading, route=route, section=reading.section or section, sure=True)
        if not _lacks_section(opened, completed, text, focus, pending):
            return completed
    async with turn.services.store.reading() as records:
        was_talking = bool((await records.messages.history(turn.conversation)).messages)
    if was_talking and reading.sure and not near:
        return Reading(Route.CHAT)  # "make it shorter", of the last answer
    await _ask(turn, opened.document, reading, text, near)
    return None


async def _points_elsewhere(
    turn: Turn, opened: Opened, reading: Reading, text: str, focus: Focus, pending: Proposal | None
) -> bool:
    """Whether "change the notice period" names a subject that the section in hand does not have."""
    if (
        reading.route is not Route.DRAFT
        or is_placed(reading)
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


def _only_holder(document: Document, near: list[Section], text: str, subject: str) -> Section | None:
    """For "change the delivery time to 15 days": the best match, if no other with a period is as good."""
    holders = [one for one in near if with_figure(one.content, document.markup, text, one.title)]
    scores = [overlap(subject, one.source) for one in holders]
    is_clear = holders and holders[0] is near[0] and all(score < scores[0] for score in scores[1:])
    return holders[0] if is_clear else None


def is_placed(reading: Reading) -> bool:
    return bool(reading.section or reading.label or reading.whole or reading.remarks or reading.outline)


def _lacks_section(
    opened: Opened, reading: Reading, text: str, focus: Focus, pending: Proposal | None
) -> bool:
    if reading.route not in NEEDS_SECTION or is_placed(reading):
        return False
    if pending or (focus.document == opened.card.id and opened.document.get(focus.section or -1)):
        return False
    return reading.route is Route.DRAFT and not place_for(opened.document, None, text, exists=False)


async def _ask(turn: Turn, document: Document, reading: Reading, text: str, near: list[Section]) -> None:
    async with turn.commit() as records:
        if reading.section and len(reading.section) < 20:
            verbs = {"change": "draft", "review": "review", "show": "show"}
            buttons = [
                turn.button(f"button-{label}", f"/{verb} {reading.section}") for label, verb in verbs.items()
            ]
            turn.say(Phrase("coordinator-what", section=reading.section), buttons=buttons)
        else:
            verb = reading.route.value if reading.route in NEEDS_SECTION else "draft"
            numbers = [number for one in near if len(number := citation(document, one)) < 20]
            turn.say(Phrase("coordinator-which"), buttons=[Button(one, f"/{verb} {one}") for one in numbers])
        await shift_focus(turn, records, asked=text)
