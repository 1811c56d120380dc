"""The code team's runs in an export and an erasure."""

from collections.abc import Callable

from sqlalchemy import ColumnElement, Executable, Table, select

from core.code.records import OPEN, Verdict
from storage import tables as t
from storage.privacy.erasure import ERASED, Erasure
from storage.privacy.trail import Trail
from storage.tables.code import code_checkpoints, code_papers, code_runs

_c = code_runs.c


def _theirs(trail: Trail) -> ColumnElement[bool]:
    return (_c.person == trail.key) | trail.private(_c.conversation)


def _of_their_runs(table: Table, trail: Trail) -> ColumnElement[bool]:
    return table.c.run.in_(select(_c.id).where(_theirs(trail)))


def _runs(it: Erasure) -> None:
    """The figures stay, without a name or a word. Somebody else's job may be at work on one."""
    theirs = _theirs(it.trail)
    it.drop(t.jobs, t.jobs.c.id.in_(select(_c.job).where(theirs)))
    is_open = _c.verdict.in_([one.value for one in OPEN])
    it.change(code_runs, theirs & is_open, verdict=Verdict.ABANDONED.value)
    it.change(code_runs, theirs, person=ERASED, name=it.mark, task=it.mark, conversation="", decision={})


EXPORTED: dict[Table, Callable[[Trail], Executable] | None] = {
    code_runs: lambda trail: select(code_runs).where(_theirs(trail)).order_by(_c.id),
    code_papers: lambda trail: select(code_papers).where(_of_their_runs(code_papers, trail)),
    code_checkpoints: None,
}
ERASURES: dict[Table, Callable[[Erasure], None]] = {
    code_checkpoints: lambda it: it.drop(code_checkpoints, _of_their_runs(code_checkpoints, it.trail)),
    code_papers: lambda it: it.drop(code_papers, _of_their_runs(code_papers, it.trail)),
    code_runs: _runs,
}
