"""Proposals and comments."""

from collections.abc import Collection
from dataclasses import asdict, replace
from datetime import datetime
from typing import Annotated

from pydantic import Discriminator, TypeAdapter
from sqlalchemy import ColumnElement, delete, insert, select, update

from core.documents.edits import Edit
from core.documents.records import Card, Comment, Proposal, ProposalState, Role, Stamp
from core.events import Conversation
from storage.repositories.base import AnyRow, Repository, from_row, to_json, within_sight
from storage.repositories.documents import visible_to
from storage.tables import comments, documents, proposals

_EDIT: TypeAdapter[Edit] = TypeAdapter(Annotated[Edit, Discriminator("kind")])
_IS_PENDING = proposals.c.state == ProposalState.PENDING


class SqlProposals(Repository):
    async def add(self, proposal: Proposal) -> Proposal:
        values = {"document": proposal.document, "base": proposal.base, "edit": to_json(proposal.edit)}
        values |= {"job": proposal.job, "warnings": proposal.warnings}
        statement = insert(proposals).values(values | asdict(proposal.stamp) | {"state": proposal.state})
        [row] = await self._rows(statement.returning(proposals.c.id))
        return replace(proposal, id=row.id)

    async def get(self, reader: Conversation, proposal: int) -> Proposal | None:
        return next(
            iter(await self._find(visible_to(reader, Role.EDITOR) & (proposals.c.id == proposal))), None
        )

    async def pending(self, reader: Conversation) -> list[Proposal]:
        return (await self._find(visible_to(reader, Role.EDITOR) & _IS_PENDING))[::-1]

    async def of(self, card: Card) -> list[Proposal]:
        return [] if card.outside else await self._find(proposals.c.document == card.id)

    async def decide(self, proposal: Proposal, state: ProposalState, at: datetime) -> bool:
        undecided = update(proposals).where(proposals.c.id == proposal.id, _IS_PENDING)
        return await self._changed(undecided.values(state=state, decided_at=at))

    async def _find(self, condition: ColumnElement[bool]) -> list[Proposal]:
        query = select(proposals).join(documents).where(condition).order_by(proposals.c.id)
        return list(map(_proposal, await self._rows(query)))


class SqlComments(Repository):
    async def add(self, card: Card, comment: Comment) -> Comment:
        comment = replace(comment, outside=card.outside or comment.outside)
        values = {name: value for name, value in asdict(comment).items() if name != "id"}
        [row] = await self._rows(insert(comments).values(document=card.id, **values).returning(comments.c.id))
        return replace(comment, id=row.id)

    async def of(self, card: Card) -> list[Comment]:
        rows = await self._rows(select(comments).where(within_sight(comments, card)).order_by(comments.c.id))
        return [from_row(Comment, row) for row in rows]

    async def document_of(self, comment: int) -> int | None:
        return await self._document_of(comments, comment)

    async def update(self, card: Card, comment: Comment) -> None:
        names = ("assignee", "assignee_name", "kept", "resolved", "resolved_by")
        one = update(comments).where(within_sight(comments, card), comments.c.id == comment.id)
        await self._changed(one.values({name: getattr(comment, name) for name in names}))

    async def drop_remarks(self, card: Card, section: int, spare: Collection[int] = ()) -> None:
        on_section = (
            within_sight(comments, card) & (comments.c.section == section) & comments.c.id.not_in(spare)
        )
        await self._changed(delete(comments).where(on_section, comments.c.model != "", ~comments.c.kept))

    async def keep(self, card: Card, remark: Comment, section: int | None) -> None:
        one = update(comments).where(within_sight(comments, card), comments.c.id == remark.id)
        await self._changed(one.values(kept=True, section=section))


def _proposal(row: AnyRow) -> Proposal:
    edit, stamp = _EDIT.validate_python(row.edit), from_row(Stamp, row)
    state, warnings = ProposalState(row.state), tuple(row.warnings or ())
    return from_row(Proposal, row, edit=edit, stamp=stamp, state=state, warnings=warnings)
