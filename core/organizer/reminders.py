"""Setting a reminder, asking about its time, and changing it."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from core.commands.table import split_word
from core.organizer import items
from core.organizer.clock import own_zone, sent_at, zone_of
from core.organizer.moments import brief, moment, repetition
from core.organizer.records import Option, Reminder
from core.organizer.when.answers import answered
from core.organizer.when.finding import Found, find_time, whole_time
from core.organizer.when.moving import is_delay, readings
from core.organizer.when.resolving import resolve
from core.paging import say_page
from core.recurrence import next_run
from core.replies import Button
from core.richtext import excerpt
from core.store import Records
from core.texts import Phrase, Refusal, language_of
from core.turn import Turn

MOST_REMINDERS = 200  # of one person in one chat
KEPT_AFTER = timedelta(days=30)  # so long can one that has fired be snoozed
USUAL_SNOOZE = "10 minutes"


async def remind(turn: Turn, words: str) -> None:
    first, rest = split_word(words)
    words = rest if first.lower().rstrip(",:") in ("me", "us", "мне", "нам") else words
    if items.asks_for_list(words):
        await show(turn, "")
    else:
        items.refuse_unknown_verb(Reminder, words, "remind")
        await add(turn, find_time(items.fitting(words)))


async def add(turn: Turn, found: Found) -> None:
    text = found.text or excerpt(turn.event.quote, items.LONGEST_TEXT // 2)
    async with turn.commit() as records:
        earlier, zone = await items.being_edited(turn, records, Reminder), await zone_of(turn, records)
        if earlier and earlier.closed:
            raise Refusal("remind-closed", label=earlier.label)
        reminder = replace(earlier, text=text) if earlier else await _new(turn, records, text, zone)
        options = _options(turn, found, reminder.at, zone)
        if earlier and any(_is_as_planned(earlier, one) for one in options):
            await records.organizer.put(reminder)  # only the words are new, so it does not fire again
            turn.say(_standing(turn, reminder))
            return
        if earlier and options and options[0].due <= turn.services.now():
            options = _options(turn, found, turn.services.now().replace(microsecond=0), zone)
        await _settle(turn, records, replace(reminder, due=None, planned=None, rule=""), options)


async def choose(turn: Turn, words: str) -> None:
    async with turn.commit() as records:
        reminder, rest = await _own(turn, records, words)
        answer, _, stamp = rest.partition(" #")
        if not reminder.asked:
            turn.say(_standing(turn, reminder))
            return
        is_stale = stamp and stamp != _stamp(reminder.options)
        options = None if is_stale else answered(answer, reminder.options, sent_at(turn), reminder.zone)
        if options is None:
            _ask(turn, reminder)
        else:
            await _settle(turn, records, reminder, _ahead(turn, options))


async def take_answer(turn: Turn, reminder: Reminder, words: str) -> bool:
    """False if the words do not answer the question about it."""
    if answered(words, reminder.options, sent_at(turn), reminder.zone) is None:
        return False
    await choose(turn, f"{reminder.label} {words}")
    return True


async def snooze(turn: Turn, words: str) -> None:
    async with turn.commit() as records:
        reminder, rest = await _own(turn, records, await _labelled(turn, records, words))
        if not (when := whole_time(items.fitting(rest) or USUAL_SNOOZE)):
            raise Refusal("when-unclear", words=excerpt(rest))
        whens, start, zone = [when], sent_at(turn), await zone_of(turn, records)
        if reminder.due and not reminder.fired and not reminder.rule:
            whens = readings(when, reminder.due, zone)
            start = reminder.due if is_delay(when, rest) else start
        options = resolve(whens, start, zone, russian=not rest.isascii())
        await _settle(turn, records, reminder, options)


async def finish(turn: Turn, words: str) -> None:
    async with turn.commit() as records:
        reminder, _ = await _own(turn, records, words)
        if not reminder.rule or not reminder.planned:
            await _close(records, reminder)
            turn.say(Phrase("remind-done", label=reminder.label))
            return
        due = next_run(reminder.rule, reminder.zone, turn.services.now())
        due = max(due, reminder.planned)
        await records.organizer.put(replace(reminder, due=due, planned=due, asked=None, options=()))
        again = Phrase("remind-done-for-now", label=reminder.label, at=moment(due, reminder.zone))
        turn.say(again, buttons=[turn.button("button-stop-repeating", f"/remind cancel {reminder.label}")])


async def cancel(turn: Turn, words: str) -> None:
    async with turn.commit() as records:
        if words.lower() in ("all", "все", "всё"):
            own = await records.organizer.reminders(items.chat_of(turn), turn.event.sender.key)
            for one in own:
                await _close(records, one)
            turn.say(Phrase("remind-cancelled-all", count=len(own)))
            return
        reminder, _ = await items.named(turn, records, Reminder, words)
        items.require_author(turn, reminder)
        if reminder.closed:
            raise Refusal("remind-closed", label=reminder.label)
        await _close(records, reminder)
        turn.say(Phrase("remind-cancelled", label=reminder.label, text=excerpt(reminder.text) or "—"))


async def show(turn: Turn, page: str) -> None:
    async with turn.services.store.reading() as records:
        own = await records.organizer.reminders(items.chat_of(turn), turn.event.sender.key)
    if not own:
        turn.say(Phrase("reminders-none"), Phrase("remind-usage"))
        return
    lines = [
        Phrase("reminders-line", label=one.label, when=_time(turn, one), text=excerpt(one.text, 120) or "—")
        for one in sorted(own, key=lambda one: (one.due is None, one.due or one.at))
    ]
    await say_page(turn, turn.text(Phrase("reminders-title")), turn.lines(lines), "/reminders", page)


async def _new(turn: Turn, records: Records, text: str, zone: str) -> Reminder:
    chat, event = items.chat_of(turn), turn.event
    await records.organizer.forget_spent(chat, turn.services.now() - KEPT_AFTER)
    if len(await records.organizer.reminders(chat, event.sender.key)) >= MOST_REMINDERS:
        raise Refusal("item-too-many", limit=MOST_REMINDERS, list=Reminder.listed)
    return Reminder(
        **items.origin(turn),
        number=await items.next_number(turn, records, Reminder),
        text=text,
        at=turn.services.now().replace(microsecond=0) if event.edited else sent_at(turn),
        message=event.message_id,
        conversation=turn.conversation.key,
        channel=event.address.channel,
        private=event.private,
        language=turn.language,
        zone=zone,
    )


def _options(turn: Turn, found: Found, said: datetime, zone: str) -> list[Option]:
    russian = not turn.event.text.isascii() and "ru" in (language_of(turn.event.text), turn.language)
    return resolve(found.whens, said, zone, russian=russian) if found.whens else []


def _is_as_planned(reminder: Reminder, option: Option) -> bool:
    return option.rule == reminder.rule and bool(
        option.due == reminder.planned or (option.rule and reminder.fired)
    )


def _ahead(turn: Turn, options: list[Option]) -> list[Option]:
    """A question may be answered long after it was asked."""
    now = turn.services.now()
    options = [
        replace(one, due=next_run(one.rule, one.zone, now)) if one.rule and one.due <= now else one
        for one in options
    ]
    if options and options[-1].due <= sent_at(turn):
        raise Refusal("when-past", at=moment(options[-1].due, options[-1].zone))
    return options


async def _own(turn: Turn, records: Records, words: str) -> tuple[Reminder, str]:
    reminder, rest = await items.named(turn, records, Reminder, words)
    if reminder.person != turn.event.sender.key:
        raise Refusal("remind-not-yours", name=reminder.name)
    if reminder.closed:
        raise Refusal("remind-closed", label=reminder.label)
    return reminder, rest


async def _labelled(turn: Turn, records: Records, words: str) -> str:
    """Without a label, the words are about the reminder that they reply to, or else the last that fired."""
    if items.split_label(Reminder, words, bare=not whole_time(words) or words.isdigit())[0] is not None:
        return words
    if quoted := re.search(r"\bR\d+", turn.event.replies_to):
        return f"{quoted[0]} {words}"
    last = await records.organizer.last_fired(items.chat_of(turn), turn.event.sender.key)
    return f"{last.label} {words}" if last else ""


async def _close(records: Records, reminder: Reminder) -> None:
    """The row stays for a while, so that an edit of its message does not set it anew."""
    await records.organizer.put(replace(reminder, text="", closed=True, due=None, asked=None, options=()))


async def _settle(turn: Turn, records: Records, reminder: Reminder, options: Sequence[Option]) -> None:
    """Sets the only reading, or asks. Until the answer, a time that it already has stays."""
    if len(options) != 1:
        reminder = replace(reminder, asked=turn.services.now(), options=tuple(options))
        await records.organizer.put(reminder)
        _ask(turn, reminder)
        return
    [option] = options
    reminder = replace(reminder, due=option.due, asked=None, options=())
    if option.rule or not reminder.rule:
        reminder = replace(reminder, rule=option.rule, zone=option.zone)
        reminder = replace(reminder, planned=option.due if option.rule else reminder.planned or option.due)
    await records.organizer.put(reminder)
    is_first = reminder.number == 1 and reminder.planned == option.due and not await own_zone(turn, records)
    turn.say(
        _standing(turn, reminder),
        *([Phrase("zone-how")] if is_first else []),
        buttons=[turn.button("button-remind-cancel", f"/remind cancel {reminder.label}")],
    )


def _ask(turn: Turn, reminder: Reminder) -> None:
    label, text, options = reminder.label, excerpt(reminder.text) or "—", reminder.options
    drop = [] if reminder.due else [turn.button("button-remind-cancel", f"/remind cancel {label}")]
    if not options:
        turn.say(Phrase("remind-when", label=label, text=text), buttons=drop)
        return
    lines = [
        Phrase("remind-option", number=n, when=_described(turn, one)) for n, one in enumerate(options, 1)
    ]
    buttons = [
        Button(
            f"{n}. {brief(one.due, one.zone).plain(turn.language)}",
            f"/remind choose {label} {n} #{_stamp(options)}",
        )
        for n, one in enumerate(options, 1)
    ]
    question = Phrase("remind-which", label=label, text=text)
    turn.say(question, turn.lines(lines), Phrase("remind-how-to-answer"), buttons=buttons + drop)


def _stamp(options: Sequence[Option]) -> str:
    """Tells a button of this question from one of an earlier question about the same reminder."""
    return f"{zlib.crc32(str([(one.due.timestamp(), one.rule) for one in options]).encode()) % 0x10000:04x}"


def _described(turn: Turn, option: Option) -> Phrase:
    at = moment(option.due, option.zone)
    return (
        Phrase("remind-repeating", at=at, repeats=repetition(option.rule, turn.language))
        if option.rule
        else at
    )


def _time(turn: Turn, reminder: Reminder) -> Phrase:
    if reminder.due:
        return _described(turn, Option(reminder.due, reminder.zone, reminder.rule))
    return Phrase("remind-no-time", label=reminder.label)


def _standing(turn: Turn, reminder: Reminder) -> Phrase:
    if not reminder.due:
        return Phrase("remind-has-fired", label=reminder.label)
    return Phrase("remind-set", label=reminder.label, when=_time(turn, reminder), text=reminder.text)
