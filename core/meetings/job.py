"""Reading a meeting part by part, to catch somebody up or to make its minutes."""

import asyncio
import re
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from core.documents.files import Imported
from core.documents.parsing import parse
from core.documents.records import Card, Stamp
from core.documents.tree import Markup
from core.jobs.commands import add_job, jobs_in_chat, say_started
from core.jobs.run import Run
from core.jobs.views import progress
from core.meetings.account import Account
from core.meetings.finding import meant, silence
from core.meetings.lines import Line, lines_of
from core.meetings.noting import read_part
from core.meetings.parts import plan, stretch
from core.meetings.records import Meeting, Part
from core.meetings.views import Timing, offers
from core.model.roles import Agent
from core.organizer.clock import zone_of
from core.preferences import Preference
from core.replies import Button, Reply
from core.services import Services
from core.store import Records, StoreUnavailable
from core.texts import Phrase, Refusal
from core.turn import Turn

MINUTES, CATCH_UP = "minutes", "catchup"


@dataclass
class State:
    """No words of the meeting: those are deleted with it."""

    meeting: int
    zone: str
    unread: tuple[tuple[float, float], ...]
    document: int | None = None


async def start(turn: Turn, words: str, kind: str) -> None:
    """A catching up that needs one call at most is answered in its turn."""
    if turn.event.attachments:  # or the minutes would be of another meeting
        raise Refusal("meeting-file-first")
    async with turn.services.store.reading() as records:
        meeting, zone = await meant(turn, records, words), await zone_of(turn, records)
        await _refuse_second(turn, records, meeting)
        captions, stored = await records.meetings.captions(meeting), await records.meetings.parts(meeting)
    if not (lines := await asyncio.to_thread(lines_of, captions)):
        raise silence(meeting)
    planned = await asyncio.to_thread(plan, lines, stored, (await turn.window(Agent.SUMMARY)).size)
    unread = [one for one in planned if not one.is_read(stored)]
    if kind == CATCH_UP and len(unread) <= 1:
        ask = partial(turn.ask, agent=Agent.SUMMARY, doing=Phrase("meeting-reading"), show=None)
        read = [await read_part(ask, one) for one in unread]
        await _answer(turn, Timing(meeting, zone), lines, read, len(captions))
        return
    state = State(meeting.id, zone, tuple((one.since, one.until) for one in unread))
    async with turn.commit() as records:
        await _refuse_second(turn, records, meeting)
        job = await add_job(turn, records, kind, state, total=len(unread) + (kind == MINUTES))
        say_started(turn, job)
    turn.desk.jobs.start(job)


async def _answer(turn: Turn, timing: Timing, lines: list[Line], read: list[Part], held: int) -> None:
    async with turn.services.store.writing() as records:
        meeting = await _still_there(turn.services, records, timing.meeting.id)
        if await records.meetings.count(meeting) < held:
            raise StoreUnavailable("a speaker has been erased")  # the turn is run anew
        for part in read:
            await records.meetings.put_part(meeting, part)
        parts = await records.meetings.parts(meeting)
    account = await asyncio.to_thread(Account, timing, lines, parts)
    turn.say(
        *account.catch_up(turn.language), buttons=[turn.button(*one) for one in offers(meeting, MINUTES)]
    )


async def _refuse_second(turn: Turn, records: Records, meeting: Meeting) -> None:
    for job in await jobs_in_chat(turn, records):
        if job.kind in (MINUTES, CATCH_UP) and (await records.jobs.state(job, State)).meeting == meeting.id:
            raise Refusal("meeting-being-read", progress=progress(job))


async def _still_there(services: Services, records: Records, number: int) -> Meeting:
    if not (meeting := await records.meetings.get(number, services.now())):
        raise Refusal("meeting-gone")
    return meeting


class Reading:
    """A step for each part that is unread, and for minutes a last one that makes the document."""

    def __init__(self, run: Run, state: State, meeting: Meeting, lines: list[Line], held: int) -> None:
        self._run, self._state, self._meeting, self._lines = run, state, meeting, lines
        self._timing, self._held = Timing(meeting, state.zone), held

    @classmethod
    async def resumed(cls, run: Run) -> "Reading":
        async with run.services.store.reading() as records:
            state = await records.jobs.state(run.job, State)
            meeting = await _still_there(run.services, records, state.meeting)
            captions = await records.meetings.captions(meeting)
        return cls(run, state, meeting, await asyncio.to_thread(lines_of, captions), len(captions))

    async def step(self) -> None:
        run = self._run
        if run.job.done == len(self._state.unread):
            await self._make_minutes()
            return
        unread = stretch(self._lines, *self._state.unread[run.job.done])
        part = await read_part(partial(run.ask, agent=Agent.SUMMARY, doing=Phrase("meeting-reading")), unread)
        async with run.commit(self._state, step_done=True) as records:
            await self._confirm(records)
            await records.meetings.put_part(self._meeting, part)

    async def _confirm(self, records: Records) -> None:
        """Nothing is stored of captions that were deleted while they were being read."""
        await _still_there(self._run.services, records, self._meeting.id)
        if await records.meetings.count(self._meeting) < self._held:
            raise StoreUnavailable("a speaker has been erased")  # the job reads the rest anew

    async def _account(self) -> Account:
        async with self._run.services.store.reading() as records:
            parts = await records.meetings.parts(self._meeting)
        return await asyncio.to_thread(Account, self._timing, self._lines, parts)

    async def _make_minutes(self) -> None:
        run, account, here = self._run, await self._account(), self._run.job.address.conversation
        if account.is_blank:
            raise Refusal("minutes-unreadable")
        async with run.services.store.reading() as records:
            taken = {card.title for card in await records.documents.cards(here)}
        titles = (f"{account.title} ({copy})" if copy > 1 else account.title for copy in count(1))
        name = next(one for one in titles if one not in taken)
        document = await asyncio.to_thread(lambda: parse(account.markdown(name), Markup.MARKDOWN, name))
        file_name = "-".join(re.findall(r"\w+", name.lower()))[:60] + ".md"
        made = Stamp(run.job.person.key, run.job.person.name, run.services.now(), MINUTES)
        async with run.commit(self._state, step_done=True) as records:
            await self._confirm(records)
            card = await records.documents.add(here, file_name, Imported(document), made)
            # Somebody may be drafting by now, and their next command must not land in the minutes.
            if await self._open_one(records) is None:
                for scope in {here.key, here.whole_chat.key}:
                    await records.preferences.set(Preference.OPEN_DOCUMENT, scope, str(card.id))
            self._state.document = card.id  # the commit stores the state last
        await run.services.search.prepare(card.id, document)

    async def _open_one(self, records: Records) -> Card | None:
        here = self._run.job.address.conversation
        chosen = await records.preferences.get(Preference.OPEN_DOCUMENT, here.key, here.whole_chat.key)
        return await records.documents.card(here, int(chosen)) if chosen else None

    async def report(self) -> Reply:
        run, state, account = self._run, self._state, await self._account()
        if run.job.kind == CATCH_UP and run.job.is_done:
            return run.reply(*account.catch_up(run.language), buttons=offers(self._meeting, MINUTES))
        here = run.job.address.conversation
        async with run.services.store.reading() as records:
            card = await records.documents.card(here, state.document) if state.document else None
            opened = await self._open_one(records)
        if not card:
            again = ("button-continue", f"/meeting {run.job.kind} {self._meeting.label}")
            return run.reply(Phrase("meeting-unfinished"), buttons=[again])
        is_open = opened is not None and opened.id == card.id
        ready = Phrase("minutes-ready", title=card.title, open=int(is_open), number=str(card.id))
        buttons = [("button-minutes-docx", "/export docx"), ("button-open", f"/doc open {card.id}")]
        return replace(
            run.reply(ready, *account.outcome(run.language), self._timing.deletion),
            buttons=tuple(
                Button(Phrase(label).plain(run.language), command, card.id)
                for label, command in buttons[: 1 if is_open else 2]
            ),
        )
