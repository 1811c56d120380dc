"""Changing a chat's heartbeat. Whoever sets it up keeps it, and only they or an owner may change it."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from core.access.records import Standing
from core.commands.table import split_word
from core.heartbeat import snapshots
from core.heartbeat.budget import spent_today
from core.heartbeat.drives import BUILT_IN, drives_of
from core.heartbeat.hours import read_quiet
from core.heartbeat.lengths import DAY, MINUTE, length, split_length
from core.heartbeat.records import Drive, Following, Heartbeat, Kind
from core.heartbeat.status import drive_line, heartbeat_of, quiet_line, say_status, show_drives, show_sources
from core.heartbeat.waking import asleep, wake
from core.organizer.clock import zone_of
from core.organizer.items import fitting
from core.store import Records
from core.team.people import is_admitted
from core.texts import Phrase, Refusal
from core.turn import Turn
from core.zones import read_zone

SLEEPS, NEEDS = (MINUTE, DAY), (MINUTE, 31 * DAY)  # the shortest and the longest
MOST_NEEDS = 10
MOST_CALLS = 100_000

_OFF, _ON = ("off", "none", "выкл", "нет"), ("on", "default", "вкл")
_ADD, _REMOVE = ("add", "добавить"), ("remove", "delete", "удалить")


@dataclass
class _Change:
    records: Records
    heartbeat: Heartbeat


@asynccontextmanager
async def _changing(turn: Turn, *, hint: bool = True) -> AsyncIterator[_Change]:
    """The turn's commit. It stores the heartbeat as it is left."""
    async with turn.commit() as records:
        heartbeat = await heartbeat_of(turn, records)
        if not await is_admitted(turn.services, records, heartbeat.person):
            heartbeat = _taken_over(turn, heartbeat)
        if heartbeat.person != turn.event.sender.key and turn.standing < Standing.OWNER:
            raise Refusal("heartbeat-not-yours", name=heartbeat.name)
        yield (change := _Change(records, heartbeat))
        await records.heartbeat.put(change.heartbeat)
        if hint and not change.heartbeat.wakes:
            turn.say(
                Phrase("heartbeat-still-off"), buttons=[turn.button("heartbeat-button-on", "/heartbeat on")]
            )


def _taken_over(turn: Turn, heartbeat: Heartbeat) -> Heartbeat:
    sender = turn.event.sender
    return replace(heartbeat, person=sender.key, name=sender.name, language=turn.language)


async def switch_on(turn: Turn, words: str) -> None:
    seconds, now = _whole_length(words, SLEEPS, "heartbeat-on-usage") if words else None, turn.services.now()
    async with _changing(turn) as change:
        heartbeat = replace(
            _taken_over(turn, change.heartbeat),
            conversation=turn.conversation.key,
            channel=turn.event.address.channel,
            seconds=seconds or change.heartbeat.seconds,
            stirs=now,
        )
        if not heartbeat.zone_is_fixed:
            heartbeat = replace(heartbeat, zone=await zone_of(turn, change.records))
        if seconds or not heartbeat.wakes:
            heartbeat = asleep(heartbeat, now)
        await _switched(turn, change, heartbeat)
        await say_status(turn, change.records, heartbeat)


async def switch_off(turn: Turn, _: str) -> None:
    async with turn.services.store.reading() as records:
        if not (heartbeat := await heartbeat_of(turn, records)).wakes:
            await say_status(turn, records, heartbeat)
            return
    async with _changing(turn, hint=False) as change:
        await _switched(turn, change, replace(change.heartbeat, wakes=None, stirs=None))
        if job := await change.records.jobs.get(change.heartbeat.job):
            await change.records.jobs.note_stopped(job)
        turn.say(Phrase("heartbeat-stopped"))
    if job:
        turn.desk.jobs.stop(job)


async def _switched(turn: Turn, change: _Change, heartbeat: Heartbeat) -> None:
    change.heartbeat = heartbeat
    await change.records.heartbeat.put(heartbeat)
    for one in await change.records.heartbeat.followed(heartbeat.chat):
        await snapshots.settle(turn.services, change.records, one.source)


async def wake_now(turn: Turn, _: str) -> None:
    async with turn.commit() as records:
        heartbeat = await heartbeat_of(turn, records)
        if not heartbeat.wakes or not await is_admitted(turn.services, records, heartbeat.person):
            await say_status(turn, records, heartbeat)
            return
        waking = await wake(turn.services, records, heartbeat, asked=True)
        if reply := waking.reply:
            turn.say(reply.text, buttons=reply.buttons, file=reply.file)
        else:
            turn.say(Phrase("heartbeat-looking" if waking.job else "heartbeat-nothing-due"))
    if waking.job:
        turn.desk.jobs.dispatch(waking.job)


async def set_quiet(turn: Turn, words: str) -> None:
    quiet, named = ("", "") if words.lower() in _OFF else read_quiet(words)
    zone = read_zone(named) if named else None
    if named and not zone:
        raise Refusal("zone-unknown", zone=named[:60])
    async with _changing(turn) as change:
        heartbeat = replace(change.heartbeat, quiet=quiet)
        if zone:
            heartbeat = replace(heartbeat, zone=zone, zone_is_fixed=True)
        if heartbeat.wakes and change.heartbeat.quiet:  # it may be sleeping through the former ones
            heartbeat = replace(heartbeat, wakes=turn.services.now())
        change.heartbeat = heartbeat
        turn.say(quiet_line(heartbeat))


async def set_budget(turn: Turn, words: str) -> None:
    if not re.fullmatch(r"[0-9]{1,6}", words) or int(words) > MOST_CALLS:
        raise Refusal("heartbeat-budget-usage")
    if int(words) > turn.services.pulse.budget and turn.standing < Standing.OWNER:
        raise Refusal("heartbeat-budget-limit", limit=turn.services.pulse.budget)
    async with _changing(turn) as change:
        heartbeat = change.heartbeat = replace(change.heartbeat, budget=int(words))
        spent = spent_today(heartbeat, turn.services.now())
        turn.say(Phrase("heartbeat-budget", spent=spent, budget=heartbeat.budget))


async def set_instruction(turn: Turn, words: str) -> None:
    if not words:
        raise Refusal("heartbeat-instruction-usage")
    text = "" if words.lower() in _OFF else fitting(words)
    async with _changing(turn) as change:
        change.heartbeat = replace(
            change.heartbeat, instruction=text, instructor=turn.event.sender.key if text else ""
        )
        if text:
            turn.say(Phrase("heartbeat-instruction", text=text), Phrase("heartbeat-instruction-hint"))
        else:
            turn.say(Phrase("heartbeat-no-instruction"))


async def set_drive(turn: Turn, words: str) -> None:
    first, rest = split_word(words)
    if not words:
        await show_drives(turn, "")
        return
    async with _changing(turn) as change:
        records, chat = change.records, change.heartbeat.chat
        drives = await drives_of(records, chat)
        if first.lower() in _REMOVE:
            if not (drive := _named(drives, rest)).need:
                raise Refusal("heartbeat-drive-built-in", name=drive.name)
            await records.heartbeat.remove(drive)
            await records.heartbeat.drop_signals(chat, drive.name, Kind.DRIVE)
            turn.say(Phrase("heartbeat-drive-removed", name=drive.name))
        else:
            is_new = first.lower() in _ADD
            drive = _added(turn, drives, rest) if is_new else _tuned(_named(drives, first), rest)
            await records.heartbeat.put(drive)
            if is_new:  # its label may have been another's
                await records.heartbeat.drop_signals(chat, drive.name, Kind.DRIVE)
            turn.say(drive_line(drive))
        if change.heartbeat.wakes:
            change.heartbeat = replace(change.heartbeat, stirs=turn.services.now())


def _named(drives: list[Drive], name: str) -> Drive:
    if not (found := [one for one in drives if one.name.lower() == name.lower()]):
        raise Refusal("heartbeat-drive-unknown", name=name[:60], names=", ".join(one.name for one in drives))
    return found[0]


def _added(turn: Turn, drives: list[Drive], words: str) -> Drive:
    seconds, need = split_length(words)
    if seconds is None or not need:
        raise Refusal("heartbeat-drive-usage")
    numbers = [int(one.name[1:]) for one in drives if one.need]
    if len(numbers) >= MOST_NEEDS:
        raise Refusal("heartbeat-drives-full", limit=MOST_NEEDS)
    return Drive(
        chat=turn.conversation.whole_chat.key,
        name=f"N{max(numbers, default=0) + 1}",
        seconds=_within(seconds, NEEDS),
        need=" ".join(fitting(need).split()),
        person=turn.event.sender.key,
        since=turn.services.now(),
    )


def _tuned(drive: Drive, words: str) -> Drive:
    if words.lower() in _OFF:
        return replace(drive, seconds=0)
    if words.lower() in _ON:
        if drive.need:
            raise Refusal("heartbeat-drive-no-time", name=drive.name)
        return replace(drive, seconds=BUILT_IN[drive.name][0])
    return replace(drive, seconds=_whole_length(words, NEEDS, "heartbeat-drive-usage"))


async def follow(turn: Turn, name: str) -> None:
    if not name:
        await show_sources(turn)
        return
    sources = turn.services.toolbox.sources
    source = sources.get(name) or next(
        (one for one in sources.values() if one.name.lower() == name.lower()), None
    )
    if not source or (source.private and turn.standing < Standing.OWNER):
        refusal = Refusal(
            "heartbeat-source-unknown", source=name[:60], owner=int(turn.standing is Standing.OWNER)
        )
        raise refusal.offering("heartbeat-button-sources", "/heartbeat sources")
    async with _changing(turn) as change:
        await change.records.heartbeat.put(
            Following(change.heartbeat.chat, source.name, turn.event.sender.key)
        )
        await snapshots.settle(turn.services, change.records, source.name)
        is_exposed = source.private and not turn.event.private
        turn.say(Phrase("heartbeat-following", source=source.name, exposed=int(is_exposed)))


async def unfollow(turn: Turn, name: str) -> None:
    if not name:
        await show_sources(turn)
        return
    async with _changing(turn, hint=False) as change:
        records, chat = change.records, change.heartbeat.chat
        found = [one for one in await records.heartbeat.followed(chat) if one.source.lower() == name.lower()]
        if not found:
            refusal = Refusal("heartbeat-not-following", source=name[:60])
            raise refusal.offering("heartbeat-button-sources", "/heartbeat sources")
        for one in found:
            await records.heartbeat.remove(one)
            await records.heartbeat.drop_signals(chat, one.source, Kind.NEWS, Kind.FAULT)
            await snapshots.settle(turn.services, records, one.source)
        turn.say(Phrase("heartbeat-unfollowed", source=found[0].source))


def _whole_length(words: str, bounds: tuple[int, int], usage: str) -> int:
    seconds, rest = split_length(words)
    if seconds is None or rest:
        raise Refusal(usage)
    return _within(seconds, bounds)


def _within(seconds: int, bounds: tuple[int, int]) -> int:
    if not bounds[0] <= seconds <= bounds[1]:
        raise Refusal("heartbeat-bad-length", shortest=length(bounds[0]), longest=length(bounds[1]))
    return seconds
