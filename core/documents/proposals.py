"""Every change waits as a proposal until a person saves or discards it."""

import asyncio
import re
from dataclasses import dataclass, replace

from core.documents.aligning import with_ids
from core.documents.change_views import changes_view
from core.documents.changes import changes, same_effect
from core.documents.edits import Edit, SetText, side_effects
from core.documents.records import Proposal, ProposalState, Stamp
from core.documents.shelf import Opened, only_section, open_document, record_version
from core.documents.tree import Document
from core.documents.views import action_of, file_name, name_of, with_overflow
from core.richtext import RichText
from core.store import Records, StoreUnavailable
from core.texts import Phrase, Refusal
from core.turn import Turn

LABEL = re.compile(r"[PpРр](\d{1,9})")
_BECAUSE = re.compile(r"(?:^|\s+)(?:because|потому что|так как)\s+", re.IGNORECASE)
LONGEST_NOTE = 500
MOST_NAMED = 8  # sections listed in the confirmation


@dataclass(frozen=True)
class Prepared:
    """An edit worked out and ready to show. That can take a while, so it is done before the transaction."""

    opened: Opened
    edit: Edit
    view: tuple[RichText, ...]
    warnings: tuple[Phrase, ...]


async def prepare(turn: Turn, opened: Opened, edit: Edit) -> Prepared:
    def work() -> Prepared:
        outcome = edit.apply(opened.document)
        changed = changes(opened.document, outcome.document)
        if not changed:
            raise Refusal("proposal-changes-nothing")
        warnings = outcome.warnings
        if isinstance(edit, SetText):
            warnings += tuple(side_effects(opened.document, outcome.document))
        if outcome.renumbered and not opened.document.in_force:
            warnings += (Phrase("proposal-renumbers"),)
        # What was added, removed or moved comes before the references that only follow it.
        changed.sort(key=lambda change: bool(change.before and change.after and not change.moved))
        view = changes_view(
            changed, turn.language, renumbered=outcome.renumbered, rewrites_whole=isinstance(edit, SetText)
        )
        return Prepared(opened, edit, tuple(view), warnings)

    return await asyncio.to_thread(work)


async def propose(turn: Turn, records: Records, prepared: Prepared, stamp: Stamp, *warnings: Phrase) -> None:
    card = prepared.opened.card
    label = (await records.proposals.add(Proposal(card.id, card.version, prepared.edit, stamp))).label
    text, file = with_overflow(prepared.view, "\n\n", file_name(card, f"{label}.md"), turn.language)
    verbs = ("save", "review", "discard") if isinstance(prepared.edit, SetText) else ("save", "discard")
    turn.say(
        Phrase("proposal", label=label, title=card.title),
        text,
        turn.lines([Phrase("proposal-warning", text=one) for one in (*prepared.warnings, *warnings)]),
        buttons=[turn.button(f"button-{verb}", f"/{verb} {label}") for verb in verbs],
        file=file,
    )


async def own_pending(turn: Turn, records: Records) -> list[Proposal]:
    pending = await records.proposals.pending(turn.conversation)
    return [proposal for proposal in pending if proposal.stamp.person == turn.event.sender.key]


async def pending_for(turn: Turn, records: Records, opened: Opened, section: int) -> Proposal | None:
    """The caller's own pending text for a section."""
    own = (one for one in await own_pending(turn, records) if one.document == opened.card.id)
    return next((one for one in own if one.wording and one.wording.section == section), None)


async def meant_proposal(turn: Turn, records: Records, words: str) -> Proposal:
    """The one labelled, the caller's own for a cited section, or else the caller's latest."""
    if label := LABEL.fullmatch(words):
        proposal = await records.proposals.get(turn.conversation, int(label[1]))
        if proposal and proposal.state is not ProposalState.PENDING:
            raise Refusal("proposal-decided", label=proposal.label, state=proposal.state.value)
    elif words:
        opened = await open_document(turn, records)
        proposal = await pending_for(turn, records, opened, only_section(opened.document, words).id)
    else:
        proposal = next(iter(await own_pending(turn, records)), None)
    if proposal is None:
        raise Refusal("proposal-none")
    return proposal


async def document_of(turn: Turn, records: Records, proposal: Proposal) -> Opened:
    card = await records.documents.card(turn.conversation, proposal.document)
    if card is None:
        raise Refusal("proposal-none")
    return Opened(card, await records.documents.load(card))


async def applied(records: Records, opened: Opened, proposal: Proposal) -> Document | None:
    """The latest version with the proposal in it; None if that would do anything but what was shown."""
    latest, edit = opened.document, proposal.edit
    unchanged = proposal.base == opened.card.version
    base = latest if unchanged else await records.documents.load(opened.card, proposal.base)

    def work() -> Document | None:
        try:
            edited = edit.apply(latest).document
        except Refusal:
            return None
        return (
            edited if unchanged or same_effect((base, edit.apply(base).document), (latest, edited)) else None
        )

    return await asyncio.to_thread(work)


async def save(turn: Turn, arguments: str) -> None:
    words, *why = _BECAUSE.split(arguments, maxsplit=1)
    async with turn.services.store.reading() as records:
        proposal = await meant_proposal(turn, records, words)
        kept = [] if LABEL.fullmatch(words) else await turn.kept_requests(records)
        if any(entry.event.text.lower().startswith("/draft") for entry in kept):
            raise Refusal("proposal-draft-failed", label=proposal.label)  # they may mean the one that failed
        opened = await document_of(turn, records, proposal)
        edited = await applied(records, opened, proposal)
        highest = await records.documents.highest_section(opened.card)
    if edited is None:
        refusal = Refusal("proposal-outdated", label=proposal.label)
        raise refusal.offering("button-discard", f"/discard {proposal.label}")
    sender, now = turn.event.sender, turn.services.now()
    saver = "" if sender.key == proposal.stamp.person else sender.name
    # A new section must not inherit the id, and so the history and comments, of a deleted one.
    edited = with_ids(edited, {section.id: section.id for section in opened.document.walk()}, highest)
    changed = await asyncio.to_thread(changes, opened.document, edited)
    async with turn.commit() as records:
        await settle(records, proposal, ProposalState.SAVED, turn)
        card = await record_version(
            records,
            opened,
            edited,
            replace(
                proposal.stamp, at=now, saved_by=saver, note=" ".join("".join(why).split())[:LONGEST_NOTE]
            ),
            changed,
        )
        names = [Phrase("list-item", text=name_of(c.section)) for c in changed if not c.only_renumbered]
        more = [Phrase("list-more", count=len(names) - MOST_NAMED)] if names[MOST_NAMED:] else []
        turn.say(
            Phrase("proposal-saved", label=proposal.label, title=card.title, version=str(card.version)),
            turn.lines([*names[:MOST_NAMED], *more]),
        )


async def discard(turn: Turn, words: str) -> None:
    async with turn.commit() as records:
        proposal = await meant_proposal(turn, records, words)
        await settle(records, proposal, ProposalState.DISCARDED, turn)
        turn.say(Phrase("proposal-discarded", label=proposal.label, action=action_of(proposal.stamp)))


async def settle(records: Records, proposal: Proposal, state: ProposalState, turn: Turn) -> None:
    if not await records.proposals.decide(proposal, state, turn.services.now()):
        raise StoreUnavailable("someone else decided first")  # the turn runs again, and then says so
