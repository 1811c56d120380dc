"""Where a document's approvals stand. They lapse in the store, as a version is added."""

from collections.abc import Sequence

from core.documents.shelf import Opened
from core.documents.tree import Document
from core.store import Records
from core.team.places import inside, place_of
from core.team.records import Approval, ApprovalState
from core.team.words import same_words
from core.texts import Phrase
from core.times import local_time


async def lapsing(records: Records, opened: Opened, edited: Document) -> list[Phrase]:
    """The standing approvals that saving `edited` would void. Ask before it is saved."""
    return [
        Phrase(
            "approval-lapsing", name=one.name, place=place_of(opened.document, one.section), label=one.label
        )
        for one in await records.approvals.of(opened.card)
        if one.state is ApprovalState.STANDING and not same_words(opened.document, edited, one.section)
    ]


def awaited(document: Document, approvals: Sequence[Approval]) -> list[Approval]:
    """Those requested or lapsed, unless their section is gone. A new request stands for a lapsed one."""
    present = inside(document, None)
    waiting = (one for one in approvals if one.state in (ApprovalState.REQUESTED, ApprovalState.LAPSED))
    return list({(one.person, one.section): one for one in waiting if one.section in present}.values())


def state_of(document: Document, approvals: Sequence[Approval]) -> Phrase:
    """A section counts as approved only once nobody's approval of it, or of a part of it, is awaited."""
    standing = [one for one in approvals if one.state is ApprovalState.STANDING]
    waiting = awaited(document, approvals)
    covered, held = (
        set().union(*(inside(document, place) for place in {one.section for one in some}))
        for some in (standing, waiting)
    )
    approved = sum(
        article.id in covered and all(one.id not in held for one in article.walk())
        for article in document.articles
    )
    total = len(document.articles)
    if not waiting:
        return Phrase("approvals-state", approved=approved, total=total)
    given, awaiting = (", ".join(dict.fromkeys(one.name for one in some)) for some in (standing, waiting))
    name = "approvals-state-partly" if given else "approvals-state-awaited"
    return Phrase(name, given=given, awaiting=awaiting, approved=approved, total=total)


def approval_line(document: Document, approval: Approval, zone: str) -> Phrase:
    return Phrase(
        "approval-line",
        label=approval.label,
        place=place_of(document, approval.section, approval.place),
        state=approval.state.value,
        name=approval.name,
        asker=approval.asker_name,
        at=local_time(approval.at, zone),
        version=str(approval.version),
        lapsed=str(approval.lapsed_in),
    )
