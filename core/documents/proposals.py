"""Every change waits as a proposal until a person saves or discards it."""

import asyncio
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from core.documents.change_views import changes_view
from core.documents.changes import Change, changes, parts, same_effect, same_words_changed
from core.documents.checking.figures import mismatches
from core.documents.edits import Edit, Insert, Merge, Replace, SetText, side_effects
from core.documents.exporting import export_of
from core.documents.files import Form
from core.documents.focus import focus_of, shift_focus
from core.documents.passages import Passage
from core.documents.pointing import quoted_label, quoted_section
from core.documents.records import Card, Proposal, ProposalState, Stamp
from core.documents.references import references
from core.documents.shelf import Opened, only_section, open_document
from core.documents.tree import Document, Markup, Section
from core.documents.views import deed_of, file_name, shown_count, with_overflow
from core.replies import Button, File
from core.richtext import RichText
from core.secrecy import HIDDEN
from core.store import Records, StoreUnavailable
from core.team.approvals import lapsing
from core.team.roles import Role, require
from core.texts import Phrase, Refusal
from core.turn import Turn

LABEL = re.compile(r"[PpРр](\d{1,9})")


@dataclass(frozen=True)
class Prepared:
    """An edit worked out and ready to show. That can take a while, so it is done before the transaction."""

    opened: Opened
    edit: Edit
    edited: Document
    view: tuple[RichText, ...]
    warnings: tuple[Phrase, ...]
    redline: bytes | None = None  # for a view that is too long for chat


async def prepare(turn: Turn, opened: Opened, edit: Edit, *, redline: bool = False) -> Prepared:
    def work() -> Prepared:
        outcome = edit.apply(opened.document)
        changed = changes(opened.document, outcome.document)
        if not changed:
            raise Refusal("proposal-changes-nothing")
        warnings = outcome.warnings
        if isinstance(edit, SetText):
            warnings += tuple(side_effects(opened.document, outcome.document))
        warnings += tuple(_new_mismatches(changed, opened.document, outcome.document))
        if outcome.renumbered and not opened.document.in_force:
            warnings += (Phrase("proposal-renumbers"),)
        if outcome.document.source.count(HIDDEN) > opened.document.source.count(HIDDEN):
            warnings += (Phrase("proposal-hides-secret", mark=HIDDEN),)
        # What was added, removed or moved comes before the references that only follow it.
        changed.sort(key=lambda change: bool(change.before and change.after and not change.moved))
        view = changes_view(
            changed, turn.language, renumbered=outcome.renumbered, rewrites_whole=isinstance(edit, SetText)
        )
        return Prepared(opened, edit, outcome.document, tuple(view), warnings)

    prepared = await asyncio.to_thread(work)
    if redline and shown_count(prepared.view) < len(prepared.view):
        # It is no version yet, so it has no mark by which it could come back as one.
        export = replace(export_of(turn, Form.REDLINE, opened, opened), document=prepared.edited, origin="")
        with suppress(Refusal):  # then the diff goes as Markdown
            return replace(prepared, redline=await turn.services.formats.write(export))
    return prepared


def _new_mismatches(changed: Sequence[Change], old: Document, new: Document) -> list[Phrase]:
    """Where words and digits now disagree, as in "sixty (30) days"."""

    def found(units: Iterable[Section | None], markup: Markup) -> dict[str, Phrase]:
        passages = [Passage(part, markup) for unit in units if unit for part in parts(unit)]
        return {one.message.plain(): one.message for one in mismatches(passages)}

    known = found((one.before for one in changed), old.markup)
    now = found((one.after for one in changed), new.markup)
    return [message for words, message in now.items() if words not in known]


async def propose(
    turn: Turn,
    records: Records,
    prepared: Prepared,
    stamp: Stamp,
    *warnings: Phrase | str,
    notes: Sequence[Phrase | RichText] = (),
    offers: Sequence[Button] = (),
) -> Proposal:
    card = prepared.opened.card
    await require(turn, records, card, Role.EDITOR)
    worded = (one if isinstance(one, str) else one.plain(turn.language) for one in warnings)
    own = {one.plain(turn.language) for one in prepared.warnings}
    told = tuple(one for one in worded if one not in own)
    proposal = await records.proposals.add(
        Proposal(card.id, card.version, prepared.edit, stamp, warnings=told)
    )
    await present(turn, records, prepared, proposal, notes, offers)
    return proposal


async def present(
    turn: Turn,
    records: Records,
    prepared: Prepared,
    proposal: Proposal,
    notes: Sequence[Phrase | RichText],
    offers: Sequence[Button] = (),
) -> None:
    """Shows the diff with its buttons. From then on, "save" and "it" mean this proposal."""
    card, label = prepared.opened.card, proposal.label
    text, file = with_overflow(prepared.view, "\n\n", file_name(card, f"{label}.md"), turn.language)
    if prepared.redline:
        file = File(file_name(card, f"{label}-redline.docx"), prepared.redline)
    voided = await lapsing(records, prepared.opened, prepared.edited)
    is_draft = isinstance(prepared.edit, SetText | Insert)
    verbs = ("save", "revise", "review", "discard") if is_draft else ("save", "discard")
    warnings: tuple[Phrase | str, ...] = (*prepared.warnings, *proposal.warnings, *voided)
    turn.say(
        Phrase("proposal", label=label, title=card.title),
        text,
        turn.lines([Phrase("proposal-warning", text=one) for one in warnings]),
        *notes,
        buttons=[*(turn.button(f"button-{verb}", f"/{verb} {label}") for verb in verbs), *offers],
        file=file,
    )
    section = proposal.wording.section if proposal.wording else None
    await shift_focus(
        turn, records, proposal=proposal.id, document=card.id, section=section, entry=turn.entry.number
    )


async def latest_pending(turn: Turn, records: Records, card: Card | None = None) -> Proposal | None:
    """The caller's latest, unless they have since looked at another. Never a job's, unseen."""
    pending, seen = (
        await records.proposals.pending(turn.conversation),
        (await focus_of(turn, records)).proposal,
    )
    pending = [one for one in pending if card is None or one.document == card.id]
    if label := quoted_label(turn.event):
        return next((one for one in pending if one.label == label), None)
    own = (one for one in pending if one.stamp.person == turn.event.sender.key and one.job is None)
    return next((one for one in pending if one.id == seen), None) or next(own, None)


async def own_pending(turn: Turn, records: Records) -> list[Proposal]:
    pending = await records.proposals.pending(turn.conversation)
    return [proposal for proposal in pending if proposal.stamp.person == turn.event.sender.key]


async def pending_for(turn: Turn, records: Records, opened: Opened, section: int) -> Proposal | None:
    """The caller's own pending text for a section."""
    own = (one for one in await own_pending(turn, records) if one.document == opened.card.id)
    return next((one for one in own if one.wording and one.wording.section == section), None)


async def meant_proposal(turn: Turn, records: Records, words: str) -> Proposal:
    """The one labelled or replied to, the caller's own for a cited section, or else the caller's latest."""
    words = words or quoted_label(turn.event)
    if label := LABEL.fullmatch(words):
        proposal = await records.proposals.get(turn.conversation, int(label[1]))
        if proposal and proposal.state is not ProposalState.PENDING:
            raise Refusal("proposal-decided", label=proposal.label, state=proposal.state.value)
    elif words:
        opened = await open_document(turn, records)
        proposal = await pending_for(turn, records, opened, only_section(opened.document, words).id)
    elif turn.event.quote and len(own := await own_pending(turn, records)) > 1:
        opened = await open_document(turn, records)
        section = quoted_section(opened.document, turn.event)
        if not (proposal := await pending_for(turn, records, opened, section.id) if section else None):
            raise Refusal("proposal-which", count=len(own)).offering("button-proposals", "/proposals")
    else:
        proposal = await latest_pending(turn, records)
        if proposal is None and (unseen := await own_pending(turn, records)):
            raise Refusal("proposal-which", count=len(unseen)).offering("button-proposals", "/proposals")
    if proposal is None:
        raise await no_such_proposal(turn, records)
    return proposal


async def no_such_proposal(turn: Turn, records: Records) -> Refusal:
    """Names the one that does wait, if any."""
    pending = await own_pending(turn, records) or await records.proposals.pending(turn.conversation)
    if not pending:
        return Refusal("proposal-none")
    latest = pending[0]
    name = "proposal-other-merge" if isinstance(latest.edit, Merge) else "proposal-other"
    refusal = Refusal(name, label=latest.label, action=deed_of(latest.stamp), name=latest.stamp.name)
    return refusal.offering("button-show-proposal", f"/show {latest.label}")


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
        if unchanged:
            return edited
        shown = edit.apply(base).document
        if isinstance(edit, SetText) and _numbers_are_stale(shown, edited, edit.section):
            return None
        # New wording was judged in its sentence; a new number or name is right whatever stands around it.
        is_same = same_effect if isinstance(edit, SetText | Replace | Merge) else same_words_changed
        return edited if is_same((base, shown), (latest, edited)) else None

    return await asyncio.to_thread(work)


async def outdated(records: Records, opened: Opened, proposals: Iterable[Proposal]) -> set[int]:
    """The ids of those that can no longer be saved."""

    def bearing(document: Document, section: int) -> object:
        return document.get(section), [(one.id, one.number) for one in document.articles]

    found, bases = set(), dict[int, Document]()
    for one in (one for one in proposals if one.base != opened.card.version):
        if one.wording:  # a job leaves a hundred of these, and trying each would take minutes
            if one.base not in bases:
                bases[one.base] = await records.documents.load(opened.card, one.base)
            if bearing(bases[one.base], one.wording.section) == bearing(opened.document, one.wording.section):
                continue
        if not await applied(records, opened, one):
            found.add(one.id)
    return found


def _numbers_are_stale(shown: Document, edited: Document, section: int) -> bool:
    """Whether a draft cites, or numbers its clauses after, a section that has been renumbered or removed."""
    was, now = ({one.id: one.number for one in document.articles} for document in (shown, edited))
    moved = [one for one in shown.articles if now.get(one.id) != was[one.id]]
    if not moved or (drafted := shown.get(section)) is None:
        return False
    inside, stale = ({part.id for one in sections for part in one.walk()} for sections in ([drafted], moved))
    if section in stale and any(
        f"{drafted.number}." in child.head for child in drafted.children if "." in child.number
    ):
        return True
    return any(
        one.section in inside and (stale - inside).intersection(one.targets) for one in references(shown)
    )


async def settle(records: Records, proposal: Proposal, state: ProposalState, turn: Turn) -> None:
    if not await records.proposals.decide(proposal, state, turn.services.now()):
        raise StoreUnavailable("someone else decided first")  # the turn runs again, and then says so
