"""The Expert's objections, as they are stored among a document's comments."""

from collections.abc import Sequence
from datetime import datetime

from core.documents.quotes import find_quote
from core.documents.readable import readable
from core.documents.records import Card, Comment, ProposalState
from core.documents.shelf import Opened
from core.drafting.expert.objections import SEVERITIES, Objection, Severity
from core.store import Records
from core.texts import Phrase


async def open_objections(records: Records, opened: Opened) -> list[Comment]:
    """Those that nobody has resolved, on words that are still in the text or in a pending draft."""
    remarks = [one for one in await records.comments.of(opened.card) if one.model and not one.resolved]
    if not remarks:
        return []
    proposals = {proposal.id: proposal for proposal in await records.proposals.of(opened.card)}
    sections = {section.id: section for section in opened.document.walk()}

    def stands(remark: Comment) -> bool:
        state = proposals[remark.proposal].state if remark.proposal else ProposalState.SAVED
        if remark.kept or state is ProposalState.PENDING:
            return True
        if state is not ProposalState.SAVED or remark.section not in sections:
            return False
        text = readable(sections[remark.section].content, opened.document.markup)
        return not remark.quote or find_quote(text, remark.quote, exact=True) is not None

    return list(filter(stands, remarks))


async def store_remarks(
    records: Records,
    card: Card,
    section: int,
    objections: Sequence[Objection],
    *,
    proposal: int | None,
    model: str,
    at: datetime,
    language: str,
) -> list[int]:
    """In place of the last review, unless that is the same, or was of another draft that still waits."""

    async def known() -> dict[tuple[str, str], int]:
        own = (one for one in await records.comments.of(card) if one.model)
        return {
            (one.quote, one.text): one.id for one in own if (one.section, one.proposal) == (section, proposal)
        }

    def worded(objection: Objection) -> tuple[str, str]:
        if objection.verdict != "disagree":
            return objection.quote, objection.problem
        disputed = Phrase("objection-disputed", problem=objection.problem, reason=objection.reason)
        return objection.quote, disputed.plain(language)

    wanted = {worded(objection): objection for objection in objections}
    if not wanted or (await known()).keys() != wanted.keys():
        waiting = {one.id for one in await records.proposals.of(card) if one.state is ProposalState.PENDING}
        on_others = [
            one.id for one in await records.comments.of(card) if one.proposal in waiting - {proposal}
        ]
        await records.comments.drop_remarks(card, section, on_others)
        author, kept = Phrase("expert").plain(language), await known()
        for (quote, text), objection in wanted.items():
            if (quote, text) not in kept:
                remark = Comment(
                    section, author, at, text, quote, model, severity=objection.severity, proposal=proposal
                )
                await records.comments.add(card, remark)
    ids = await known()
    return [ids[worded(objection)] for objection in objections]


def as_objection(remark: Comment) -> Objection:
    severity: Severity = next((one for one in SEVERITIES if one == remark.severity), "major")
    return Objection(remark.text, remark.quote, severity)
