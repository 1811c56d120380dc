"""Has a server started when it is first needed, be it in this process or in the leader."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import asdict, dataclass

from core.peers import Peers
from core.texts import Refusal

KNOCKS, KNOCK_SECONDS = 5, 1.5  # word may be lost


@dataclass(frozen=True)
class Entrance:
    url: str = ""
    local: bool = False  # it opens only on the bot's own machine
    trouble: str = ""  # why there is no page; selects the wording of `web-not-served`
    address: str = ""
    cause: str = ""


class Door:
    def __init__(self, peers: Peers, name: str = "web") -> None:
        """The text `NAME-not-served` words its troubles."""
        self.keeper: Callable[[], Awaitable[Entrance]] | None = None  # set while this process may serve
        self._peers, self._name = peers, name
        self._awaited: set[asyncio.Future[Entrance]] = set()
        self._answering: set[asyncio.Task[None]] = set()
        peers.listen(f"{name}-knock", self._hear_knock)
        peers.listen(f"{name}-answer", self._hear_answer)

    async def open(self) -> Entrance:
        """Raises a Refusal that says why the page is not served."""
        entrance = await (self.keeper or self._knock)()
        if entrance.trouble:
            raise Refusal(
                f"{self._name}-not-served",
                trouble=entrance.trouble,
                address=entrance.address,
                cause=entrance.cause,
            )
        return entrance

    async def _knock(self) -> Entrance:
        answer = asyncio.Future[Entrance]()
        self._awaited.add(answer)
        answer.add_done_callback(self._awaited.discard)
        try:
            for _ in range(0 if self._peers.alone else KNOCKS):
                self._peers.tell(f"{self._name}-knock")
                with suppress(TimeoutError):
                    return await asyncio.wait_for(asyncio.shield(answer), KNOCK_SECONDS)
            return Entrance(trouble="silent")
        finally:
            answer.cancel()

    def _hear_knock(self, _: str, __: str) -> None:
        async def answer(keeper: Callable[[], Awaitable[Entrance]]) -> None:
            self._peers.tell(f"{self._name}-answer", json.dumps(asdict(await keeper())))

        if self.keeper:
            task = asyncio.create_task(answer(self.keeper))
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)

    def _hear_answer(self, words: str, _: str) -> None:
        for answer in self._awaited:
            if not answer.done():
                answer.set_result(Entrance(**json.loads(words)))
