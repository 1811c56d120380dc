"""The job that takes a sub-agent to its report, or to an action that needs an owner."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from core.connectors.toolbox import Item, Priority
from core.conversation.records import Message
from core.conversation.summary import wants_summary
from core.delegation import views
from core.delegation.approvals import put_before_owners, store
from core.delegation.journal import Brief, Ending, Fate, Journal
from core.delegation.links import unlinked
from core.delegation.loop import Loop, failed
from core.delegation.records import Action, Mission
from core.delegation.roles import allowed_tools
from core.delegation.starting import KIND, REPORTS, UNPROMPTED_REPORTS
from core.delegation.transcript import USUAL_WINDOW, prompts
from core.events import Conversation
from core.heartbeat.bus import publish
from core.jobs.run import Run
from core.model.port import ModelDown, ModelNotReady
from core.model.window import Window
from core.recipients import language_for
from core.replies import Reply
from core.store import Records, StoreUnavailable
from core.texts import Phrase, Refusal

LOOK_AGAIN = 0.5  # seconds between looks at the queue
LONGEST_OUTAGE = timedelta(minutes=10)
LOOKS_FOR_TOOLS = 40  # after a restart, a plugin may still be asking its server for them


class Delegating:
    def __init__(self, run: Run, mission: Mission) -> None:
        self._run, self._services, self._mission = run, run.services, mission
        self._has_turn, self._looks_left = False, LOOKS_FOR_TOOLS
        self._reply: Reply | None = None
        self._owes_outcome = False  # an approved action was cut short
        run.own_model = mission.order.model

    @classmethod
    async def resumed(cls, run: Run) -> "Delegating":
        async with run.services.store.reading() as records:
            mission = await records.delegation.get(await records.jobs.state(run.job, int))
        if not mission:
            raise Refusal("job-failed")
        return cls(run, mission)

    async def step(self) -> None:
        journal = self._mission.journal
        if journal.is_over:
            await self._commit(journal)
        elif journal.fate is Fate.STARTED:
            await self._commit(journal.amended(fate=Fate.UNKNOWN), has_outcome=True)
        elif journal.fate is Fate.APPROVED:  # an owner's decision waits for no turn
            loop = await self._loop()
            await self._commit(journal.amended(fate=Fate.STARTED))
            await self._commit(await loop.perform(journal), has_outcome=True)
        else:
            await self._await_turn()
            await self._commit(await self._advanced(journal))

    async def report(self) -> Reply:
        run, mission = self._run, self._mission
        is_stopped = run.job.stopped or run.stop.is_set()
        if not mission.journal.is_over and (is_stopped or mission.journal.fate is not Fate.WAITING):
            self._owes_outcome = mission.journal.fate in (Fate.APPROVED, Fate.STARTED)
            ending = Ending.STOPPED if is_stopped else Ending.FAILED
            self._mission = mission = replace(mission, journal=mission.journal.cut_short(ending))
        async with self._services.store.reading() as records:
            actions = await records.delegation.actions_of(mission)
        self._reply = Reply(views.report(mission, actions, run.language))
        return self._reply

    async def settle(self, records: Records) -> Sequence[Conversation]:
        mission = self._mission
        if mission.journal.fate is Fate.WAITING:
            return await put_before_owners(self._services, records, mission)
        journal, order = replace(mission.journal, unread="", links=()), replace(mission.order, material="")
        closed = replace(mission, is_open=False, journal=journal, order=order)
        action = await store(records, closed)
        if self._reply:
            await self._pass_on(records, self._reply.text.plain)
        return await self._tell_outcome(records, closed, action) if action and self._owes_outcome else ()

    async def _pass_on(self, records: Records, report: str) -> None:
        """To the conversation's history, so that it can be talked about, and to the heartbeat."""
        mission, services, order = self._mission, self._services, self._mission.order
        chat = mission.address.conversation
        asked = Message("user", f"/delegate {order.role} {order.task}", mission.person.key)
        if order.unprompted:  # no person asked, and a model's words must not pass for one's
            asked = Message("user", f"/delegate show {mission.label}", author="")
        said = [asked, Message("assistant", unlinked(report), order.model or KIND)]
        history = [*(await records.messages.history(chat)).messages, *said]
        is_long = wants_summary(Window("", USUAL_WINDOW), history)
        await records.messages.append(chat, said, services.now(), wants_summary=is_long)
        if mission.journal.ending is not Ending.STOPPED:  # or the heartbeat might start the work again
            source = UNPROMPTED_REPORTS if order.unprompted else REPORTS
            await publish(services, records, chat, source, Item(mission.label, report, Priority.HIGH))

    async def _await_turn(self) -> None:
        """The oldest jobs have the turns. All workers read the same table, so nothing needs claiming."""
        services, own = self._services, self._run.job.id
        while not self._has_turn:
            async with services.store.reading() as records:
                jobs = await records.jobs.unfinished(services.courier.platforms)
            ahead = sum(job.kind == KIND and job.id < own for job in jobs)
            self._has_turn = ahead < services.staff.at_once
            if not self._has_turn:
                self._run.doing = Phrase("delegate-queued", ahead=ahead)
                await asyncio.sleep(LOOK_AGAIN)

    async def _advanced(self, journal: Journal) -> Journal:
        mission, now = self._mission, self._services.now
        try:
            return await (await self._loop()).advance(journal)
        except ModelNotReady:
            raise
        except ModelDown as down:
            if mission.down_since and now() - mission.down_since >= LONGEST_OUTAGE:
                return failed(journal, down.phrase.plain(self._run.language))
            if not mission.down_since:
                await self._commit(journal, is_down=True)
            raise

    async def _loop(self) -> Loop:
        """Made for each move, so that a right that is taken away is gone at once."""
        run, mission, order = self._run, self._mission, self._mission.order
        while True:
            async with self._services.store.reading() as records:
                allowed = await allowed_tools(self._services, records, mission, run.dispatch)
            if not self._looks_left or {*order.tools} <= {*allowed, *self._services.toolbox.tools}:
                break
            self._looks_left -= 1
            await asyncio.sleep(LOOK_AGAIN)
        if mission.journal.fate in (Fate.CHOSEN, Fate.APPROVED):
            run.doing = Phrase("delegate-uses", tool=mission.journal.steps[-1].tool)
        brief = Brief(
            prompts(order.role.value),
            order.task,
            [allowed[name] for name in order.tools if name in allowed],
            order.steps,
            material=order.material,
            is_vouched=not order.unprompted,
            is_private=order.is_private,
            is_unaided=not order.tools,
            calls=order.calls,
        )
        return Loop(run, self._services.secrets, brief, has_owner=True)

    async def _commit(self, journal: Journal, *, has_outcome: bool = False, is_down: bool = False) -> None:
        services, before, told = self._services, self._mission, list[Conversation]()
        is_last = journal.is_over or journal.fate is Fate.WAITING
        async with self._run.commit(before.id, step_done=is_last) as records:
            stored = await records.delegation.get(before.id)
            if not stored or _place(stored.journal) != _place(before.journal):
                raise StoreUnavailable("another worker has gone on with it")  # it is read again
            if journal.fate is Fate.WAITING:
                step, expires = journal.steps[-1], services.now() + services.staff.approval_life
                action = Action(before.id, step.tool, step.arguments, expires)
                journal = journal.amended(action=(await records.delegation.add_action(action)).id)
            mission = replace(before, journal=journal, down_since=services.now() if is_down else None)
            decided = await store(records, mission)
            if decided and has_outcome:
                told = await self._tell_outcome(records, mission, decided)
        self._mission = mission
        for conversation in told:
            services.courier.call(conversation)

    async def _tell_outcome(self, records: Records, mission: Mission, action: Action) -> list[Conversation]:
        places = {mission.address.conversation: (mission.address, self._run.language)}
        if (there := action.decided_in) and there.conversation not in places:
            language = await language_for(records, action.decider, self._run.language)
            places[there.conversation] = there, language
        for address, language in places.values():
            await records.outbox.add(address, Reply(views.outcome(mission, action, language)))
        return list(places)


def _place(journal: Journal) -> object:
    return len(journal.steps), journal.fate, journal.ending, journal.is_over
