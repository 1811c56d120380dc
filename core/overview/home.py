"""A person's documents, from every chat that they are in, and what waits for them in each."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from core.digests.awaiting import tasks_view
from core.digests.marks import Mark
from core.digests.survey import Audience, Survey, answered
from core.documents.records import Card, Role
from core.documents.shelf import Opened
from core.events import Conversation
from core.overview.choices import shown
from core.overview.records import Home, Listed
from core.replies import Button
from core.richtext import RichText
from core.store import Records
from core.team.approvals import awaited
from core.team.roles import role_among, role_name
from core.team.threads import open_comments
from core.texts import Phrase
from core.turn import Turn

MOST_LISTED = 20


@dataclass(frozen=True)
class _Seen:
    chat: Conversation
    card: Card
    role: Role
    proposals: int
    answers: Card | None = None  # the document of which it is a returned file


async def home_of(turn: Turn, chats: Mapping[Conversation, Conversation]) -> Home:
    """`chats` leads from the id that a chat is stored under to the one that the platform knows."""
    waiting: list[Listed] = []
    others: list[Listed] = []
    async with turn.services.store.reading() as records:
        seen = await _documents(turn, records, chats)
        for one in seen:
            tasks = await _tasks(turn, records, one.card)
            (waiting if tasks or one.proposals else others).append(_listed(turn, one, tasks))
    del waiting[MOST_LISTED:], others[MOST_LISTED - len(waiting) :]
    buttons = [turn.button("button-new-document", "/doc new"), turn.button("button-picker", "/help")]
    buttons += [] if seen else [turn.button("button-sample", "/doc sample")]
    more = len(seen) - len(waiting) - len(others)
    return Home(turn.language, True, tuple(buttons), tuple(waiting), tuple(others), more)


async def _documents(turn: Turn, records: Records, chats: Mapping[Conversation, Conversation]) -> list[_Seen]:
    """Newest first, returned files last. One that several chats see is listed where it allows most."""
    seen = []
    for chat in chats:
        cards = await records.documents.cards(chat)
        pending = Counter(one.document for one in (await records.proposals.pending(chat) if cards else ()))
        for card in cards:
            role = role_among(await records.members.roles(card), turn.event.sender.key, card.shared_as)
            role = Role.VIEWER if card.outside else role
            seen.append(_Seen(chats[chat], card, role, pending[card.id] if role >= Role.EDITOR else 0))
    seen.sort(key=lambda one: (-one.card.id, one.role, not one.card.outside, not one.card.shared_as))
    every = {one.card.id: one.card for one in seen}
    once = {}
    for one in seen:
        latest = await records.documents.versions(one.card, 1) if one.card.answers else []
        once[one.card.id] = replace(one, answers=answered(one.card, every, latest))
    return sorted(once.values(), key=lambda one: one.answers is not None)


async def _tasks(turn: Turn, records: Records, card: Card) -> Survey | None:
    """The part of a digest's survey that is the reader's to act on. Most documents need not be loaded."""
    you = turn.event.sender.key
    approvals = [one for one in await records.approvals.of(card) if one.person == you]
    if not approvals and all(one.assignee != you for one in await records.comments.of(card)):
        return None
    opened = Opened(card, await records.documents.load(card))
    comments = [one for one in await open_comments(records, opened) if one.assignee == you]
    approvals = awaited(opened.document, approvals)
    return (
        Survey(opened, Mark(), [], None, [], [], comments, approvals, []) if comments or approvals else None
    )


def _listed(turn: Turn, seen: _Seen, tasks: Survey | None) -> Listed:
    card = seen.card
    title = Phrase("home-document", title=shown(turn, card.title), version=str(card.version))
    if seen.answers:
        ours, version = shown(turn, seen.answers.title), str(card.answers_version)
        title = Phrase("home-returned", file=shown(turn, card.file_name), title=ours, version=version)
    lines: list[Phrase | RichText] = [
        Phrase("home-role", line=title, role=role_name(seen.role)) if seen.role < Role.APPROVER else title
    ]
    offers = []
    if tasks:
        lines += tasks_view(
            [tasks], Audience(seen.chat, turn.services.time_zone, turn.language, turn.event.sender.key)
        )
        offers += [("button-approvals", "/approvals")] if tasks.approvals else []
    if seen.proposals:
        lines.append(Phrase("home-proposals", count=seen.proposals))
        offers.append(("button-proposals", "/proposals"))
    offers += [
        (
            "button-open" if seen.chat == turn.event.direct.whole_chat else "button-open-for-all",
            f"/doc open {card.id}",
        ),
        ("button-outline", "/outline"),
        ("button-find-section", "/show"),
    ]
    offers += [("button-revise-section", "/draft")] if seen.role >= Role.EDITOR else []
    buttons = (Button(Phrase(label).plain(turn.language), command, card.id) for label, command in offers)
    return Listed(seen.chat, turn.services.secrets.hide_in(turn.lines(lines)), tuple(buttons))
