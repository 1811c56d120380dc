"""Every kind of job. Its name selects the wording of `job-title`."""

from core.drafting.jobs import drafting, reviewing
from core.drafting.requests import summarizing
from core.jobs.run import Run, Work
from core.jobs.runner import Kinds


async def _coding(run: Run) -> Work:
    from core.code.job import Coding  # most installations never need the team's graph

    return await Coding.resumed(run)


async def _delegating(run: Run) -> Work:
    from core.delegation.job import Delegating

    return await Delegating.resumed(run)


async def _thinking(run: Run) -> Work:
    from core.heartbeat.thinking import Thinking

    return await Thinking.resumed(run)


KINDS: Kinds = {
    drafting.KIND: drafting.Drafting.resumed,
    reviewing.KIND: reviewing.Reviewing.resumed,
    summarizing.KIND: summarizing.Summarizing.resumed,
    "code": _coding,
    "delegate": _delegating,
    "heartbeat": _thinking,
}
