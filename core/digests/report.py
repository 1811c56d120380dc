"""What changed in a chat's documents, built from their history without a model."""

import asyncio
import json

from core.documents.change_views import changes_view
from core.documents.changes import changes
from core.documents.history import version_line
from core.documents.records import Card
from core.documents.views import action_of
from core.events import Conversation
from core.preferences import Preference
from core.richtext import RichText
from core.store import Records
from core.texts import Phrase

MOST_VERSIONS, MOST_CHANGES, LONGEST_CHANGE = 15, 10, 700


async def report(
    records: Records, conversation: Conversation, since: Preference, zone: str, language: str
) -> RichText:
    """The changes after the mark `since`, which then moves to the present. Empty if there are none."""
    cards = await records.documents.cards(conversation)
    seen: dict[str, int] = json.loads(await records.preferences.get(since, conversation.key) or "{}")
    changed = [card for card in cards if card.version > seen.get(str(card.id), 0)]
    if not changed:
        return RichText()
    parts = [Phrase("digest-title", zone=zone).rich(language)]
    for card in changed:
        parts += await _about(records, card, seen.get(str(card.id), 0), zone, language)
    mark = json.dumps(seen | {str(card.id): card.version for card in changed})
    for name in {
        since,
        Preference.DIGEST_SEEN,
    }:  # looking with `/digest now` takes nothing from the scheduled one
        await records.preferences.set(name, conversation.key, mark)
    return RichText.join("\n\n", [*parts, await waiting(records, conversation, language)])


async def waiting(records: Records, conversation: Conversation, language: str) -> RichText:
    pending = await records.proposals.pending(conversation)
    titles = {card.id: card.title for card in await records.documents.cards(conversation)}
    lines = [
        Phrase(
            "digest-waiting-line",
            label=p.label,
            title=titles[p.document],
            name=p.stamp.name,
            action=action_of(p.stamp),
        )
        for p in pending[:MOST_VERSIONS]
    ]
    heading = [Phrase("digest-waiting", count=len(pending))] if pending else []
    return RichText.join("\n", (line.rich(language) for line in (*heading, *lines)))


async def _about(records: Records, card: Card, seen: int, zone: str, language: str) -> list[RichText]:
    versions = await records.documents.versions(card, after=seen)
    log = [Phrase("digest-document", title=card.title, version=str(card.version))]
    if earlier := len(versions[:-MOST_VERSIONS]):
        log.append(Phrase("history-earlier", count=earlier))
    log += [version_line(version, zone) for version in versions[-MOST_VERSIONS:]]
    old, new = await records.documents.load(card, max(seen, 1)), await records.documents.load(card)
    changed = await asyncio.to_thread(lambda: changes_view(changes(old, new), language, rewrites_whole=True))
    parts = [RichText.join("\n", (line.rich(language) for line in log))]
    parts += map(_shortened, changed[:MOST_CHANGES])
    if more := len(changed[MOST_CHANGES:]):
        parts.append(Phrase("digest-more-changes", count=more).rich(language))
    return parts


def _shortened(text: RichText) -> RichText:
    first, *rest = text.split(lambda part: len(part.plain) <= LONGEST_CHANGE)
    return first + RichText.of(" …") if rest else first
