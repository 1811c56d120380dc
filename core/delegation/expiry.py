"""Ends the waits that no owner has answered."""

from dataclasses import replace

from core.delegation.journal import Ending, Fate
from core.delivery.desk import Desk
from core.services import Services


async def expire_actions(services: Services, desk: Desk) -> None:
    async with services.store.reading() as records:
        due = [one for one in await records.delegation.waiting() if one.expires <= services.now()]
    for action in due:
        from core.delegation.approvals import go_on  # most installations never need it

        job = None
        async with services.store.writing() as records:
            mission = await records.delegation.get(action.mission)
            last = mission.journal.steps[-1] if mission else None
            is_waiting = last is not None and (last.action, last.fate) == (action.id, Fate.WAITING)
            if mission and is_waiting and not await records.jobs.get(mission.job):
                journal = replace(mission.journal.amended(fate=Fate.EXPIRED), ending=Ending.UNANSWERED)
                job = await go_on(records, mission, journal)
        if job:
            desk.jobs.dispatch(job)
