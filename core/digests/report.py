"""A digest of a chat's documents, built from their history without a model."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from core.digests.account import account, bounded, first_of
from core.digests.awaiting import MOST_LISTED, tasks_view
from core.digests.marks import Mark, move_marks
from core.digests.survey import Audience, Survey, answered, survey
from core.documents.exporting import export_at
from core.documents.files import Form
from core.documents.records import Role
from core.documents.shelf import last_opened
from core.documents.views import action_of, file_name
from core.events import Conversation
from core.preferences import Preference
from core.replies import File, Reply
from core.richtext import RichText
from core.services import Services
from core.store import Records, StoreUnavailable
from core.texts import Phrase, Refusal

MOST_DOCUMENTS = 3  # told in full, each with its redline; other changed ones get a line
MOST_VERSIONS = 8  # and as many changes, shared among those documents


@dataclass(frozen=True)
class Digest:
    audience: Audience
    since: Preference
    replies: list[Reply]  # none if there is nothing to tell
    marks: dict[int, Mark]
    access: dict[int, Role | None]  # how the chat saw each document when it was made

    async def settle(self, records: Records) -> None:
        """Moves the marks. Call it in the transaction that posts the replies."""
        cards = await records.documents.cards(self.audience.conversation) if self.access else []
        if not self.access.items() <= {card.id: card.shared_as for card in cards}.items():
            raise StoreUnavailable("a share changed while the digest was made")  # so it is made again
        await move_marks(records.preferences, self.since, self.audience.scope, self.marks)


async def make_digest(services: Services, audience: Audience, since: Preference) -> Digest:
    """Slow, so it holds no transaction. One that is asked for always says something."""
    asked, here, language = since is Preference.DIGEST_SEEN, audience.conversation, audience.language
    async with services.store.reading() as records:
        surveys = await survey(records, audience, since, services.courier.platforms, always=asked)
        proposals = await waiting(records, here, language) if surveys else RichText()
        chosen = await last_opened(records, here)
    if not surveys:
        return Digest(
            audience, since, [Reply(Phrase("digest-nothing").rich(language))] if asked else [], {}, {}
        )
    changed, _ = _changed(surveys)
    told = changed[:MOST_DOCUMENTS] or [one for one in surveys if one.card.id == chosen]
    parts, marks = await asyncio.to_thread(_compose, surveys, told, audience, asked)
    redlines = [await _redline(services, one) for one in told]
    notes = bounded([note for note, _ in redlines if note], language)
    text = RichText.join("\n\n", [*parts, proposals, notes])
    files = [file for _, file in redlines if file]
    replies = [Reply(text, file=next(iter(files), None)), *(Reply(RichText(), file=one) for one in files[1:])]
    return Digest(audience, since, replies, marks, {one.card.id: one.card.shared_as for one in surveys})


async def waiting(records: Records, conversation: Conversation, language: str) -> RichText:
    titles = {card.id: card.title for card in await records.documents.cards(conversation)}
    lines = [
        Phrase(
            "digest-waiting-line",
            label=p.label,
            title=titles[p.document],
            name=p.stamp.name,
            action=action_of(p.stamp),
        )
        for p in await records.proposals.pending(conversation)
        if p.document in titles
    ]
    heading = [Phrase("digest-waiting", count=len(lines))] if lines else []
    return bounded([*heading, *first_of(lines, MOST_LISTED)], language)


def _changed(surveys: Sequence[Survey]) -> tuple[list[Survey], list[Phrase]]:
    """The changed documents, and a line for each file that has come back."""
    cards = {one.card.id: one.card for one in surveys}
    changed, returned = [], []
    for one in (one for one in surveys if one.changed):
        if (ours := answered(one.card, cards, one.versions)) is None:
            changed.append(one)
        elif one.versions:
            returned.append(
                Phrase(
                    "digest-returned-line",
                    file=one.card.file_name,
                    title=ours.title,
                    version=str(one.card.answers_version),
                    copy=str(one.card.id),
                )
            )
    return changed, returned


def _compose(
    surveys: Sequence[Survey], told: Sequence[Survey], audience: Audience, asked: bool
) -> tuple[list[RichText], dict[int, Mark]]:
    (changed, returned), language = _changed(surveys), audience.language
    new_text = any(one.versions for one in changed)
    opening = [Phrase("digest-title", zone=audience.zone)] if new_text or not asked else []
    if not new_text:
        opening.append(
            Phrase("digest-same-text" if any(one.changed for one in surveys) else "digest-nothing")
        )
    accounts = {one.card.id: account(one, audience, MOST_VERSIONS // len(told)) for one in told}
    rest = [
        Phrase(
            "digest-also-line", title=one.card.title, version=str(one.card.version), count=len(one.versions)
        )
        for one in changed
        if one.card.id not in accounts
    ]
    parts = [
        bounded(opening, language),
        *tasks_view(surveys, audience),
        *(one.text for one in accounts.values()),
        bounded([Phrase("digest-also"), *first_of(rest, MOST_VERSIONS)] if rest else [], language),
        bounded([Phrase("digest-returned"), *first_of(returned, MOST_LISTED)] if returned else [], language),
    ]
    checked = {document: one.findings for document, one in accounts.items()}
    return parts, {
        one.card.id: Mark(one.card.version, one.events, checked.get(one.card.id, one.seen.findings))
        for one in surveys
    }


async def _redline(services: Services, one: Survey) -> tuple[Phrase | None, File | None]:
    if one.base is None or one.base.document.source == one.opened.document.source:
        return None, None
    old, new, title = str(one.base.card.version), str(one.card.version), one.card.title
    try:
        content = await services.formats.write(export_at(services.now(), Form.REDLINE, one.opened, one.base))
    except Refusal as refusal:
        return Phrase("digest-no-redline", title=title, cause=refusal.phrase), None
    file = File(file_name(one.card, f"v{old}-v{new}-redline.docx"), content)
    return Phrase("digest-redline", title=title, old=old, new=new), file
