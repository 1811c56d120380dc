"""One document's part of a digest. Every list and every line in it is bounded."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from core.digests.survey import Audience, Survey
from core.documents.change_views import changes_view
from core.documents.changes import changes
from core.documents.checking import Finding, Severity, check
from core.documents.views import findings_view, version_line
from core.richtext import RichText
from core.team.approvals import state_of
from core.team.threads import comment_line
from core.texts import Phrase

LONGEST_LINE, LONGEST_CHANGE, MOST_NOTED = 220, 450, 3
_EVENTS = (
    *("proposed", "commented", "objected", "assigned", "resolved", "reopened"),
    *("requested", "standing", "lapsed", "withdrawn"),
)
_GRAVEST = ("critical", "major")


@dataclass(frozen=True)
class Account:
    text: RichText
    findings: list[str]  # for the mark


def account(survey: Survey, audience: Audience, most: int) -> Account:
    """Compares and checks the text, which takes a while."""
    card, language = survey.card, audience.language
    findings = check(survey.opened.document, card.rules)
    hashes, noted = list(map(_hash, findings)), min(most, MOST_NOTED)
    title = Phrase("digest-document", title=card.title, version=str(card.version))
    parts = [
        bounded([title, *_log(survey, audience.zone, most), *_news(survey, language)], language),
        *_changes(survey, language, most),
        bounded(_objections(survey, noted), language),
        bounded(_checked(survey, findings, hashes, language, noted), language),
        bounded(_progress(survey), language),
    ]
    return Account(RichText.join("\n\n", parts), hashes)


def bounded(lines: Iterable[Phrase | RichText], language: str) -> RichText:
    texts = (line.rich(language) if isinstance(line, Phrase) else line for line in lines)
    return RichText.join("\n", (_shortened(text, LONGEST_LINE) for text in texts))


def first_of(lines: Sequence[Phrase | RichText], most: int) -> list[Phrase | RichText]:
    return [*lines[:most], *([Phrase("digest-more", count=len(lines) - most)] if lines[most:] else [])]


def _log(survey: Survey, zone: str, most: int) -> list[Phrase]:
    lines = [version_line(version, zone) for version in survey.versions[-most:]]
    if not (earlier := survey.versions[:-most]):
        return lines
    names = ", ".join(name for name, _ in Counter(one.stamp.name for one in earlier).most_common())
    first, last = str(earlier[0].number), str(earlier[-1].number)
    return [Phrase("digest-earlier", count=len(earlier), first=first, last=last, names=names), *lines]


def _news(survey: Survey, language: str) -> list[Phrase]:
    counts = Counter(event.split()[0] for event in survey.news)
    events = [
        Phrase("digest-event", event=event, count=counts[event]).plain(language)
        for event in _EVENTS
        if counts[event]
    ]
    return [Phrase("digest-events", events="; ".join(events))] if events else []


def _changes(survey: Survey, language: str, most: int) -> list[RichText]:
    if survey.base is None:
        return []
    changed = changes(survey.base.document, survey.opened.document)
    if len(changed) >= most:  # a renamed term touches every section, and must not crowd out a new price
        worked = {unit for one in survey.versions if one.stamp.action != "rename" for unit in one.touched}
        changed = sorted(changed, key=lambda one: not one.renumbered and one.section.id not in worked)
    view = changes_view(changed, language, rewrites_whole=True)
    more = [Phrase("digest-more-changes", count=len(view) - most).rich(language)] if view[most:] else []
    return [*(_shortened(one, LONGEST_CHANGE) for one in view[:most]), *more]


def _objections(survey: Survey, most: int) -> list[Phrase | RichText]:
    if not survey.comments:
        return []
    objections = [one for one in survey.comments if one.model]
    # Objections first, the gravest leading; then people's comments, the newest leading.
    listed = sorted(survey.comments, key=lambda c: (not c.model, [c.severity != s for s in _GRAVEST], -c.id))
    comments = len(listed) - len(objections)
    name = "digest-open" if objections else "digest-open-comments"
    title = Phrase(name, objections=len(objections), comments=comments)
    lines = [comment_line(survey.opened.document, one) for one in listed[:most]]
    return [title, *(Phrase("list-item", text=line) for line in lines)]


def _checked(
    survey: Survey, findings: list[Finding], hashes: list[str], language: str, most: int
) -> list[Phrase | RichText]:
    errors = sum(finding.severity is Severity.ERROR for finding in findings)
    total = Phrase("digest-check", errors=errors, warnings=len(findings) - errors)
    unmatched, new = Counter(survey.seen.findings or ()), []
    for finding, key in zip(findings, hashes, strict=True):
        if unmatched[key]:
            unmatched[key] -= 1
        else:
            new.append(finding)
    if survey.seen.findings is not None and (new or unmatched.total()):
        total = Phrase("digest-check-since", total=total, new=len(new), fixed=unmatched.total())
    new.sort(key=lambda finding: finding.severity is not Severity.ERROR)
    view = findings_view(survey.opened.document, new[:most], language)
    return [total, *(RichText.of("• ") + line for line in view)]


def _progress(survey: Survey) -> list[Phrase]:
    document = survey.opened.document
    articles, drafts = document.articles, {one.wording.section for one in survey.pending if one.wording}
    unwritten = [article for article in articles if not article.content.strip()]
    drafted = sum(article.id in drafts for article in unwritten)
    progress = Phrase(
        "digest-progress",
        written=len(articles) - len(unwritten),
        total=len(articles),
        drafted=drafted,
        empty=len(unwritten) - drafted,
    )
    jobs = [
        Phrase("digest-job", label=job.label, name=job.person.name, done=job.done, total=job.total)
        for job in survey.jobs[:MOST_NOTED]
    ]
    return [
        *([progress] if unwritten else []),
        *([state_of(document, survey.approvals)] if survey.approvals else []),
        *jobs,
    ]


def _hash(finding: Finding) -> str:
    return hashlib.sha256(f"{finding.section} {finding.message!r}".encode()).hexdigest()[:8]


def _shortened(text: RichText, longest: int) -> RichText:
    if len(text.plain) <= longest:
        return text
    return text.slice(0, longest + 1).split(lambda part: len(part.plain) <= longest)[0] + RichText.of(" …")
