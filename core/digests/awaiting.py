"""What waits for the reader of a digest, and who holds the rest up."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from core.digests.account import bounded, first_of
from core.digests.survey import Audience, Survey
from core.richtext import RichText
from core.team.approvals import awaited
from core.team.places import place_of
from core.team.threads import comment_line
from core.texts import Phrase
from core.times import local_time

MOST_LISTED = 5


@dataclass(frozen=True)
class _Task:
    person: str
    name: str
    item: Phrase
    at: datetime
    line: Phrase


def tasks_view(surveys: Sequence[Survey], audience: Audience) -> list[RichText]:
    """Oldest first."""
    by_person = defaultdict(list)
    for task in sorted((task for one in surveys for task in _tasks(one)), key=lambda task: task.at):
        by_person[task.person].append(task)
    yours = [task.line for task in by_person.pop(audience.you, [])]
    others = [
        Phrase(
            "digest-blocker",
            name=tasks[0].name,
            since=local_time(tasks[0].at, audience.zone),
            items=", ".join(task.item.plain(audience.language) for task in tasks),
        )
        for tasks in by_person.values()
    ]
    return [
        bounded([title, *first_of(lines, MOST_LISTED)], audience.language)
        for title, lines in (
            (Phrase("digest-yours", count=len(yours)), yours),
            (Phrase("digest-blocking"), others),
        )
        if lines
    ]


def _tasks(survey: Survey) -> Iterator[_Task]:
    document, title = survey.opened.document, survey.card.title
    for comment in survey.comments:
        if comment.assignee:
            line = Phrase("digest-your-comment", title=title, comment=comment_line(document, comment))
            item = Phrase("digest-item-comment", label=comment.label)
            yield _Task(comment.assignee, comment.assignee_name, item, comment.at, line)
    for one in awaited(document, survey.approvals):
        line = Phrase(
            "digest-your-approval",
            title=title,
            label=one.label,
            place=place_of(document, one.section),
            state=one.state.value,
            asker=one.asker_name,
            version=str(one.lapsed_in),
        )
        item = Phrase("digest-item-approval", label=one.label)
        yield _Task(one.person, one.name, item, one.lapsed_at or one.at, line)
