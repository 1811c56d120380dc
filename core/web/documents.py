"""A document as the page reads it. Only a card that the chat was given opens anything."""

import asyncio
from dataclasses import dataclass

from core.documents.change_views import changes_view
from core.documents.changes import changes
from core.documents.numbers import citation
from core.documents.proposals import applied, prepare
from core.documents.records import Card, Comment, Proposal, ProposalState, Role, Version
from core.documents.shelf import Opened
from core.drafting.expert.remarks import open_objections
from core.richtext import RichText
from core.store import Records
from core.team.approvals import lapsing
from core.team.roles import role_among
from core.texts import Phrase, Refusal
from core.web.visit import NotFound, Visit


@dataclass(frozen=True)
class Margin:
    """All that stands beside the text."""

    opened: Opened
    may_edit: bool
    proposals: list[Proposal]  # pending, oldest first
    comments: list[Comment]
    versions: list[Version]


@dataclass(frozen=True)
class Difference:
    paragraphs: list[RichText]
    warnings: list[RichText]


async def opened(visit: Visit, document: int) -> Opened:
    async with visit.services.store.reading() as records:
        card = await _card(visit, records, document)
        return Opened(card, await records.documents.load(card))


async def margin(visit: Visit, document: int) -> Margin:
    shown = await opened(visit, document)
    card = shown.card
    async with visit.services.store.reading() as records:
        role = role_among(await records.members.roles(card), visit.session.person.key, card.shared_as)
        pending = await records.proposals.pending(visit.turn.conversation)
        standing = {one.id for one in await open_objections(records, shown)}
        comments = await records.comments.of(card)
        versions = await records.documents.versions(card)
    return Margin(
        shown,
        role >= Role.EDITOR and not card.outside,
        [one for one in reversed(pending) if one.document == card.id],
        [one for one in comments if not one.model or one.resolved or one.id in standing],
        versions,
    )


async def of_proposal(visit: Visit, number: int) -> Difference:
    """The diff and the warnings that `/show` gives."""
    turn = visit.turn
    async with visit.services.store.reading() as records:
        proposal = await records.proposals.get(turn.conversation, number)
        if not proposal or proposal.state is not ProposalState.PENDING:
            raise NotFound
        latest = await opened(visit, proposal.document)
        base = Opened(latest.card, await records.documents.load(latest.card, proposal.base))
        try:
            prepared = await prepare(turn, base, proposal.edit)
        except Refusal as refusal:
            return Difference([], [turn.text(refusal.phrase)])
        warnings = [*prepared.warnings, *await lapsing(records, base, prepared.edited)]
        if not await applied(records, latest, proposal):
            warnings.insert(0, Phrase("proposal-outdated", label=proposal.label))
    return Difference(list(prepared.view), [*map(turn.text, warnings), *map(RichText.of, proposal.warnings)])


async def of_version(visit: Visit, document: int, version: int) -> Difference:
    async with visit.services.store.reading() as records:
        card = await _card(visit, records, document)
        if not 1 < version <= card.version:
            raise NotFound
        old, new = [await records.documents.load(card, number) for number in (version - 1, version)]
    view = await asyncio.to_thread(lambda: changes_view(changes(old, new), visit.turn.language))
    return Difference(view or [visit.turn.text(Phrase("compare-same"))], [])


async def cite(visit: Visit, document: int, section: int) -> str:
    """What a command calls the section today."""
    text = (await opened(visit, document)).document
    if not (found := text.get(section)):
        raise NotFound
    return await asyncio.to_thread(citation, text, found)


async def _card(visit: Visit, records: Records, document: int) -> Card:
    if card := await records.documents.card(visit.turn.conversation, document):
        return card
    raise NotFound
