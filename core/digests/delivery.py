"""The scheduler's job: sends the digests that are due, each once."""

import logging
from datetime import datetime

from core.digests.records import Schedule
from core.digests.report import report
from core.digests.timing import next_run
from core.events import Address
from core.preferences import Preference
from core.replies import Reply
from core.services import Services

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
    to = schedule.conversation
    async with services.store.writing() as records:
        if not await records.schedules.claim(schedule, next_run(schedule.cron, schedule.zone, now)):
            return
        if text := await report(records, to, Preference.DIGEST_SENT, schedule.zone, schedule.language):
            await records.outbox.add(Address(to, channel=schedule.channel), Reply(text))
    services.courier.call(to)
