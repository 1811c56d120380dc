"""Chooses the sections for a drafting job, and starts it."""

from collections.abc import Sequence

from core.briefs.interview import approve_waiting
from core.documents.editing import replace_words
from core.documents.readable import readable
from core.documents.shelf import Opened, open_document
from core.documents.tree import Kind, Section
from core.drafting.expert.remarks import open_objections
from core.drafting.jobs.document import pending_drafts, writable_units
from core.drafting.jobs.drafting import KIND, State
from core.drafting.lawyer import intent
from core.jobs.commands import start_job
from core.team.roles import Role, require
from core.texts import Refusal
from core.turn import Turn


async def draft_all(turn: Turn, instruction: str) -> None:
    """The empty sections that have no pending draft or, if told to change the text, the others."""
    await approve_waiting(turn)
    async with turn.services.store.reading() as records:
        opened = await open_document(turn, records)
        await require(turn, records, opened.card, Role.EDITOR)
        drafted = await pending_drafts(records, opened)
        own = await pending_drafts(records, opened, turn.event.sender.key)
    if swap := intent.replacement(instruction):
        await replace_words(turn, "“{}” “{}”".format(*swap))
        return
    units = writable_units(opened.document)
    written = [one.id for one in units if one.id in own or readable(one.content, opened.document.markup)]
    empty = [one.id for one in units if one.id not in written and one.id not in drafted]
    amends = (
        instruction
        and written
        and not (empty and (intent.creates(instruction) or not intent.amends(instruction)))
    )
    if not (wanted := written if amends else empty) and drafted:
        raise Refusal("draft-all-waiting", count=len(drafted)).offering("button-proposals", "/proposals")
    if not wanted:
        raise Refusal("draft-all-nothing")
    await start_job(turn, KIND, opened.card.id, len(wanted), State(tuple(wanted), instruction))


async def draft_several(turn: Turn, opened: Opened, sections: Sequence[Section], instruction: str) -> None:
    async with turn.services.store.reading() as records:
        await require(turn, records, opened.card, Role.EDITOR)
    units = (
        unit for one in sections for unit in (writable_units(one) if one.kind is not Kind.CLAUSE else [one])
    )
    if not (wanted := tuple(dict.fromkeys(unit.id for unit in units))):
        raise Refusal("draft-usage")
    await start_job(turn, KIND, opened.card.id, len(wanted), State(wanted, instruction))


async def fix_all(turn: Turn) -> None:
    async with turn.services.store.reading() as records:
        opened = await open_document(turn, records)
        await require(turn, records, opened.card, Role.EDITOR)
        objected = {remark.section for remark in await open_objections(records, opened)}
    wanted = [one.id for one in opened.document.walk() if one.id in objected]
    if not wanted:
        raise Refusal("fix-nothing")
    await start_job(turn, KIND, opened.card.id, len(wanted), State(tuple(wanted), per_remarks=True))
