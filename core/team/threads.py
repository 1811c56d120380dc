"""Comments with their replies: which are open, and how they read."""

from collections.abc import Sequence

from core.documents.checking.findings import quoted
from core.documents.records import Comment, ProposalState
from core.documents.shelf import Opened
from core.documents.tree import Document
from core.drafting.expert.remarks import open_objections
from core.store import Records
from core.team.places import place_of
from core.texts import Phrase
from core.times import local_time


async def open_comments(records: Records, opened: Opened) -> list[Comment]:
    """People's unresolved comments and the objections that stand, without the replies."""
    standing = {one.id for one in await open_objections(records, opened)}
    return [
        one
        for one in await records.comments.of(opened.card)
        if one.id in standing or not (one.model or one.parent or one.resolved)
    ]


async def for_the_margin(records: Records, opened: Opened) -> list[Comment]:
    """The open threads, but nothing about a draft that was not saved."""
    saved = {one.id for one in await records.proposals.of(opened.card) if one.state is ProposalState.SAVED}
    every = await records.comments.of(opened.card)
    return [
        part
        for one in await open_comments(records, opened)
        if one.proposal is None or one.proposal in saved
        for part in (one, *replies_to(one, every))
    ]


def replies_to(comment: Comment, every: Sequence[Comment]) -> list[Comment]:
    return [one for one in every if one.parent == comment.id]


def comment_line(document: Document, comment: Comment, longest: int = 1500) -> Phrase:
    return Phrase(
        "comment-line",
        label=comment.label,
        place=place_of(document, comment.section, comment.place),
        author=comment.author,
        text=quoted(comment.text, limit=longest),
    )


def details_of(comment: Comment) -> list[Phrase]:
    about = []
    if comment.severity:
        about.append(Phrase("comment-severity", severity=comment.severity.lower()))
    if comment.proposal:
        about.append(Phrase("comment-on-draft", label=f"P{comment.proposal}"))
    if comment.assignee:
        about.append(Phrase("comment-for", name=comment.assignee_name))
    if comment.resolved:
        about.append(Phrase("comment-resolved-by", name=comment.resolved_by or "—"))
    if comment.outside:
        about.append(Phrase("comment-outside"))
    return about


def thread_lines(document: Document, comment: Comment, every: Sequence[Comment], zone: str) -> list[Phrase]:
    details: str | Phrase = local_time(comment.at, zone)
    for detail in details_of(comment):
        details = Phrase("comment-details", first=details, second=detail)
    return [
        comment_line(document, comment, len(comment.text)),
        *([Phrase("comment-quote", quote=quoted(comment.quote, limit=300))] if comment.quote else []),
        Phrase("comment-about", details=details),
        *(
            Phrase("comment-reply-line", author=one.author, text=one.text)
            for one in replies_to(comment, every)
        ),
    ]
