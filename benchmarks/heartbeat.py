"""What the heartbeat costs when nothing is due: `python -m benchmarks.heartbeat [CHATS]`."""

import asyncio
import sys
import tempfile
import time
from datetime import timedelta
from pathlib import Path

import pytest

from core.heartbeat.clock import MOST_AT_ONCE, beat
from core.heartbeat.records import Heartbeat
from tests.harness import Bot, environment, use_settings
from tests.standins.model import ModelServer
from tests.standins.telegram import TelegramServer

TICKS = 1000


async def cpu_seconds(bot: Bot, ticks: int) -> float:
    started = time.process_time()
    for _ in range(ticks):
        await beat(bot.services, bot.desk)
    return time.process_time() - started


async def measure(bot: Bot, chats: int) -> None:
    print(f"A tick, no heartbeat: {await cpu_seconds(bot, TICKS) / TICKS * 1000:.3f} ms")
    wakes = bot.now + timedelta(seconds=600)
    async with bot.services.store.writing() as records:
        for number in range(chats):
            chat, person = f"telegram/1/{number}/", {"person": "telegram:1", "name": "", "language": "en"}
            place = {"chat": chat, "conversation": chat, "channel": "", "private": True, "zone": "UTC"}
            await records.heartbeat.put(
                Heartbeat(**place, **person, seconds=600, budget=60, wakes=wakes, stirs=wakes)
            )
    print(f"A tick, {chats} asleep: {await cpu_seconds(bot, TICKS) / TICKS * 1000:.3f} ms")
    bot.now = wakes
    seconds = await cpu_seconds(bot, -(-chats // MOST_AT_ONCE))
    async with bot.services.store.reading() as records:
        assert not await records.heartbeat.due(bot.now, ["telegram"], 1)
    print(f"A waking with nothing due: {seconds / chats * 1000:.2f} ms; {seconds / 600:.1%} of a core")


async def main(chats: int) -> None:
    async with ModelServer() as model, TelegramServer() as telegram:
        with tempfile.TemporaryDirectory() as home, pytest.MonkeyPatch.context() as patch:
            use_settings(patch, environment(Path(home), model, telegram))
            bot = await Bot(telegram).start()
            try:
                await measure(bot, chats)
            finally:
                await bot.stop()


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 10_000))
