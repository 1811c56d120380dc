"""The scheduler's job: sends the reminders that are due, each once."""

import logging
from dataclasses import replace
from datetime import datetime, timedelta

from core.events import Address, Conversation
from core.organizer.moments import moment
from core.organizer.records import Reminder
from core.preferences import Preference
from core.recurrence import next_run
from core.replies import Button, Reply
from core.richtext import RichText, Span, Style
from core.services import Services
from core.team.people import is_admitted
from core.texts import Phrase

log = logging.getLogger(__name__)

LATE = timedelta(minutes=1)
MOST_AT_ONCE = 500  # the next tick takes the rest


async def send_due_reminders(services: Services) -> None:
    """However many of its times were missed, a reminder fires once."""
    now = services.now()
    async with services.store.reading() as records:
        due = await records.organizer.due(now, services.courier.platforms, MOST_AT_ONCE)
    for reminder in due:
        try:
            await _fire(services, reminder, now)
        except Exception:  # it stays due, and the others still go
            log.exception("Reminder %s of %s failed", reminder.label, reminder.chat)


async def _fire(services: Services, seen: Reminder, now: datetime) -> None:
    to = Conversation.from_key(seen.conversation)
    async with services.store.writing() as records:
        # Writers are serial across processes, so only the first to come finds it still due.
        reminder = await records.organizer.get(Reminder, seen.chat, seen.number)
        if not reminder or not reminder.due or reminder.due > now:
            return
        moved = _moved_on(reminder, now)
        await records.organizer.put(moved)
        is_futile = reminder.rule and services.courier.chats.is_shut_out(to)
        if is_futile or not await is_admitted(services, records, reminder.person):
            return
        language = await records.preferences.get(Preference.LANGUAGE, reminder.person) or reminder.language
        late = reminder.due if now - reminder.due > LATE else None
        await records.outbox.add(Address(to, channel=reminder.channel), _reply(moved, late, language))
    services.courier.call(to)


def _moved_on(reminder: Reminder, now: datetime) -> Reminder:
    if not reminder.rule or not reminder.planned:
        return replace(reminder, due=None, fired=now)
    due = reminder.planned if reminder.planned > now else next_run(reminder.rule, reminder.zone, now)
    return replace(reminder, due=due, planned=due, fired=now)


def _reply(reminder: Reminder, late: datetime | None, language: str) -> Reply:
    label, zone = reminder.label, reminder.zone
    parts = [Phrase("remind-fires", label=label, text=reminder.text)]
    parts += [Phrase("remind-late", at=moment(late, zone))] if late else []
    parts += [Phrase("remind-next", at=moment(reminder.due, zone))] if reminder.due else []
    offers = {
        "button-done": f"/remind done {label}",
        "button-snooze-minutes": f"/remind snooze {label} 10 minutes",
        "button-snooze-hour": f"/remind snooze {label} 1 hour",
    }
    if reminder.rule:
        offers["button-stop-repeating"] = f"/remind cancel {label}"
    else:
        offers["button-snooze-day"] = f"/remind snooze {label} 1 day"
    buttons = tuple(Button(Phrase(name).plain(language), command) for name, command in offers.items())
    text = RichText.join("\n\n", (part.rich(language) for part in parts))
    return Reply(text if reminder.private else RichText.join(" ", (_mention(reminder), text)), buttons)


def _mention(reminder: Reminder) -> RichText:
    """So that its author hears of it in a muted group."""
    person_id = reminder.person.partition(":")[2]
    return RichText((Span(reminder.name or person_id, frozenset({Style.MENTION}), person_id),))
