"""The one way to a model. It fits the prompt, waits its turn, and leaves a host or a model that fails."""

import asyncio
import logging
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from core.interruption import Interrupted, unless
from core.model.calls import Call, Claim, Rank, prefix_of
from core.model.fallback import Outage, both_failed, is_outage, may_stand_in, stood_in
from core.model.metering import metered
from core.model.port import (
    Answer,
    ChatModel,
    ModelBlind,
    ModelDown,
    ModelFailure,
    ModelNotReady,
    Models,
    PromptTooLong,
    Request,
)
from core.model.roles import Agent
from core.model.scheduler import Scheduler
from core.model.window import Window
from core.peers import Peers
from core.secrecy import Secrets
from core.tally import Tally
from core.texts import Phrase, Refusal
from core.usage.ledger import Ledger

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
        fallback: str | None = None,
    ) -> None:
        """A patient caller waits for a download, as a script must; a person is told and goes on."""
        self.models = models
        self.ledger = Ledger()
        # For a job, which has no reply to say it in.
        self.on_stand_in: Callable[[Claim, Phrase], None] = _ignore
        self._fallback = fallback
        self._outages: dict[str | None, Outage] = {}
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

    async def available(self, name: str | None) -> bool:
        """Whether a person's or a job's call is likely to be answered, be it by the fallback."""
        if await self.models.available(name):
            return True
        if not self._fallback or not await self.models.available(self._fallback):
            return False
        return await self._fallback_for(name, Agent.TALK) is not None

    async def window(self, name: str | None, agent: Agent = Agent.TALK) -> Window:
        """The fallback's, from the call that it has answered until the model itself answers again."""
        try:
            model = await self._open(name, agent)
        except ModelFailure:
            if other := await self._fallback_for(name, agent):
                return self._window(other)
            raise
        if self.name_for(name, agent) in self._outages:
            model = await self._fallback_for(name, agent) or model
        return self._window(model)

    def window_of(self, answer: Answer) -> Window | None:
        return next((one for one in reversed(self._windows.values()) if one.model == answer.model), None)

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
        """A person's call. After `on_restart` the text so far is void: another host or model writes it anew.

        If the answer has a note, show it.
        """
        call = partial(Call, Rank.PERSON, claim or Claim(), may_go_on=agent is not Agent.TALK, agent=agent)
        return await self._ask_any(name, agent, call, compose, on_text, on_restart)

    async def ask_after_people(
        self, name: str | None, compose: Composer, *, agent: Agent = Agent.TALK, claim: Claim | None = None
    ) -> Answer:
        """A job's call. It is dropped when a person needs its host, and made again afterwards."""
        claim = claim or Claim()
        answer = await self._ask_any(name, agent, partial(Call, Rank.JOB, claim, agent=agent), compose)
        if answer.note:
            self.on_stand_in(claim, answer.note)
        return answer

    async def ask_while_idle(
        self, name: str | None, compose: Composer, *, claim: Claim | None = None
    ) -> Answer:
        """A summary. Raises Interrupted unless a host is idle, and as soon as a person or a job needs it.

        It can wait, so it never goes to the fallback.
        """
        model = await self._open(name, Agent.SUMMARY)
        return await self._ask(Call(Rank.BACKGROUND, claim or Claim(), model, agent=Agent.SUMMARY), compose)

    async def _ask_any(
        self,
        name: str | None,
        agent: Agent,
        call_to: Callable[[ChatModel], Call],
        compose: Composer,
        on_text: Callable[[str], None] = _ignore,
        on_restart: Callable[[], None] = _ignore,
    ) -> Answer:
        """The agent's model, or else one that the owner has named to stand in for it."""

        async def ask_instead(other: ChatModel, cause: Phrase) -> Answer:
            on_restart()
            answer = await self._ask(call := call_to(other), compose, on_text, on_restart)
            usual = self._opened.get(own, other)
            return replace(answer, note=stood_in(cause, other, usual, call.prompt_size))

        async def fall_back(other: ChatModel, failure: ModelFailure) -> Answer:
            try:
                return await ask_instead(other, failure.phrase)
            except Refusal as refusal:
                self._outages.pop(own, None)
                raise both_failed(failure, refusal) from refusal

        own, call = self.name_for(name, agent), None
        outage = self._outages.get(own)
        if outage and outage.is_fresh and (other := await self._fallback_for(name, agent)):
            return await fall_back(other, outage.failure)
        try:
            call = call_to(await self._open(name, agent))
            answer = await self._ask(call, compose, on_text, on_restart)
        except ModelBlind:
            if not name or self._roles.get(Agent.VISION, name) == name:
                raise
            return await ask_instead(await self._seeing_for(name), Phrase("model-cannot-see", name=name))
        except ModelFailure as failure:
            if (not call or is_outage(failure)) and (other := await self._fallback_for(name, agent)):
                self._outages[own] = Outage(failure, time.monotonic() + (call.took if call else 0))
                return await fall_back(other, failure)
            self._outages.pop(own, None)
            raise
        self._outages.pop(own, None)
        return answer

    async def _seeing_for(self, chosen: str) -> ChatModel:
        model = await self.models.open(self._roles[Agent.VISION])
        if not may_stand_in(model, self._opened[chosen], chosen=True):
            raise ModelBlind("model-blind-chosen", name=chosen)
        return model

    async def _fallback_for(self, name: str | None, agent: Agent) -> ChatModel | None:
        """If one is named, can be opened, and may answer for the agent's own model."""
        if not self._fallback:
            return None
        try:
            model = await self.models.open(self._fallback)
        except ModelFailure as failure:
            log.warning("%s cannot stand in: %s", self._fallback, failure)
            return None
        own = self._opened.get(self.name_for(name, agent))
        return model if may_stand_in(model, own, chosen=bool(name)) else None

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
                answering = metered(call, self._hidden(request), on_text, window, self._tally, self.ledger)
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
                return replace(answer, model=call.model.name)
            finally:
                self.scheduler.leave(call)

    def _hidden(self, request: Request) -> Request:
        messages = [replace(one, text=self._secrets.hide(one.text)) for one in request.messages]
        return replace(request, messages=messages)

    async def _open(self, name: str | None, agent: Agent) -> ChatModel:
        name = self.name_for(name, agent)
        while True:
            try:
                self._opened[name] = await self.models.open(name)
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
