"""The Expert's objections, as they are stored among a document's comments."""

from core.documents.quotes import find_quote
from core.documents.readable import readable
from core.documents.records import Comment, ProposalState
from core.documents.shelf import Opened
from core.store import Records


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
