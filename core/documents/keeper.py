"""The Keeper is code. It saves and discards proposals, and only on a person's word."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace

from core.commands.table import is_talk
from core.delivery.records import Entry
from core.documents.aligning import with_ids
from core.documents.changes import Change, changes
from core.documents.focus import focus_of
from core.documents.proposals import (
    LABEL,
    applied,
    document_of,
    meant_proposal,
    no_such_proposal,
    own_pending,
    settle,
)
from core.documents.records import Card, Proposal, ProposalState, Stamp
from core.documents.shelf import Opened, open_card, record_version, stamp
from core.documents.views import deed_of, name_of
from core.jobs.records import JOB_LABEL
from core.replies import Button
from core.routing import Route, read_request
from core.store import Records
from core.team.approvals import lapsing
from core.team.notices import tell_proposer
from core.team.roles import Role, require
from core.texts import Phrase, Refusal
from core.turn import Turn

ALL = ("all", "everything", "все", "всё")
_BECAUSE = re.compile(r"(?:^|\s+)(?:because|потому что|так как)\s+", re.IGNORECASE)
LONGEST_NOTE = 500
MOST_NAMED = 8  # sections listed in the confirmation


async def save(turn: Turn, arguments: str) -> None:
    """Several proposals become one version, so one `/undo` takes them all back."""
    words, *why = _BECAUSE.split(arguments, maxsplit=1)
    async with turn.services.store.reading() as records:
        proposals = await _meant(turn, records, words)
        if not (LABEL.match(words) or JOB_LABEL.match(words)):
            kept, since = await turn.kept_requests(records), (await focus_of(turn, records)).entry
            _refuse_if_draft_failed([entry for entry in kept if entry.number > since], proposals[-1])
        opened = await document_of(turn, records, proposals[0])
        await require(turn, records, opened.card, Role.EDITOR)
        edited, saved = opened, list[Proposal]()
        for proposal in proposals:
            if document := await applied(records, edited, proposal):
                # No longer any stored version, so each later proposal is compared with its own base.
                edited, saved = Opened(replace(opened.card, version=0), document), [*saved, proposal]
        highest = await records.documents.highest_section(opened.card)
    outdated = [Refusal("proposal-outdated", label=one.label) for one in proposals if one not in saved]
    if not saved:
        raise outdated[0].offering("button-discard", f"/discard {proposals[0].label}")
    # A new section must not inherit the id, and so the history and comments, of a deleted one.
    document = with_ids(edited.document, {one.id: one.id for one in opened.document.walk()}, highest)
    changed = await asyncio.to_thread(changes, opened.document, document)
    made = replace(_stamp(turn, saved), note=" ".join("".join(why).split())[:LONGEST_NOTE])
    async with turn.commit() as records:
        for proposal in saved:
            await settle(records, proposal, ProposalState.SAVED, turn)
        await _tell_authors(turn, records, opened.card, saved, ProposalState.SAVED)
        voided = await lapsing(records, opened, document)
        card = await record_version(records, opened, document, made, changed)
        names = [_saved_line(change) for change in changed if not change.only_renumbered]
        more = [Phrase("list-more", count=len(names) - MOST_NAMED)] if names[MOST_NAMED:] else []
        turn.say(
            Phrase("proposal-saved", label=labels(saved), title=card.title, version=str(card.version)),
            turn.lines([*names[:MOST_NAMED], *more]),
            turn.lines([*voided, *(refusal.phrase for refusal in outdated)]),
            buttons=await _next_of_job(turn, records, saved[-1]),
        )


async def discard(turn: Turn, words: str) -> None:
    async with turn.commit() as records:
        proposals = await _meant(turn, records, words)
        if (card := await records.documents.card(turn.conversation, proposals[0].document)) is None:
            raise Refusal("proposal-none")
        if any(one.stamp.person != turn.event.sender.key for one in proposals):
            await require(turn, records, card, Role.EDITOR)
        for proposal in proposals:
            await settle(records, proposal, ProposalState.DISCARDED, turn)
        await _tell_authors(turn, records, card, proposals, ProposalState.DISCARDED)
        action = (
            Phrase("proposal-several", count=len(proposals)) if proposals[1:] else deed_of(proposal.stamp)
        )
        turn.say(
            Phrase("proposal-discarded", label=labels(proposals), action=action),
            buttons=await _next_of_job(turn, records, proposal),
        )


def labels(proposals: Sequence[Proposal]) -> str:
    """Such as "P1–P12, P14"."""
    runs: list[list[Proposal]] = []
    for proposal in proposals:
        if not runs or runs[-1][-1].id + 1 != proposal.id:
            runs.append([])
        runs[-1].append(proposal)
    return ", ".join(f"{run[0].label}–{run[-1].label}" if run[1:] else run[0].label for run in runs)


def _saved_line(change: Change) -> Phrase:
    name = name_of(change.section)
    if not (change.before and change.after):
        name = Phrase(
            "saved-marked", name=name, mark=Phrase("change-added" if change.after else "change-removed")
        )
    return Phrase("list-item", text=name)


async def _meant(turn: Turn, records: Records, words: str) -> list[Proposal]:
    """Oldest first, and all on one document: the caller's own, a job's, or those named."""
    if words.lower() in ALL:
        card = await open_card(turn, records)
        found = [one for one in await own_pending(turn, records) if one.document == card.id]
    elif job := JOB_LABEL.fullmatch(words):
        found = [one for one in await records.proposals.pending(turn.conversation) if one.job == int(job[1])]
    else:
        named = words.split() if all(map(LABEL.fullmatch, words.split())) else words.split(",")
        found = [await meant_proposal(turn, records, one.strip()) for one in named if one.strip()]
        found = found or [await meant_proposal(turn, records, "")]
    if not found:
        raise await no_such_proposal(turn, records)
    if len({one.document for one in found}) > 1:
        raise Refusal("proposal-one-document")
    return sorted({one.id: one for one in found}.values(), key=lambda one: one.id)


async def _tell_authors(
    turn: Turn, records: Records, card: Card, proposals: Sequence[Proposal], state: ProposalState
) -> None:
    """Of each author's last, so that a job's hundred drafts are not a hundred notices."""
    for proposal in {one.stamp.person: one for one in proposals}.values():
        await tell_proposer(turn, records, card, proposal, state)


async def _next_of_job(turn: Turn, records: Records, decided: Proposal) -> list[Button]:
    pending = await records.proposals.pending(turn.conversation) if decided.job else []
    rest = [one for one in pending if one.job == decided.job]
    return [turn.button("button-next", f"/show {one.label}") for one in rest[-1:]]


def _refuse_if_draft_failed(kept: Sequence[Entry], proposal: Proposal) -> None:
    """They may mean the draft that was never written."""
    for event in (entry.event for entry in kept):
        is_plain_draft = is_talk(event) and read_request(event.text).route is Route.DRAFT
        if is_plain_draft or event.text.lower().startswith(("/draft", "/revise", "/fix")):
            raise Refusal("proposal-draft-failed", label=proposal.label)


def _stamp(turn: Turn, saved: Sequence[Proposal]) -> Stamp:
    first, sender = saved[0].stamp, turn.event.sender
    if saved[1:]:
        models = ", ".join(dict.fromkeys(one.stamp.model for one in saved if one.stamp.model))
        together = stamp(turn, "accept", labels(saved), models)
        if any(one.stamp.person != first.person for one in saved):
            return together
        first = replace(together, person=first.person, name=first.name)
    return replace(first, at=turn.services.now(), saved_by="" if sender.key == first.person else sender.name)
