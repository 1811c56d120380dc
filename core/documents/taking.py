"""Proposes the changes in a returned file: all, only the tracked ones, or those in some sections."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.commands.table import split_word
from core.documents.adopting import adopted
from core.documents.changes import differing
from core.documents.edits import Merge
from core.documents.library import named_card
from core.documents.numbers import split_citation
from core.documents.picking import cited_changes, picked
from core.documents.proposals import prepare, present, propose, settle
from core.documents.records import Card, Proposal, ProposalState, Version
from core.documents.restructuring.naming import language, listed
from core.documents.returned import TRACKED, UNTRACKED
from core.documents.shelf import Opened, make_open, open_card, open_document, stamp
from core.documents.tree import Document
from core.store import Records
from core.team.roles import Role, require
from core.texts import Phrase, Refusal
from core.turn import Turn

_TRACKED = re.compile(r"(?:\b(?:only|только)\s+)?\b(?:tracked(?:\s+only)?|исправления)\b", re.IGNORECASE)
_ALL = ("all", "все", "всё")


@dataclass(frozen=True)
class _File:
    card: Card
    sent: Document
    returned: Document
    tracked: Document | None
    versions: Sequence[Version]


@dataclass(frozen=True)
class _Taken:
    edit: Merge
    places: str  # empty if all is taken
    warnings: tuple[Phrase, ...]
    has_untracked: bool


async def merge(turn: Turn, words: str) -> None:
    """Proposes a document's differences from the version that it answers, or else from the open document."""
    words, only_tracked = _TRACKED.subn("", words)
    async with turn.services.store.reading() as records:
        theirs, cited = await _meant(turn, records, words.strip())
        card = (
            await named_card(turn, records, str(theirs.answers))
            if theirs.answers
            else await open_card(turn, records)
        )
        await require(turn, records, card, Role.EDITOR)
        opened, documents = Opened(card, await records.documents.load(card)), records.documents
        versions = await documents.versions(theirs)
        file = _File(
            theirs,
            await documents.load(card, theirs.answers_version),
            await documents.load(theirs),
            await documents.load(theirs, 1) if versions[0].stamp.action == TRACKED else None,
            versions,
        )
    taken = await asyncio.to_thread(
        _taken, file, opened.document, "" if cited.lower() in _ALL else cited, bool(only_tracked)
    )
    prepared = await prepare(turn, opened, taken.edit, redline=True)
    notes, offers = [], []
    if taken.has_untracked and file.tracked and not taken.places:
        notes.append(Phrase("returned-take-tracked", copy=str(theirs.id)))
        offers.append(turn.button("button-merge-tracked", f"/doc merge {theirs.id} tracked"))
    async with turn.commit() as records:
        await make_open(turn, records, card)
        pending = await records.proposals.pending(turn.conversation)
        earlier = [one for one in pending if one.document == card.id and _overlap(one, taken.edit)]
        twin = next((one for one in earlier if (one.edit, one.base) == (taken.edit, card.version)), None)
        for one in earlier:
            if one is not twin and one.stamp.person == turn.event.sender.key:
                await settle(records, one, ProposalState.SUPERSEDED, turn)
                notes.append(Phrase("merge-replaces", label=one.label))
        if twin:
            await present(turn, records, prepared, twin, notes, offers)
        else:
            made = stamp(turn, "merge", theirs.file_name + (f" ({taken.places})" if taken.places else ""))
            await propose(turn, records, prepared, made, *taken.warnings, notes=notes, offers=offers)


async def _meant(turn: Turn, records: Records, words: str) -> tuple[Card, str]:
    """The file, and the words that cite sections. A returned file's number wins over a section's."""
    cards, (first, rest) = await records.documents.cards(turn.conversation), split_word(words)
    named = next((card for card in cards if str(card.id) == first), None)
    if named and named.answers:
        return named, rest
    opened = await open_document(turn, records)
    answers = [card for card in cards if card.answers == opened.card.id]
    latest = opened.card if opened.card.answers else max(answers, key=lambda card: card.id, default=None)
    is_place = words.lower() in ("", *_ALL) or bool(split_citation(opened.document, words)[0])
    if latest and is_place:
        return latest, words
    if named:
        return named, rest
    try:
        if words:
            return await named_card(turn, records, words), ""
    except Refusal:
        if not (latest or is_place):
            raise
    if latest is None:
        raise Refusal("merge-usage")
    return latest, words  # perhaps a section that only their file has


def _taken(file: _File, current: Document, cited: str, only_tracked: bool) -> _Taken:
    sent, tongue = file.sent, language(file.sent)
    adoption = adopted(sent, file.returned)
    unmarked = next((one.touched for one in file.versions if one.stamp.action == UNTRACKED), {})
    if only_tracked and file.tracked is None:
        raise Refusal("merge-none-tracked")
    is_sifted = only_tracked and bool(unmarked)
    theirs = file.tracked if file.tracked and is_sifted else adoption.mixed
    changed = differing(sent, theirs)
    chosen = cited_changes(sent, theirs, cited) if cited else set(changed)
    if cited or is_sifted:
        outcome = picked(sent, theirs, chosen)
        edit = Merge(sent, outcome.document, file.card.id, tuple(sorted(chosen)))
        places = listed((part for key, part in changed.items() if key in chosen), tongue)
        warnings = list(outcome.warnings)
    else:
        edit, places, warnings = Merge(sent, adoption.document(), file.card.id), "", []
    # A part that they added has one id in the kept file and another here.
    ids = {kept.id: one.id for kept, one in zip(file.returned.walk(), adoption.theirs.walk(), strict=True)}
    taken_before = (differing(sent, current).keys() & changed.keys()) - differing(current, theirs).keys()
    coming = {key: ids.get(key, key) for key in unmarked if ids.get(key, key) not in taken_before}
    riding = [unmarked[key] for key, own in coming.items() if not cited or own in chosen]
    if riding and not only_tracked:
        warnings.append(Phrase("merge-untracked", places=", ".join(dict.fromkeys(riding))))
    elif file.card.answers and file.tracked is None:
        warnings.append(Phrase("merge-all-untracked"))
    return _Taken(edit, places, tuple(warnings), bool(riding) and not only_tracked)


def _overlap(proposal: Proposal, edit: Merge) -> bool:
    other = proposal.edit
    if not isinstance(other, Merge) or other.file != edit.file:
        return False
    return not (other.parts and edit.parts and set(other.parts).isdisjoint(edit.parts))
