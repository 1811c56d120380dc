"""The one way to a model. It fits the prompt, waits for the scheduler, and leaves a host that fails."""

import asyncio
import logging
import time
from collections.abc import Callable, Mapping
from dataclasses import replace

from core.interruption import Interrupted, unless
from core.model.calls import Call, Claim, Rank, prefix_of
from core.model.port import (
    Answer,
    ChatModel,
    ModelDown,
    ModelFailure,
    ModelNotReady,
    Models,
    OneHost,
    PromptTooLong,
    Request,
)
from core.model.roles import Agent
from core.model.scheduler import Scheduler
from core.model.window import Window
from core.peers import Peers
from core.secrecy import Secrets
from core.tally import Counted, Tally, Timed

log = logging.getLogger(__name__)

Composer = Callable[[Window], Request]

REFITS = 3
_KEPT = "model-kept"


def _ignore(*_: object) -> None:
    pass


class Caller:
    """A `name` is an owner's choice with `/model`, and holds for every agent. With None, each has its own."""

    def __init__(
        self,
        models: Models,
        *,
        idle_after: float,
        patient: bool = False,
        tally: Tally | None = None,
        secrets: Secrets | None = None,
        concurrency: int = 4,
        roles: Mapping[Agent, str] | None = None,
        peers: Peers | None = None,
    ) -> None:
        """A patient caller waits for a download, as a script must; a person is told and goes on."""
        self.models = models
        self._peers = peers or Peers()
        self.scheduler = Scheduler(concurrency, idle_after, self._peers)
        self._tally = tally or Tally()
        self._secrets = secrets or Secrets()
        self._patient = patient
        self._roles = roles or {}
        self._windows: dict[tuple[str, int], Window] = {}
        self._opened: dict[str | None, ChatModel] = {}
        self._peers.listen(_KEPT, lambda name, _: models.start(name or None))

    @property
    def idle(self) -> bool:
        """Background work evicts the cached prompt, so it waits until some host has been left alone."""
        hosts = [host for model in self._opened.values() for host in model.hosts]
        own = self._roles.get(Agent.SUMMARY)
        if not hosts or (own and own not in self._opened):
            hosts.append("")  # one that is yet to be used
        return self.scheduler.is_idle(hosts)

    def keep_loaded(self, name: str | None) -> None:
        """Call it when the model for everyone changes."""
        self.models.start(name)
        self._peers.tell(_KEPT, name or "")

    def name_for(self, name: str | None, agent: Agent) -> str | None:
        return name or self._roles.get(agent)

    async def window(self, name: str | None, agent: Agent = Agent.TALK) -> Window:
        return self._window(await self._open(name, agent))

    async def ask(
        self,
        name: str | None,
        compose: Composer,
        on_text: Callable[[str], None],
        *,
        agent: Agent = Agent.TALK,
        claim: Claim | None = None,
        on_restart: Callable[[], None] = _ignore,
    ) -> Answer:
        """A person's call. After `on_restart` the text so far is void: another host writes it anew."""
        model = await self._open(name, agent)
        call = Call(Rank.PERSON, claim or Claim(), model, may_go_on=agent is not Agent.TALK)
        return await self._ask(call, compose, on_text, on_restart)

    async def ask_after_people(
        self, name: str | None, compose: Composer, *, agent: Agent = Agent.TALK, claim: Claim | None = None
    ) -> Answer:
        """A job's call. It is dropped when a person needs its host, and made again afterwards."""
        return await self._ask(Call(Rank.JOB, claim or Claim(), await self._open(name, agent)), compose)

    async def ask_while_idle(
        self, name: str | None, compose: Composer, *, claim: Claim | None = None
    ) -> Answer:
        """A summary. Raises Interrupted unless a host is idle, and as soon as a person or a job needs it."""
        model = await self._open(name, Agent.SUMMARY)
        return await self._ask(Call(Rank.BACKGROUND, claim or Claim(), model), compose)

    async def _ask(
        self,
        call: Call,
        compose: Composer,
        on_text: Callable[[str], None] = _ignore,
        on_restart: Callable[[], None] = _ignore,
    ) -> Answer:
        window, refits = self._window(call.model), 0
        request = compose(window)
        while True:
            call.prefix = prefix_of(request.messages)
            try:
                await self.scheduler.admit(call)
                answering = self._answer(call, request, on_text)
                answer = await (unless(call.displaced, answering) if call.displaced else answering)
            except Interrupted:
                if call.rank is Rank.BACKGROUND:
                    raise
                call.gave_way += 1
            except PromptTooLong:
                if (refits := refits + 1) > REFITS:
                    raise
                window.overflowed(request.messages)
                request = compose(window)
            except ModelFailure as failure:
                call.failed.add(call.host)
                is_the_hosts_fault = isinstance(failure, ModelDown) or call.host not in call.model.hosts
                if not (is_the_hosts_fault and call.untried):
                    raise
                log.warning("A call moves on from %s: %s", call.host, failure)
                on_restart()
            else:
                window.learn(request.messages, answer.prompt_tokens)
                return answer
            finally:
                self.scheduler.leave(call)

    async def _answer(self, call: Call, request: Request, on_text: Callable[[str], None]) -> Answer:
        messages = [replace(one, text=self._secrets.hide(one.text)) for one in request.messages]
        started, outcome, is_reading = time.monotonic(), "failed", True

        def heard(piece: str) -> None:
            nonlocal is_reading
            if is_reading:
                is_reading, call.claim.reading = False, max(call.claim.reading, time.monotonic() - started)
            on_text(piece)

        try:
            answer = await call.model.answer(replace(request, messages=messages), heard, call.host)
            outcome = "answered"
            return answer
        except asyncio.CancelledError:
            outcome = "cancelled"
            raise
        finally:
            self._tally.count(Counted.MODEL_CALLS, outcome)
            self._tally.time(Timed.MODEL_CALL, outcome, time.monotonic() - started)

    async def _open(self, name: str | None, agent: Agent) -> ChatModel:
        name = self.name_for(name, agent)
        while True:
            try:
                model = await self.models.open(name)
                self._opened[name] = model if hasattr(model, "hosts") else OneHost(model)
                return self._opened[name]
            except ModelNotReady:
                if not self._patient:
                    raise
                await asyncio.sleep(0.5)

    def _window(self, model: ChatModel) -> Window:
        key = (model.name, model.window)
        if key not in self._windows:
            self._windows[key] = Window(*key)
        return self._windows[key]
