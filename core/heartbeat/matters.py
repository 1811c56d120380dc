"""What stands behind the built-in drives: reviews that have stalled, and tasks that are overdue."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from core.documents.records import Card, Comment, ProposalState
from core.documents.views import action_of
from core.heartbeat.records import Heartbeat
from core.organizer.moments import brief, deadline, is_whole_day
from core.richtext import excerpt
from core.store import Records
from core.team.approvals import awaited
from core.team.places import place_of
from core.team.records import ApprovalState
from core.team.threads import comment_line
from core.texts import Phrase

MORNING = timedelta(hours=9, seconds=1)  # a deadline without an hour is not chased at midnight

IsRipe = Callable[[str, datetime], bool]  # takes a matter's label, and the time since which it has waited


@dataclass(frozen=True)
class Offer:
    label: Phrase
    command: str
    document: int | None = None


@dataclass(frozen=True)
class Matter:
    label: str
    line: Phrase
    offer: Offer | None = None


Finder = Callable[[Records, Heartbeat, datetime, IsRipe], Awaitable[list[Matter]]]


async def overdue_tasks(
    records: Records, heartbeat: Heartbeat, until: datetime, is_ripe: IsRipe
) -> list[Matter]:
    if not await records.organizer.anything_due(heartbeat.chat, until):
        return []
    found = []
    for task in await records.organizer.tasks(heartbeat.chat):
        if not task.due:
            continue
        if is_ripe(task.label, task.due + MORNING if is_whole_day(task.due, task.zone) else task.due):
            due, text = deadline(task.due, task.zone), excerpt(task.text, 200)
            line = Phrase("heartbeat-task", label=task.label, text=text, due=due)
            offer = Offer(Phrase("heartbeat-button-done", label=task.label), f"/task done {task.label}")
            found.append(Matter(task.label, line, offer))
    return found


async def stalled_reviews(
    records: Records, heartbeat: Heartbeat, _: datetime, is_ripe: IsRipe
) -> list[Matter]:
    cards = await records.documents.cards(heartbeat.whole_chat)
    return [one for card in cards for one in await _stalled_in(records, card, heartbeat.zone, is_ripe)]


async def _stalled_in(records: Records, card: Card, zone: str, is_ripe: IsRipe) -> list[Matter]:
    """The text is loaded only if there is something to say of it."""
    pending = [one for one in await records.proposals.of(card) if one.state is ProposalState.PENDING]
    proposals = [one for one in pending if is_ripe(one.label, one.stamp.at)]
    threads = _open_threads(await records.comments.of(card))
    comments = [(one, since) for one, since in threads if is_ripe(one.label, since)]
    approvals = await records.approvals.of(card)
    waiting = (one for one in approvals if one.state in (ApprovalState.REQUESTED, ApprovalState.LAPSED))
    unanswered = {one.id for one in waiting if is_ripe(one.label, one.lapsed_at or one.at)}
    if not (proposals or comments or unanswered):
        return []
    document, found = await records.documents.load(card), []

    def add(label: str, what: Phrase, since: datetime, button: str, command: str) -> None:
        line = Phrase("heartbeat-stalled", title=card.title, what=what, since=brief(since, zone))
        found.append(Matter(label, line, Offer(Phrase(button, label=label), command, card.id)))

    for proposal in proposals:
        wording, stamp, label = proposal.wording, proposal.stamp, proposal.label
        place = place_of(document, wording.section) if wording else action_of(stamp)
        what = Phrase("heartbeat-proposal", label=label, place=place, name=stamp.name)
        add(label, what, stamp.at, "heartbeat-button-show", f"/show {label}")
    for one in (one for one in awaited(document, approvals) if one.id in unanswered):
        place = place_of(document, one.section)
        what = Phrase(
            "heartbeat-approval", label=one.label, place=place, name=one.name, state=one.state.value
        )
        add(one.label, what, one.lapsed_at or one.at, "heartbeat-button-approvals", "/approvals")
    for comment, since in comments:
        what = comment_line(document, comment, 200)
        if comment.assignee:
            what = Phrase(
                "comment-details", first=what, second=Phrase("comment-for", name=comment.assignee_name)
            )
        add(comment.label, what, since, "heartbeat-button-resolve", f"/resolve {comment.label}")
    return found


def _open_threads(comments: list[Comment]) -> list[tuple[Comment, datetime]]:
    """People's, each with the time of its last word."""
    latest = {one.parent or one.id: one.at for one in comments}
    return [(one, latest[one.id]) for one in comments if not (one.model or one.parent or one.resolved)]
