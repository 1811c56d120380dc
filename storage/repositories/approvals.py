"""Approvals, and requests for them."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from datetime import datetime

from sqlalchemy import ColumnElement, delete, insert, select, update

from core.documents.records import Card
from core.team.records import Approval, ApprovalState
from storage.repositories.base import Repository, from_row, within_sight
from storage.tables import approvals


class SqlApprovals(Repository):
    async def add(self, card: Card, approval: Approval) -> Approval:
        values = asdict(approval) | {"document": card.id}
        del values["id"]
        [row] = await self._rows(insert(approvals).values(values).returning(approvals.c.id))
        return replace(approval, id=row.id)

    async def of(self, card: Card) -> list[Approval]:
        return await self._find(within_sight(approvals, card))

    async def document_of(self, approval: int) -> int | None:
        return await self._document_of(approvals, approval)

    async def close(self, approval: Approval, state: ApprovalState) -> None:
        one, asked = approvals.c.id == approval.id, approval.state is ApprovalState.REQUESTED
        await self._changed(
            (delete(approvals) if asked else update(approvals).values(state=state)).where(one)
        )

    async def standing(self, card: Card) -> list[Approval]:
        """Whoever gave them and whoever asks."""
        return await self._find(approvals.c.document == card.id, approvals.c.state == ApprovalState.STANDING)

    async def lapse(self, void: Iterable[Approval], version: int, at: datetime) -> None:
        these = update(approvals).where(approvals.c.id.in_([one.id for one in void]))
        await self._changed(these.values(state=ApprovalState.LAPSED, lapsed_in=version, lapsed_at=at))

    async def _find(self, *conditions: ColumnElement[bool]) -> list[Approval]:
        rows = await self._rows(select(approvals).where(*conditions).order_by(approvals.c.id))
        return [from_row(Approval, row, state=ApprovalState(row.state)) for row in rows]
