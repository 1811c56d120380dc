"""The Coordinator reads plain words and hands them to the right agent: rules first, a model if it must.

Only the rules can save or discard. The model's reading can lead to a proposal or an answer, and no further.
"""

import asyncio
from dataclasses import replace

from core.briefs import interview
from core.documents import keeper
from core.documents.focus import Focus, focus_of, shift_focus
from core.documents.numbers import citation, find
from core.documents.pointing import answers_a_section, quoted_label, quoted_section
from core.documents.proposals import latest_pending
from core.documents.records import Proposal
from core.documents.shelf import Opened, chosen_document, open_document
from core.drafting.coordinator.dispatch import dispatch
from core.drafting.coordinator.errands import run_errand
from core.drafting.coordinator.questions import answer_question
from core.drafting.coordinator.settling import NEEDS_SECTION, is_placed, settled
from core.drafting.requests.writing import revise
from core.routing import Reading, Route, is_mere_talk, is_question, read_request
from core.texts import Phrase, Refusal
from core.turn import Turn
from core.voice.confirming import refuse_if_dictated


async def coordinate(turn: Turn) -> bool:
    """False if the words are ordinary talk."""
    is_new = not turn.event.edited  # an old message, however mended, answers no question asked since
    if is_new and await interview.continue_interview(turn):
        return True
    text = turn.event.text.strip()
    async with turn.services.store.reading() as records:
        focus = await focus_of(turn, records)
        revised = await latest_pending(turn, records) if focus.revising and is_new else None
        has_work = revised or await chosen_document(turn, records)
    if not revised and await run_errand(turn, text, has_document=bool(has_work)):
        return True
    if not has_work and is_mere_talk(text):
        return False
    reading = read_request(text)  # not in a thread: handing over would cost more than reading
    is_next = revised and revised.id == focus.proposal and focus.taken in (0, turn.entry.number)
    if is_next and reading.route in (Route.CHAT, Route.DRAFT) and not is_placed(reading):
        async with turn.services.store.writing() as records:  # these words only, however they fare
            await shift_focus(turn, records, revising=True, taken=turn.entry.number)
        await revise(turn, f"P{focus.proposal} {text}")
        return True
    if reading.new_document:
        await interview.start(turn, text)
        return True
    asks = reading.route is Route.CHAT and reading.sure and is_question(text) and not turn.event.quote
    if reading.route is Route.CHAT and reading.sure and not (focus.asked or asks):
        return False
    try:
        opened = await open_document(turn)
    except Refusal:
        if reading.sure and (reading.section or reading.label or reading.route is Route.SAVE):
            raise
        return False
    if asks:
        return await answer_question(turn, opened, text)
    if is_new and focus.asked and find(opened.document, text.rstrip(".")):  # the answer to "which section?"
        earlier = read_request(focus.asked)
        route = earlier.route if earlier.route in NEEDS_SECTION else Route.DRAFT
        reading, text = replace(earlier, route=route, section=text.rstrip("."), sure=True), focus.asked
    elif turn.event.quote and not is_placed(reading) and reading.route is not Route.CHAT:
        reading = await _with_reply(turn, opened, reading)
    return await _act(turn, opened, reading, text, focus)


async def _with_reply(turn: Turn, opened: Opened, reading: Reading) -> Reading:
    """What a message replies to comes before what its sender last looked at."""
    if label := quoted_label(turn.event):
        return replace(reading, label=label)
    section = await asyncio.to_thread(quoted_section, opened.document, turn.event)
    if not section and reading.sure and reading.route in NEEDS_SECTION and answers_a_section(turn.event):
        raise Refusal("reply-elsewhere", title=opened.card.title).offering("button-documents", "/doc list")
    return replace(reading, section=citation(opened.document, section)) if section else reading


async def _act(turn: Turn, opened: Opened, reading: Reading, text: str, focus: Focus) -> bool:
    async with turn.services.store.reading() as records:
        pending = await latest_pending(turn, records, opened.card)
    if reading.route in (Route.SAVE, Route.DISCARD):
        return await _decide(turn, reading, pending)
    meant = await settled(turn, opened, reading, text, focus, pending)
    if meant and meant.route is Route.CHAT:
        return False
    if meant:
        await dispatch(turn, opened, meant, text)
    return True


async def _decide(turn: Turn, reading: Reading, pending: Proposal | None) -> bool:
    if reading.sure and (
        turn.event.edited or ((turn.after_kept or turn.entry.revived) and not reading.label)
    ):
        # Its first wording may have been carried out, or "it" may now be a draft that they had not seen.
        raise Refusal("edit-not-run" if turn.event.edited else "decision-overtaken")
    if reading.sure:
        sections = ",".join(filter(None, (reading.section, *reading.also)))
        if reading.then:
            turn.say(Phrase("coordinator-one-step"))
        meant = reading.label or sections or ("all" if reading.whole else "")
        if reading.route is Route.DISCARD:
            refuse_if_dictated(turn, f"/discard {meant or (pending.label if pending else '')}")
        await (keeper.save if reading.route is Route.SAVE else keeper.discard)(turn, meant)
    elif pending:
        buttons = [
            turn.button(f"button-{verb}", f"/{verb} {pending.label}") for verb in ("revise", "discard")
        ]
        turn.say(Phrase("coordinator-not-saved", label=pending.label), buttons=buttons)
    return reading.sure or pending is not None
