"""Needs that grow with time. Each raises an event when it is full, and again at each higher threshold."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from core.connectors.toolbox import Priority
from core.heartbeat.bus import hastened
from core.heartbeat.lengths import DAY, MINUTE
from core.heartbeat.matters import Finder, Matter, overdue_tasks, stalled_reviews
from core.heartbeat.records import Drive, Heartbeat, Kind, Signal, Stage
from core.store import Records
from core.texts import Phrase

BUILT_IN: dict[str, tuple[int, Finder]] = {
    "tasks": (MINUTE, overdue_tasks),
    "reviews": (2 * DAY, stalled_reviews),
}
THRESHOLDS = {1.0: Priority.LOW, 1.5: Priority.MEDIUM, 2.0: Priority.HIGH}
LONGEST_RESPITE = 7 * DAY
LOOK_AHEAD = timedelta(hours=1)  # however long the sleep, a new matter is noticed within this

Key = tuple[str, str]  # a drive's name and a matter's label


@dataclass
class Needs:
    """How a chat's drives stand at one moment."""

    now: datetime
    stirs: datetime  # when the next threshold is crossed
    raised: Mapping[Key, Signal]
    levels: dict[str, float] = field(default_factory=dict)  # each drive's greatest need, 1 being full
    matters: dict[Key, Matter] = field(default_factory=dict)  # those whose need is full
    signals: dict[Key, Signal] = field(default_factory=dict)  # and the events that they call for

    def is_ripe(self, drive: Drive, label: str, since: datetime) -> bool:
        """Telling the chat satisfies a need. For the same matter it then grows half as fast each time."""
        key, span, told, times = (drive.name, label), drive.seconds, None, 0
        if (last := self.raised.get(key)) and last.told and last.told >= since:
            since, told, times = last.told, last.told, last.times
            if not drive.need:
                span = max(span, min(max(span, DAY) * 2 ** (times - 1), LONGEST_RESPITE))
        level = (self.now - since).total_seconds() / span
        self.levels[drive.name] = max(self.levels.get(drive.name, 0), level)
        self.stirs = min(
            [self.stirs, *(since + timedelta(seconds=span * at) for at in THRESHOLDS if at > level)]
        )
        if crossed := [priority for at, priority in THRESHOLDS.items() if at <= level]:
            self.signals[key] = Signal(
                chat=drive.chat,
                kind=Kind.DRIVE,
                source=drive.name,
                id=label,
                text="",
                priority=crossed[-1],
                at=self.now,
                told=told,
                times=times,
            )
        return bool(crossed)


async def drives_of(records: Records, chat: str) -> list[Drive]:
    """The built-in ones come first."""
    drives = {name: Drive(chat=chat, name=name, seconds=seconds) for name, (seconds, _) in BUILT_IN.items()}
    stored = sorted(await records.heartbeat.drives(chat), key=lambda one: (len(one.name), one.name))
    return list((drives | {one.name: one for one in stored}).values())


async def needs_of(records: Records, heartbeat: Heartbeat, now: datetime) -> Needs:
    raised = {(one.source, one.id): one for one in await records.heartbeat.raised(heartbeat.chat)}
    needs = Needs(now, now + LOOK_AHEAD, raised)
    for drive in await drives_of(records, heartbeat.chat):
        if drive.seconds:
            found = await _matters(records, heartbeat, drive, needs)
            needs.matters |= {(drive.name, one.label): one for one in found}
    return needs


async def raise_events(records: Records, heartbeat: Heartbeat, needs: Needs) -> Heartbeat:
    """Also takes back those whose matter was settled before the chat was told."""
    waiting = {key: one for key, one in needs.raised.items() if one.stage is Stage.WAITING}
    for key in waiting.keys() - needs.matters.keys():
        await records.heartbeat.put(replace(waiting[key], stage=Stage.DONE))
    for key in needs.matters:
        signal = needs.signals[key]
        if key not in waiting or waiting[key].priority is not signal.priority:
            await records.heartbeat.put(signal)
            heartbeat = hastened(heartbeat, signal.priority, needs.now)
    return replace(heartbeat, stirs=needs.stirs)


async def _matters(records: Records, heartbeat: Heartbeat, drive: Drive, needs: Needs) -> list[Matter]:
    def is_ripe(label: str, since: datetime) -> bool:
        return needs.is_ripe(drive, label, since)

    if drive.since is None:
        return await BUILT_IN[drive.name][1](records, heartbeat, needs.now + LOOK_AHEAD, is_ripe)
    line = Phrase("heartbeat-need", label=drive.name, text=drive.need)
    return [Matter(drive.name, line)] if is_ripe(drive.name, drive.since) else []
