"""One waking: code finds what is due and tells the chat. Only then is the model given a turn."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from core.connectors.toolbox import Priority
from core.delegation.starting import REPORTS, UNPROMPTED_REPORTS
from core.delivery.desk import Desk
from core.heartbeat.budget import is_spent
from core.heartbeat.bus import entitled
from core.heartbeat.drives import LOOK_AHEAD, Needs, needs_of, raise_events
from core.heartbeat.hours import after_quiet
from core.heartbeat.notice import for_the_model, notice
from core.heartbeat.records import Heartbeat, Kind, Signal, Stage
from core.heartbeat.thinking import add_thought
from core.jobs.records import Job
from core.preferences import Preference
from core.replies import Reply
from core.services import Services
from core.store import Records, StoreUnavailable
from core.team.people import is_admitted

log = logging.getLogger(__name__)

MOST_TOLD = 500  # in one waking
NAP = 120  # seconds between looks at a model that people are using, or at the rest of a flood
BREATH = timedelta(seconds=2)  # between looks at a chat that has not yet been sent all that it was told
PATIENCE = timedelta(minutes=30)  # after which the job queues behind them all the same


@dataclass(frozen=True)
class Waking:
    reply: Reply | None = None
    job: Job | None = None


async def attend_to(services: Services, desk: Desk, due: Sequence[Heartbeat]) -> None:
    """Most have nothing due. Finding that out takes no lock, and they all share one commit."""
    idle = []
    for heartbeat in due:
        try:
            if moved := await _if_idle(services, heartbeat):
                idle.append((heartbeat, moved))
            else:
                await _attend(services, desk, heartbeat.chat)
        except StoreUnavailable:
            raise
        except Exception:  # its events wait, and the other chats still wake
            log.exception("The heartbeat of %s failed", heartbeat.chat)
            await _put_off(services, heartbeat.chat)
    if idle:
        async with services.store.writing() as records:
            await records.heartbeat.sleep_on(idle)


async def wake(services: Services, records: Records, heartbeat: Heartbeat, *, asked: bool = False) -> Waking:
    """Within the caller's transaction, which is to post the reply too. A person may ask at any hour."""
    now = services.now()
    needs = await needs_of(records, heartbeat, now)
    heartbeat, waking = await raise_events(records, heartbeat, needs), Waking()
    if asked or (heartbeat.wakes and heartbeat.wakes <= now):
        heartbeat = await up_to_date(records, heartbeat)
        if not asked and (morning := after_quiet(heartbeat, now)) > now:
            heartbeat = replace(heartbeat, wakes=morning)
        elif not await _is_heard(services, records, heartbeat):
            heartbeat = asleep(heartbeat, now)
        elif not asked and await records.outbox.waiting(heartbeat.address.conversation):
            # A messenger takes only so many messages a minute, and people's replies would queue behind ours.
            heartbeat = replace(heartbeat, wakes=now + BREATH)
        else:
            await _drop_barred(services, records, heartbeat.chat)
            heartbeat, waking = await _act(services, records, asleep(heartbeat, now), needs, asked)
    await records.heartbeat.put(heartbeat)
    return waking


def asleep(heartbeat: Heartbeat, now: datetime) -> Heartbeat:
    return replace(heartbeat, wakes=now + timedelta(seconds=heartbeat.seconds))


async def up_to_date(records: Records, heartbeat: Heartbeat) -> Heartbeat:
    """With the language and the zone that its keeper has chosen since."""
    language = await records.preferences.get(Preference.LANGUAGE, heartbeat.person)
    zone = (
        None
        if heartbeat.zone_is_fixed
        else await records.preferences.get(Preference.TIME_ZONE, heartbeat.person)
    )
    return replace(heartbeat, language=language or heartbeat.language, zone=zone or heartbeat.zone)


async def _if_idle(services: Services, heartbeat: Heartbeat) -> Heartbeat | None:
    now = services.now()
    async with services.store.reading() as records:
        if await records.heartbeat.open_signals(heartbeat.chat, 1):
            return None
        needs = await needs_of(records, heartbeat, now)
    if needs.matters:
        return None
    has_woken = heartbeat.wakes and heartbeat.wakes <= now
    return replace(asleep(heartbeat, now) if has_woken else heartbeat, stirs=needs.stirs)


async def _attend(services: Services, desk: Desk, chat: str) -> None:
    async with services.store.writing() as records:
        # Writers are serial across processes, so only the first to come finds its sleep over.
        if not (heartbeat := await records.heartbeat.get(chat)) or not heartbeat.wakes:
            return
        waking = await wake(services, records, heartbeat)
        if waking.reply:
            await records.outbox.add(heartbeat.address, waking.reply)
    if waking.reply:
        services.courier.call(heartbeat.address.conversation)
    if waking.job:
        desk.jobs.dispatch(waking.job)


async def _put_off(services: Services, chat: str) -> None:
    async with services.store.writing() as records:
        if (heartbeat := await records.heartbeat.get(chat)) and heartbeat.wakes:
            now = services.now()
            await records.heartbeat.put(replace(asleep(heartbeat, now), stirs=now + LOOK_AHEAD))


async def _is_heard(services: Services, records: Records, heartbeat: Heartbeat) -> bool:
    is_shut_out = services.courier.chats.is_shut_out(heartbeat.whole_chat)
    return not is_shut_out and await is_admitted(services, records, heartbeat.person)


async def _drop_barred(services: Services, records: Records, chat: str) -> None:
    """The owner who asked for a private source may have lost their rights while its news waited."""
    followed = await records.heartbeat.followed(chat)
    for one in {*followed} - {*await entitled(services, records, followed)}:
        await records.heartbeat.drop_signals(chat, one.source, Kind.NEWS, Kind.FAULT)


async def _act(
    services: Services, records: Records, heartbeat: Heartbeat, needs: Needs, asked: bool
) -> tuple[Heartbeat, Waking]:
    now, spent = needs.now, is_spent(heartbeat, needs.now)
    signals = await records.heartbeat.open_signals(heartbeat.chat, MOST_TOLD)
    # A sub-agent posts its own report.
    fresh = [
        one
        for one in signals
        if one.stage is Stage.WAITING and one.source not in (REPORTS, UNPROMPTED_REPORTS)
    ]
    reply = (
        notice(heartbeat, fresh, needs.matters, is_spent=bool(heartbeat.budget and spent)) if fresh else None
    )
    told = [_told(one, heartbeat, needs) if one.stage is Stage.WAITING else one for one in signals]
    matters = [] if spent else [one for one in told if one.kind is not Kind.FAULT]
    job, is_flood = None, len(signals) == MOST_TOLD
    held = bool(matters) and not is_flood and await _must_wait(services, records, heartbeat, matters, asked)
    if held or is_flood:
        heartbeat = replace(heartbeat, wakes=now + timedelta(seconds=min(heartbeat.seconds, NAP)))
    if matters and not held:
        heartbeat, job = await add_thought(services, records, heartbeat, matters, asked=asked)
    for before, one in zip(signals, told, strict=True):
        after = one if held and one.kind is not Kind.FAULT else replace(one, stage=Stage.DONE, text="")
        if after != before:
            await records.heartbeat.put(after)
    if fresh:  # the needs that were full have begun to grow again
        heartbeat = replace(heartbeat, stirs=(await needs_of(records, heartbeat, now)).stirs)
    return heartbeat, Waking(reply, job)


def _told(signal: Signal, heartbeat: Heartbeat, needs: Needs) -> Signal:
    text = for_the_model(signal, needs.matters, heartbeat.language)
    return replace(signal, stage=Stage.TOLD, text=text, told=needs.now, times=signal.times + 1)


async def _must_wait(
    services: Services, records: Records, heartbeat: Heartbeat, matters: Sequence[Signal], asked: bool
) -> bool:
    """A call of its own would evict the cached prompt of whoever is talking to the model."""
    if heartbeat.job and await records.jobs.get(heartbeat.job):
        return True
    long_ago = services.now() - PATIENCE
    is_pressing = any(
        one.priority is Priority.CRITICAL or (one.told and one.told <= long_ago) for one in matters
    )
    return not (asked or is_pressing or services.caller.idle)
