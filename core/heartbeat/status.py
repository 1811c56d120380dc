"""Showing a chat's heartbeat, its drives and its sources."""

from datetime import datetime

from core.access.records import Standing
from core.connectors.toolbox import translated
from core.heartbeat.budget import spent_today
from core.heartbeat.bus import entitled, standing_of
from core.heartbeat.drives import drives_of, needs_of
from core.heartbeat.hours import after_quiet
from core.heartbeat.lengths import length
from core.heartbeat.records import Drive, Following, Heartbeat, Kind, Stage
from core.heartbeat.waking import MOST_TOLD, up_to_date
from core.organizer.clock import zone_of
from core.organizer.moments import brief, moment
from core.replies import Button, fits_button
from core.store import Records
from core.texts import Phrase, Refusal
from core.turn import Turn
from core.zones import zone_title

MOST_OFFERED = 6


async def heartbeat_of(turn: Turn, records: Records) -> Heartbeat:
    """The chat's own, or the one that it would get from the sender."""
    event, pulse = turn.event, turn.services.pulse
    if stored := await records.heartbeat.get(turn.conversation.whole_chat.key):
        return await up_to_date(records, stored)
    return Heartbeat(
        chat=turn.conversation.whole_chat.key,
        conversation=turn.conversation.key,
        channel=event.address.channel,
        private=event.private,
        person=event.sender.key,
        name=event.sender.name,
        language=turn.language,
        zone=await zone_of(turn, records),
        seconds=pulse.seconds,
        budget=pulse.budget,
    )


async def show_status(turn: Turn, words: str) -> None:
    if words.lower() not in ("", "status", "статус"):
        raise Refusal("heartbeat-usage")
    async with turn.services.store.reading() as records:
        await say_status(turn, records, await heartbeat_of(turn, records))


async def say_status(turn: Turn, records: Records, heartbeat: Heartbeat) -> None:
    if not heartbeat.wakes:
        turn.say(Phrase("heartbeat-is-off"), buttons=[turn.button("heartbeat-button-on", "/heartbeat on")])
        return
    now, zone = turn.services.now(), heartbeat.zone
    wakes = after_quiet(heartbeat, max(heartbeat.wakes, now)).replace(microsecond=0)
    signals = await records.heartbeat.open_signals(heartbeat.chat, MOST_TOLD)
    news = [one.source for one in signals if one.stage is Stage.WAITING and one.kind is not Kind.DRIVE]
    matters = (await needs_of(records, heartbeat, now)).matters
    waiting = list(dict.fromkeys((*news, *(label for _, label in matters))))
    names = ", ".join(waiting[:MOST_OFFERED]) + ("…" if waiting[MOST_OFFERED:] else "")
    followed = ", ".join(one.source for one in await records.heartbeat.followed(heartbeat.chat))
    is_kept = await standing_of(turn.services, records, heartbeat.person) > Standing.STRANGER
    lines = [
        Phrase("heartbeat-is-on", every=length(heartbeat.seconds)),
        Phrase("heartbeat-next", at=moment(wakes, zone)),
        Phrase("heartbeat-pending", count=len(news) + len(matters), names=names),
        Phrase("heartbeat-budget", spent=spent_today(heartbeat, now), budget=heartbeat.budget),
        quiet_line(heartbeat),
        Phrase("heartbeat-follows", sources=followed) if followed else None,
        Phrase("heartbeat-instruction", text=heartbeat.instruction) if heartbeat.instruction else None,
        None if heartbeat.private else Phrase("heartbeat-keeper", name=heartbeat.name),
        None if is_kept else Phrase("heartbeat-unkept"),
    ]
    offers = {"now": "now", "drives": "drives", "sources": "sources"}
    offers |= {} if heartbeat.quiet else {"quiet": "quiet 22:00-08:00"}
    buttons = [
        turn.button(f"heartbeat-button-{name}", f"/heartbeat {words}") for name, words in offers.items()
    ]
    turn.say(turn.lines([line for line in lines if line]), buttons=buttons)


def quiet_line(heartbeat: Heartbeat) -> Phrase:
    if not heartbeat.quiet:
        return Phrase("heartbeat-no-quiet")
    return Phrase("heartbeat-quiet", hours=heartbeat.quiet.replace("-", "–"), zone=zone_title(heartbeat.zone))


async def show_drives(turn: Turn, _: str) -> None:
    async with turn.services.store.reading() as records:
        heartbeat = await heartbeat_of(turn, records)
        levels = (await needs_of(records, heartbeat, turn.services.now())).levels
        drives = await drives_of(records, heartbeat.chat)
    lines = [Phrase("list-item", text=drive_line(one, levels.get(one.name, 0))) for one in drives]
    turn.say(turn.lines([Phrase("heartbeat-drives"), *lines]), Phrase("heartbeat-drive-usage"))


def drive_line(drive: Drive, level: float = 0) -> Phrase:
    state = "on" if drive.seconds else "off"
    about = Phrase("heartbeat-drive-about", name=drive.name, text=drive.need)
    pace = Phrase("heartbeat-drive-pace", state=state, time=length(drive.seconds))
    line = Phrase("heartbeat-drive", name=drive.name, about=about, pace=pace)
    return Phrase("heartbeat-drive-level", drive=line, percent=int(100 * min(level, 1))) if level else line


async def show_sources(turn: Turn, _: str = "") -> None:
    """Which private sources there are is for owners to know."""
    services = turn.services
    async with services.store.reading() as records:
        heartbeat = await heartbeat_of(turn, records)
        followed = await records.heartbeat.followed(heartbeat.chat)
        lines = [await _followed_line(turn, records, one, heartbeat.zone) for one in followed]
    names = {one.source for one in followed}
    others = [
        one
        for name, one in sorted(services.toolbox.sources.items())
        if name not in names and (turn.standing is Standing.OWNER or not one.private)
    ]
    offered = [
        Phrase(
            "heartbeat-source",
            source=one.name,
            about=translated(turn.language, one.about, one.ru),
            private=int(one.private),
        )
        for one in others
    ]
    buttons = [
        Button(one.name, command)
        for one in others[:MOST_OFFERED]
        if fits_button(command := f"/heartbeat follow {one.name}")
    ]
    parts = (("heartbeat-followed", lines), ("heartbeat-offered", offered))
    listed = [turn.lines([Phrase(title), *items]) for title, items in parts if items]
    turn.say(*listed or [turn.text(Phrase("heartbeat-no-sources"))], buttons=buttons)


async def _followed_line(turn: Turn, records: Records, following: Following, zone: str) -> Phrase:
    source = turn.services.toolbox.sources.get(following.source)
    snapshot = await records.heartbeat.snapshot(following.source)
    at: datetime | None = None
    if not source:
        state = "gone"
    elif not await entitled(turn.services, records, [following]):
        state = "barred"
    elif not source.poll:
        state = "pushes"
    elif snapshot and snapshot.failed:
        state, at = "failing", snapshot.failed
    elif snapshot and snapshot.taken:
        state, at = "read", snapshot.taken
    else:
        state = "unread"
    return Phrase(
        "heartbeat-source-state", source=following.source, state=state, at=brief(at, zone) if at else ""
    )
