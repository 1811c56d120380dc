"""Reads from the history all that a digest says, as its chat may see it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from core.digests.marks import Mark, read_marks
from core.documents.records import Card, Comment, Proposal, ProposalState, Version
from core.documents.returned import UNTRACKED
from core.documents.shelf import Opened, at_version
from core.events import Conversation
from core.jobs.records import Job
from core.preferences import Preference
from core.store import Records
from core.team.records import Approval
from core.team.threads import open_comments


@dataclass(frozen=True)
class Audience:
    conversation: Conversation  # whose documents it covers
    zone: str
    language: str
    person: str = ""  # the key of the one who gets it in private

    @property
    def scope(self) -> str:
        return f"{self.conversation.key}#{self.person}" if self.person else self.conversation.key

    @property
    def you(self) -> str:
        """A private chat is named after its person. A group's name is nobody's key."""
        return self.person or f"{self.conversation.platform}:{self.conversation.chat}"

    @property
    def to(self) -> Conversation:
        if self.person:
            return replace(self.conversation, chat=self.person.partition(":")[2], thread="")
        return self.conversation


@dataclass(frozen=True)
class Survey:
    opened: Opened
    seen: Mark
    events: list[str]
    base: Opened | None  # the text at the last digest, or the first version, if there are later ones
    versions: list[Version]  # the new ones
    pending: list[Proposal]
    comments: list[Comment]  # the open ones
    approvals: list[Approval]
    jobs: list[Job]

    @property
    def card(self) -> Card:
        return self.opened.card

    @property
    def news(self) -> set[str]:
        return _news(self.events, self.seen)

    @property
    def changed(self) -> bool:
        return bool(self.versions or self.news)


def answered(card: Card, cards: Mapping[int, Card], latest: Sequence[Version] = ()) -> Card | None:
    """The document that this is a returned file of. Once edited, the file is a document in its own right.

    A file may come with two versions, tracked and untracked; the `latest` ones tell that from an edit.
    """
    is_unedited = card.version == 1 or any(one.stamp.action == UNTRACKED for one in latest[-1:])
    return cards.get(card.answers) if card.answers and is_unedited else None


async def events_of(records: Records, card: Card) -> list[str]:
    """Beside a new version, one of these that the last digest did not have is a reason to send one."""
    events = [f"proposed {one.id}" for one in await _pending(records, card)]
    for one in await records.comments.of(card):
        events.append(f"{'objected' if one.model else 'commented'} {one.id}")
        if one.assignee:
            events.append(f"assigned {one.id} {one.assignee}")
        if one.resolved:
            events.append(f"resolved {one.id}")
    return events + [f"{one.state} {one.id}" for one in await records.approvals.of(card)]


async def survey(
    records: Records, audience: Audience, since: Preference, platforms: Collection[str], *, always: bool
) -> list[Survey]:
    """Newest document first. None at all if nothing has changed, unless `always`."""
    marks = await read_marks(records.preferences, since, audience.scope)
    found = [
        (card, marks.get(card.id, Mark()), await events_of(records, card))
        for card in reversed(await records.documents.cards(audience.conversation))
    ]
    if not always and all(
        card.version <= seen.version and not _news(events, seen) for card, seen, events in found
    ):
        return []
    jobs, surveys = await records.jobs.unfinished(platforms), []
    for card, seen, events in found:
        opened, start, base = Opened(card, await records.documents.load(card)), max(seen.version, 1), None
        if start < card.version:
            base = await at_version(records, card, start)
        surveys.append(
            Survey(
                opened,
                seen,
                events,
                base,
                await records.documents.versions(card, after=seen.version),
                await _pending(records, card),
                await open_comments(records, opened),
                await records.approvals.of(card),
                [job for job in jobs if job.subject == card.id and not card.outside],
            )
        )
    return surveys


def _news(events: list[str], seen: Mark) -> set[str]:
    now, before = set(events), set(seen.events)
    unresolved = {event.split()[1] for event in before - now if event.startswith("resolved")}
    reopened = {f"reopened {n}" for n in unresolved if {f"commented {n}", f"objected {n}"} & now}
    return (now - before) | reopened


async def _pending(records: Records, card: Card) -> list[Proposal]:
    return [one for one in await records.proposals.of(card) if one.state is ProposalState.PENDING]
