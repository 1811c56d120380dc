"""Throughput through the whole product with one model host and with four, and how well chats stick."""

import asyncio
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from itertools import pairwise
from pathlib import Path

from tests.harness import environment, eventually, running
from tests.standins.model import ModelServer
from tests.standins.telegram import TelegramServer

CHATS, TURNS = 24, 6
SECONDS_A_CALL = 0.2


async def measure(count):
    served = defaultdict(list)  # by chat: the host of each turn

    def noting(number):
        def answer(call):
            served[call["messages"][-1]["content"]].append(number)
            return "Noted."

        return answer

    async def talk(user):
        for _ in range(TURNS):
            await telegram.private(user).ask(f"Hello from visitor {user}.", "Noted.", timeout=120)

    async with AsyncExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()), "home")
        telegram = await stack.enter_async_context(TelegramServer())
        hosts = [await stack.enter_async_context(ModelServer()) for _ in range(count)]
        for number, host in enumerate(hosts):
            host.seconds_a_call, host.default = SECONDS_A_CALL, noting(number)
        urls = ",".join(host.url for host in hosts)
        env = environment(home, hosts[0], telegram, CHANCERY_ALLOW="*", OLLAMA_HOST=urls)
        await stack.enter_async_context(running(env, "run"))
        await telegram.connected()
        await eventually(lambda: all(host.loads for host in hosts))
        await telegram.private(CHATS + 1).ask("/help", "/")
        started = time.monotonic()
        await asyncio.gather(*map(talk, range(1, CHATS + 1)))
        rate = CHATS * TURNS / (time.monotonic() - started)
    stays = [before == after for turns in served.values() for before, after in pairwise(turns)]
    print(
        f"{count} host{'s' * (count > 1)}: {rate:.1f} turns a second, "
        f"{rate * SECONDS_A_CALL / count:.0%} of what the hosts can serve; "
        f"{sum(stays) / len(stays):.1%} of turns on the same host as the one before; "
        f"calls by host {[len(host.calls) for host in hosts]}, "
        f"at most {max(host.most_in_flight for host in hosts)} in flight at one"
    )
    return rate


async def main():
    print(f"{CHATS} chats of {TURNS} turns; a host serves one call at a time, in {SECONDS_A_CALL} s")
    one, four = await measure(1), await measure(4)
    print(f"Four hosts against one: {four / one:.2f} times")


if __name__ == "__main__":
    asyncio.run(main())
