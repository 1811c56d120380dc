"""The end of a run: its change lands or is dropped, and its branches and worktrees go."""

import asyncio
from dataclasses import dataclass

from core.code.crew import Crew
from core.code.records import CodeRun, Verdict
from core.code.state import MOST_PARTS
from core.code.workshop import Approver, Outcome
from core.texts import Phrase, Refusal


@dataclass(frozen=True)
class Landed:
    notes: tuple[str, ...] = ()


async def merge(crew: Crew, commit: str) -> None:
    """Raises Moved."""
    record, report = crew.record, await crew.report(commit)
    if not (record.mergeable and commit == record.commit and report and report.outcome is Outcome.GREEN):
        raise Refusal("code-unmergeable", label=record.label)
    crew.run.doing = Phrase("code-merging")
    landing = asyncio.ensure_future(_land(crew, commit))
    try:
        await asyncio.shield(landing)
    except asyncio.CancelledError:  # `/stop` must not leave a merged change recorded as unmerged
        await asyncio.gather(landing, return_exceptions=True)
        raise


async def reject(crew: Crew) -> None:
    async with crew.writing():
        crew.record.verdict = Verdict.REJECTED


async def sweep(crew: Crew) -> None:
    """An erasure reaches only the tables, so the next job removes the branches of erased people's runs."""
    async with crew.reading() as records:
        abandoned = await records.code.find(Verdict.ABANDONED)
    for record in abandoned:
        if record.repository == crew.record.repository:
            await remove_branches(crew, record)
            record.verdict = Verdict.REJECTED
            async with crew.writing() as records:
                await records.code.update(record)


async def _land(crew: Crew, commit: str) -> None:
    notes = await crew.repository.land(commit, Approver(crew.run.job.address, crew.language))
    async with crew.writing() as records:
        await records.code.keep_paper(crew.record, "landed", Landed(tuple(map(crew.say, notes))))
        crew.record.verdict = Verdict.MERGED


async def remove_branches(crew: Crew, record: CodeRun) -> None:
    if repository := crew.run.services.workshop.repositories.get(record.repository):
        for suffix in ("", *(f"-{number}" for number in range(1, MOST_PARTS + 1))):
            await repository.remove(record.branch + suffix)
