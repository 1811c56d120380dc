"""The code team's runs."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, delete, insert, select, true, update

from core.code.records import CodeRun, Saved, Verdict
from storage.repositories.base import Repository, from_json, from_row, to_json
from storage.tables.code import code_checkpoints, code_papers, code_runs

T = TypeVar("T")


class SqlCodeRuns(Repository):
    async def add(self, run: CodeRun) -> CodeRun:
        [row] = await self._rows(insert(code_runs).values(_values(run)).returning(code_runs.c.id))
        return replace(run, id=row.id)

    async def get(self, number: int) -> CodeRun | None:
        return next(iter(await self._find(code_runs.c.id == number)), None)

    async def find(self, *verdicts: Verdict) -> list[CodeRun]:
        return await self._find(
            code_runs.c.verdict.in_([one.value for one in verdicts]) if verdicts else true()
        )

    async def update(self, run: CodeRun) -> None:
        await self._changed(update(code_runs).where(code_runs.c.id == run.id).values(_values(run)))

    async def note_undone(self, repository: str, commit: str) -> None:
        c = code_runs.c
        landed = (c.repository == repository) & (c.commit == commit) & (c.verdict == Verdict.MERGED.value)
        await self._changed(update(code_runs).where(landed).values(verdict=Verdict.UNDONE.value))

    async def paper(self, run: CodeRun, name: str, kind: type[T]) -> T | None:
        c = code_papers.c
        rows = await self._rows(select(c.paper).where(c.run == run.id, c.name == name))
        return from_json(kind, rows[0].paper) if rows else None

    async def keep_paper(self, run: CodeRun, name: str, paper: object) -> None:
        await self._upsert(code_papers, run=run.id, name=name, paper=to_json(paper))

    async def checkpoint(self, run: CodeRun, space: str) -> list[Saved]:
        c = code_checkpoints.c
        rows = await self._rows(select(code_checkpoints).where(c.run == run.id, c.space == space))
        latest = max((row.checkpoint for row in rows if not row.task), default=None)
        saved = (from_row(Saved, row) for row in rows if row.checkpoint == latest)
        return sorted(saved, key=lambda one: (one.task, one.position))

    async def keep_checkpoint(self, run: CodeRun, saved: Saved) -> None:
        c = code_checkpoints.c
        within = c.space == saved.space if saved.space else true()
        await self._changed(
            delete(code_checkpoints).where(c.run == run.id, within, c.checkpoint != saved.checkpoint)
        )
        await self.keep_writes(run, [saved])

    async def keep_writes(self, run: CodeRun, writes: Sequence[Saved]) -> None:
        for write in writes:
            await self._upsert(code_checkpoints, run=run.id, **asdict(write))

    async def clear(self, run: CodeRun) -> None:
        for table in (code_papers, code_checkpoints):
            await self._changed(delete(table).where(table.c.run == run.id))

    async def _find(self, condition: ColumnElement[bool]) -> list[CodeRun]:
        rows = await self._rows(select(code_runs).where(condition).order_by(code_runs.c.id))
        return [from_json(CodeRun, row._asdict()) for row in rows]


def _values(run: CodeRun) -> dict[str, Any]:
    return {name: value for name, value in to_json(run).items() if name != "id"} | {"at": run.at}
