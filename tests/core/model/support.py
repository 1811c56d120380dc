"""Models whose calls end when the test says so, behind the real caller and scheduler."""

import asyncio
from dataclasses import dataclass

from core.events import Conversation
from core.model.caller import Caller
from core.model.calls import PREFIX, Claim
from core.model.port import Answer, PromptMessage, Request
from core.peers import Peers
from tests.harness import eventually


@dataclass
class Asked:
    words: str
    host: str
    end: asyncio.Future


class Model:
    window = 8192

    def __init__(self, name, house):
        self.name, self._house = name, house

    @property
    def hosts(self):
        return {host: loaded == self.name for host, loaded in self._house.loaded.items()}

    async def answer(self, request, on_text, host=""):
        self._house.swaps += self._house.loaded[host] != self.name
        self._house.loaded[host] = self.name
        asked = Asked(request.messages[-1].text, host, asyncio.get_running_loop().create_future())
        self._house.calls.append(asked)
        await asked.end
        return Answer("Done.")


class House:
    """Hosts that each hold one model."""

    def __init__(self, hosts="A"):
        self.loaded = dict.fromkeys(hosts, "main")
        self.calls, self.swaps = [], 0

    async def open(self, name):
        return Model(name or "main", self)

    @property
    def running(self):
        return [call for call in self.calls if not call.end.done()]

    @property
    def order(self):
        return " ".join(call.words for call in self.calls)

    async def runs(self, words):
        await eventually(lambda: any(call.words == words for call in self.running), timeout=5)
        return next(call for call in self.running if call.words == words)

    async def finish(self, words):
        call = await self.runs(words)
        call.end.set_result(None)
        await settle()
        return call.host

    async def drain(self, *tasks):
        async with asyncio.timeout(10):
            while not all(task.done() for task in tasks):
                for call in self.running[:1]:
                    call.end.set_result(None)
                await settle()
        await asyncio.gather(*tasks)


class Worker:
    """A call is named by its words: their first letter is its chat, and the whole is its thread."""

    def __init__(self, house, concurrency=1, idle_after=0, peers=None):
        self.caller = Caller(house, idle_after=idle_after, concurrency=concurrency, peers=peers)
        self.claims = {}

    def claim(self, words, job=""):
        self.claims[words] = Claim(Conversation("telegram", "", words[0], words), job)
        return self.claims[words]

    async def turn(self, words, model=None, opening=""):
        return await begun(self.caller.ask(model, compose(words, opening), print, claim=self.claim(words)))

    async def job(self, words, steps=1, calls=1):
        async def work(claim):
            for _ in range(steps):
                with self.caller.scheduler.step(claim):
                    for _ in range(calls):
                        await self.caller.ask_after_people(None, compose(words), claim=claim)

        return await begun(work(self.claim(words, "job")))

    async def background(self, words):
        return await begun(self.caller.ask_while_idle(None, compose(words), claim=self.claim(words)))


class Joined(Peers):
    alone = False

    def __init__(self, everyone):
        super().__init__()
        self.cut_off, self._everyone = False, everyone
        everyone.append(self)

    def tell(self, topic, words=""):
        assert len(words.encode()) <= 7000
        for other in () if self.cut_off else self._everyone:
            asyncio.get_running_loop().call_soon(other.deliver, topic, words, self.name)


def compose(words, opening=""):
    return lambda _: Request([PromptMessage("system", opening * PREFIX), PromptMessage("user", words)], 10, 0)


async def begun(work):
    task = asyncio.create_task(work)
    await settle()
    return task


async def settle():
    for _ in range(15):
        await asyncio.sleep(0)
