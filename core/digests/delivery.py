"""The scheduler's job: sends the digests that are due, each once."""

import logging
from datetime import datetime

from core.digests.records import Schedule
from core.digests.report import make_digest
from core.digests.survey import Audience
from core.events import Address
from core.preferences import Preference
from core.recurrence import next_run
from core.services import Services
from core.team.people import is_admitted

log = logging.getLogger(__name__)


async def send_due_digests(services: Services) -> None:
    """However many runs were missed, one digest catches up with them."""
    now = services.now()
    async with services.store.reading() as records:
        due = await records.schedules.due(now, services.courier.platforms)
    for schedule in due:
        try:
            await _send(services, schedule, now)
        except Exception:  # it stays due, and the other chats still get theirs
            log.exception("The digest for %s failed", schedule.conversation.key)


async def _send(services: Services, schedule: Schedule, now: datetime) -> None:
    """Two processes may both make it; only the one that claims the run posts it."""
    audience = Audience(schedule.conversation, schedule.zone, schedule.language, schedule.person)
    # One that could not arrive is not made, so the next that can will cover its period.
    wanted = not services.courier.chats.is_shut_out(audience.to) and await _may_read(services, audience)
    digest = await make_digest(services, audience, Preference.DIGEST_SENT) if wanted else None
    async with services.store.writing() as records:
        claimed = await records.schedules.claim(schedule, next_run(schedule.cron, schedule.zone, now))
        if not claimed or digest is None:
            return
        await digest.settle(records)
        for reply in digest.replies:
            await records.outbox.add(Address(audience.to, channel=schedule.channel), reply)
    services.courier.call(audience.to)


async def _may_read(services: Services, audience: Audience) -> bool:
    """Someone who is no longer admitted gets neither their personal digest nor their private chat's."""
    async with services.store.reading() as records:
        members = await records.members.of([audience.conversation.whole_chat.key])
        private = audience.person or any(one.person == audience.you for one in members)
        return not private or await is_admitted(services, records, audience.you)
