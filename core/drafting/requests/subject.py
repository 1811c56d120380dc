"""The text that a request is about: a saved section, a pending draft of it, or a new section."""

import asyncio
from dataclasses import dataclass, replace

from core.documents.edits import Insert, SetText
from core.documents.proposals import applied, document_of, pending_for
from core.documents.records import Proposal
from core.documents.restructuring import vacancy
from core.documents.shelf import Opened
from core.documents.tree import Section
from core.store import Records
from core.texts import Refusal
from core.turn import Turn


@dataclass(frozen=True)
class Subject:
    saved: Opened
    section: Section
    text: str
    draft: Proposal | None = None  # the pending one that the text comes from
    replaces: Proposal | None = None  # the caller's pending one, even if the text has moved on under it
    insert: Insert | None = None
    inserted: Opened | None = None

    @property
    def opened(self) -> Opened:
        """The document that has the section."""
        return self.inserted or self.saved

    def edit(self, text: str) -> SetText | Insert:
        return replace(self.insert, text=text) if self.insert else SetText(self.section.id, text)


async def of_section(turn: Turn, records: Records, opened: Opened, section: Section) -> Subject:
    """The caller's pending draft of the section if there is one that still applies, else its saved text."""
    own = await pending_for(turn, records, opened, section.id)
    if own and own.wording and await applied(records, opened, own):
        return Subject(opened, section, own.wording.text, own, own)
    return Subject(opened, section, section.content, replaces=own)


async def of_proposal(turn: Turn, records: Records, proposal: Proposal) -> Subject:
    """A colleague's draft can be built on, but only one's own is replaced."""
    opened, edit = await document_of(turn, records, proposal), proposal.edit
    own = proposal if proposal.stamp.person == turn.event.sender.key else None
    if not isinstance(edit, SetText | Insert):
        raise Refusal("proposal-no-draft", label=proposal.label)
    if isinstance(edit, Insert):
        return replace(await of_new_section(opened, edit), draft=proposal, replaces=own)
    if (section := opened.document.get(edit.section)) is None:
        raise Refusal("section-gone")
    if not await applied(records, opened, proposal):
        refusal = Refusal("proposal-outdated", label=proposal.label)
        raise refusal.offering("button-discard", f"/discard {proposal.label}")
    return Subject(opened, section, edit.text, proposal, own)


async def of_new_section(opened: Opened, insert: Insert) -> Subject:
    document, new = await asyncio.to_thread(
        vacancy, opened.document, anchor=insert.anchor, before=insert.before, title=insert.title
    )
    return Subject(opened, new, insert.text, insert=insert, inserted=Opened(opened.card, document))
