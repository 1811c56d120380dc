import asyncio
import json
from datetime import timedelta

from core.connectors.toolbox import Item, Priority, Source
from core.heartbeat.clock import beat

SILENT = json.dumps({"reason": "PRIVATE-NOTE", "tool": "stay_silent"})


def choice(tool):
    return json.dumps({"reason": "PRIVATE-NOTE", "tool": tool})


async def later(bot, **time):
    """Moves the clock, and lets one tick do all that it starts."""
    await bot.idle()
    bot.now += timedelta(**time)
    await beat(bot.services, bot.desk)
    await asyncio.gather(*bot.services.pulse.polls.values())
    await bot.idle()


async def heard(bot, chat, **time):
    await bot.idle()
    before = len(chat.messages)
    await later(bot, **time)
    return "\n".join(one.text + (one.content or b"").decode() for one in chat.messages[before:])


class Feed:
    def __init__(self, bot, name, *, private=False):
        self.items, self.polls, self.trouble = [], 0, None
        self.source = Source(name, f"News of {name}", self._poll, 60, private)
        self.offer(bot)

    def offer(self, bot):
        bot.services.toolbox.sources[self.source.name] = self.source

    def add(self, text, priority=Priority.CRITICAL):
        self.items.insert(0, Item(text, text, priority))

    async def _poll(self):
        self.polls += 1
        if self.trouble:
            await self.trouble()
        return self.items
