"""The job that gives the model its turn after a waking. The chat has heard the facts already."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Self

from core.access.records import Standing
from core.connectors.toolbox import Effect, Tool
from core.delegation.journal import Brief, Ending, Fate, Journal
from core.delegation.leaks import addresses_in
from core.delegation.links import only_known
from core.delegation.loop import Loop, failed
from core.delegation.records import Order, Role
from core.delegation.roles import tools_for
from core.delegation.starting import LONGEST_MATERIAL, UNPROMPTED_REPORTS, start_agent
from core.events import Person
from core.heartbeat.budget import calls_left, charged
from core.heartbeat.bus import entitled, standing_of
from core.heartbeat.drives import BUILT_IN
from core.heartbeat.hours import after_quiet
from core.heartbeat.notice import by_priority
from core.heartbeat.records import Heartbeat, Kind, Signal
from core.jobs.records import Job
from core.jobs.run import Run
from core.markdown import read_markdown
from core.model.port import ModelDown
from core.model.prompts import Prompts
from core.model.roles import Agent
from core.replies import Reply
from core.richtext import RichText
from core.services import Services
from core.store import Records
from core.texts import Phrase, Refusal

prompts = Prompts(__package__)

KIND = "heartbeat"
DELEGATE = "agent.start"
AGENT_STEPS = 4
AGENT_CALLS = 2 * AGENT_STEPS + 2  # booked whole when a sub-agent starts, and never exceeded
LONGEST_REMARK = 1500


@dataclass
class Thought:
    material: str  # untrusted
    needs: list[str]  # in people's own words
    is_private: bool
    may_delegate: bool
    asked: bool  # by a person, so quiet hours do not stop it
    journal: Journal = field(default_factory=Journal)


async def add_thought(
    services: Services, records: Records, heartbeat: Heartbeat, signals: Sequence[Signal], *, asked: bool
) -> tuple[Heartbeat, Job]:
    own = {one.name: one.need for one in await records.heartbeat.drives(heartbeat.chat) if one.need}
    needs = [one for one in signals if one.kind is Kind.DRIVE and one.source not in BUILT_IN]
    rest = [one for one in by_priority(signals) if one not in needs]
    thought = Thought(
        "\n".join(f"- {one.text}" for one in rest)[:LONGEST_MATERIAL],
        [own[one.source] for one in needs if one.source in own],
        is_private=any(one.kind is Kind.DRIVE or _is_private(services, one.source) for one in rest),
        may_delegate=any(one.source != UNPROMPTED_REPORTS for one in signals),
        asked=asked,
    )
    job = await records.jobs.add(Job(KIND, heartbeat.address, heartbeat.keeper, 0, 0), thought)
    return replace(heartbeat, job=job.id), job


class Thinking:
    """It reads snapshots, and reaches outside only through a sub-agent, whose actions wait for an owner."""

    def __init__(self, run: Run, thought: Thought) -> None:
        self._run, self._services, self._thought = run, run.services, thought
        self._chat = run.job.address.conversation.whole_chat.key
        self._order: Order | None = None  # to be started in the commit of the move that gave it

    @classmethod
    async def resumed(cls, run: Run) -> Self:
        async with run.services.store.reading() as records:
            return cls(run, await records.jobs.state(run.job, Thought))

    async def step(self) -> None:
        while not self._run.job.is_done:
            journal, calls = await self._move(self._thought.journal)
            async with self._run.commit(self._thought, step_done=journal.is_over) as records:
                self._thought.journal, started = await self._start_agent(records, journal)
                if heartbeat := await records.heartbeat.get(self._chat):
                    calls += AGENT_CALLS if started else 0
                    await records.heartbeat.put(charged(heartbeat, calls, self._services.now()))
            if started:
                self._run.dispatch(started)

    async def report(self) -> Reply:
        """Empty if there is nothing to add."""
        journal = self._thought.journal
        if journal.failure and self._thought.needs:
            return self._run.reply(Phrase("heartbeat-no-remark", cause=journal.failure))
        text = journal.report or ""
        if not text or '"reason"' in text:  # its own reasoning, echoed
            return Reply(RichText())
        whole = only_known(read_markdown(text), addresses_in(self._thought.material))
        remark, *rest = whole.split(lambda part: len(part.plain) <= LONGEST_REMARK) or [RichText()]
        return self._run.reply(Phrase("heartbeat-remark"), remark + RichText.of(" …" if rest else ""))

    async def _move(self, journal: Journal) -> tuple[Journal, int]:
        """Also gives the calls that it made. The settings are read anew, so a change holds at once."""
        thought, now = self._thought, self._services.now()
        async with self._services.store.reading() as records:
            heartbeat = await records.heartbeat.get(self._chat)
            brief = await self._brief(records, heartbeat, journal) if heartbeat and heartbeat.wakes else None
        is_rambling = journal.ending in (Ending.STUCK, Ending.BUDGET) and not (thought.needs or journal.steps)
        if (
            not heartbeat
            or not brief
            or is_rambling
            or (not thought.asked and after_quiet(heartbeat, now) > now)
        ):
            return replace(journal, report=""), 0
        loop = Loop(self._run, self._services.secrets, brief)
        try:
            return await loop.advance(journal), loop.calls
        except ModelDown as down:  # a remark is not worth a job that waits
            return failed(journal, down.phrase.plain(self._run.language)), loop.calls

    async def _brief(self, records: Records, heartbeat: Heartbeat, journal: Journal) -> Brief:
        services, thought = self._services, self._thought
        followed = await entitled(services, records, await records.heartbeat.followed(self._chat))
        sources = (services.toolbox.sources.get(one.source) for one in followed)
        authors = await _authors(records, heartbeat)
        # A snapshot holds more than the news that the owner meant the chat to have.
        by_owners = {await standing_of(services, records, one) for one in authors} == {Standing.OWNER}
        tools = [
            Tool(f"read.{one.name}", one.about, {}, partial(self._read, one.name), Effect.READS, one.private)
            for one in sources
            if one and one.poll and (by_owners or not one.private)
        ]
        plugins = {one.source.partition(".")[0] for one in followed}
        roles = await self._roles(records, heartbeat, authors, plugins)
        if roles and thought.may_delegate:
            fields = {"role": {"enum": [one.value for one in roles]}, "task": {"type": "string"}}
            schema = {"properties": fields, "required": list(fields)}
            delegate = partial(self._delegate, roles, heartbeat)
            tools.append(Tool(DELEGATE, prompts("delegate"), schema, delegate, Effect.READS, private=False))
        task = (
            prompts("needs", needs="\n".join(f"- {one}" for one in thought.needs)) if thought.needs else "",
            prompts("instruction", instruction=heartbeat.instruction) if heartbeat.instruction else "",
        )
        return Brief(
            prompts("role"),
            "\n".join(filter(None, task)) or prompts("usual"),
            tools,
            services.pulse.steps,
            Agent.HEARTBEAT,
            thought.material,
            is_private=thought.is_private,
            may_stay_silent=not thought.needs,
            calls=journal.calls + calls_left(heartbeat, services.now()),
        )

    async def _roles(
        self, records: Records, heartbeat: Heartbeat, authors: set[str], plugins: set[str]
    ) -> dict[Role, tuple[str, ...]]:
        """With their tools. A group has a private one only from a plugin that an owner has it follow."""
        services, address = self._services, heartbeat.address

        def is_withheld(tool: Tool) -> bool:
            is_private = tool.private and tool.name in services.toolbox.tools
            return is_private and not heartbeat.private and tool.name.partition(".")[0] not in plugins

        keepers = await tools_for(services, records, address, heartbeat.keeper)
        tools = [one for one in keepers if not is_withheld(one)]
        for author in authors - {heartbeat.person}:
            theirs = {
                one.name for one in await tools_for(services, records, address, Person.from_key(author))
            }
            tools = [one for one in tools if one.name in theirs]
        return {
            role: names for role in Role if (names := tuple(one.name for one in tools if role in one.roles))
        }

    async def _read(self, source: str, _: Mapping[str, Any]) -> str:
        async with self._services.store.reading() as records:
            snapshot = await records.heartbeat.snapshot(source)
        return "\n".join(f"- {' '.join(one.text.split())}" for one in snapshot.items) if snapshot else ""

    async def _delegate(
        self, roles: Mapping[Role, tuple[str, ...]], heartbeat: Heartbeat, arguments: Mapping[str, Any]
    ) -> str:
        thought, role = self._thought, Role(arguments["role"])
        if any(step.tool == DELEGATE and step.fate is Fate.DONE for step in thought.journal.steps):
            raise Refusal("heartbeat-one-agent")
        if role not in roles:
            raise Refusal("delegate-no-tools", role=role.value)
        if calls_left(heartbeat, self._services.now()) < AGENT_CALLS:
            raise Refusal("heartbeat-no-budget")
        self._order = Order(
            role,
            arguments["task"],
            roles[role],
            min(AGENT_STEPS, self._services.staff.most_steps),
            unprompted=True,
            material=thought.material,
            is_private=thought.is_private or thought.journal.is_private,
            calls=AGENT_CALLS,
        )
        return prompts("started")

    async def _start_agent(self, records: Records, journal: Journal) -> tuple[Journal, Job | None]:
        order, self._order, job = self._order, None, self._run.job
        if not order:
            return journal, None
        try:
            return journal, (await start_agent(self._services, records, job.address, job.person, order))[1]
        except Refusal as refusal:
            return journal.amended(fate=Fate.FAILED, result=refusal.phrase.plain(self._run.language)), None


async def _authors(records: Records, heartbeat: Heartbeat) -> set[str]:
    """Whose words the model follows. A new keeper lends no rights to what others have written."""
    needs = (one.person for one in await records.heartbeat.drives(heartbeat.chat) if one.seconds)
    return {heartbeat.person, heartbeat.instructor, *needs} - {""}


def _is_private(services: Services, name: str) -> bool:
    source = services.toolbox.sources.get(name)
    return source is None or source.private
