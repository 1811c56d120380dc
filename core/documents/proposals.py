"""Every change waits as a proposal until a person saves or discards it."""

import re
from dataclasses import replace

from core.documents.changes import changes, same_effect
from core.documents.edits import Edit
from core.documents.records import Proposal, ProposalState, Stamp
from core.documents.shelf import Opened, cited_section, open_document
from core.documents.tree import Document
from core.documents.views import action_of, change_view, name_of
from core.store import Records
from core.texts import Phrase, Refusal
from core.turn import Turn

LABEL = re.compile(r"[PpРр](\d{1,9})")


async def propose(
    turn: Turn, records: Records, opened: Opened, edit: Edit, stamp: Stamp, *warnings: Phrase
) -> None:
    edited = edit.apply(opened.document)
    changed = changes(opened.document, edited)
    if not changed:
        raise Refusal("proposal-changes-nothing")
    proposal = await records.proposals.add(Proposal(opened.card.id, opened.card.version, edit, stamp))
    label = proposal.label
    turn.say(
        Phrase("proposal", label=label, title=opened.card.title),
        *(change_view(change, edited.markup, turn.language) for change in changed),
        *warnings,
        buttons=[turn.button(f"button-{name}", f"/{name} {label}") for name in ("save", "review", "discard")],
    )


async def own_pending(turn: Turn, records: Records) -> list[Proposal]:
    pending = await records.proposals.pending(turn.conversation)
    return [proposal for proposal in pending if proposal.stamp.person == turn.event.sender.key]


async def pending_for(turn: Turn, records: Records, opened: Opened, section: int) -> Proposal | None:
    """The caller's own pending text for a section."""
    own = await own_pending(turn, records)
    return next((one for one in own if (one.document, one.edit.section) == (opened.card.id, section)), None)


async def meant_proposal(turn: Turn, records: Records, words: str) -> Proposal:
    """The one labelled, the caller's own for a cited section, or else the caller's latest."""
    if label := LABEL.fullmatch(words):
        proposal = await records.proposals.get(turn.conversation, int(label[1]))
        if proposal and proposal.state is not ProposalState.PENDING:
            raise Refusal("proposal-decided", label=proposal.label, state=proposal.state.value)
    elif words:
        opened = await open_document(turn, records)
        proposal = await pending_for(turn, records, opened, cited_section(opened.document, words)[0].id)
    else:
        proposal = next(iter(await own_pending(turn, records)), None)
    if proposal is None:
        raise Refusal("proposal-none")
    return proposal


async def document_of(turn: Turn, records: Records, proposal: Proposal) -> Opened:
    card = await records.documents.card(turn.conversation, proposal.document)
    if card is None:
        raise Refusal("proposal-none")
    return Opened(card, await records.documents.load(card))


async def applied(records: Records, opened: Opened, proposal: Proposal) -> Document | None:
    """The latest version with the proposal in it; None if that would do anything but what was shown."""
    if proposal.base == opened.card.version:
        return proposal.edit.apply(opened.document)
    base = await records.documents.load(opened.card, proposal.base)
    try:
        edited = proposal.edit.apply(opened.document)
    except Refusal:
        return None
    return edited if same_effect((base, proposal.edit.apply(base)), (opened.document, edited)) else None


async def save(turn: Turn, words: str) -> None:
    async with turn.commit() as records:
        proposal = await meant_proposal(turn, records, words)
        opened = await document_of(turn, records, proposal)
        edited = await applied(records, opened, proposal)
        if edited is None:
            raise outdated(proposal)
        sender, now = turn.event.sender, turn.services.now()
        stamp = replace(proposal.stamp, person=sender.key, name=sender.name, at=now)
        card = await records.documents.add_version(opened.card, edited, stamp)
        await records.proposals.decide(proposal, ProposalState.SAVED, now)
        turn.say(
            Phrase("proposal-saved", label=proposal.label, title=card.title, version=str(card.version)),
            turn.lines(
                [Phrase("list-item", text=name_of(c.section)) for c in changes(opened.document, edited)]
            ),
        )


async def discard(turn: Turn, words: str) -> None:
    async with turn.commit() as records:
        proposal = await meant_proposal(turn, records, words)
        await records.proposals.decide(proposal, ProposalState.DISCARDED, turn.services.now())
        turn.say(Phrase("proposal-discarded", label=proposal.label, action=action_of(proposal.stamp)))


def outdated(proposal: Proposal) -> Refusal:
    refusal = Refusal("proposal-outdated", label=proposal.label)
    return refusal.offering("button-discard", f"/discard {proposal.label}")
