"""The document that a job works on, its sections and their pending drafts."""

from core.documents.records import Card, Proposal, ProposalState
from core.documents.repeals import is_repealed
from core.documents.shelf import Opened
from core.documents.tree import Document, Kind, Section
from core.jobs.run import Run
from core.store import Records
from core.texts import Refusal


async def card_of(run: Run, records: Records) -> Card:
    """Asked at every step: the document may be deleted, or no longer shared with the chat."""
    card = await records.documents.card(run.job.address.conversation, run.job.subject)
    if card is None or card.outside:
        raise Refusal("job-document-gone")
    return card


async def current(run: Run, records: Records, last: Opened | None = None) -> Opened:
    card = await card_of(run, records)
    same = last is not None and last.card.version == card.version
    return Opened(card, last.document if last and same else await records.documents.load(card))


def writable_units(holder: Document | Section) -> list[Section]:
    units = (one for one in holder.walk() if one.kind in (Kind.ARTICLE, Kind.ANNEX) and not is_repealed(one))
    return [one for one in units if all(child.kind is Kind.CLAUSE for child in one.children)]


async def pending_drafts(records: Records, opened: Opened, person: str | None = None) -> dict[int, Proposal]:
    """The latest of each section: anyone's, or this person's."""
    pending = (one for one in await records.proposals.of(opened.card) if one.state is ProposalState.PENDING)
    return {one.wording.section: one for one in pending if one.wording and person in (None, one.stamp.person)}


def with_drafts(document: Document, drafts: list[Proposal]) -> Document:
    for draft in drafts:
        if draft.wording and document.get(draft.wording.section):
            document = draft.wording.apply(document).document
    return document
