"""The product on a data folder, in this process, with both messengers and a clock that is set by hand."""

import asyncio
import socket
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count

from sqlalchemy import text

from bots.serving import hooks_served, scheduled_jobs
from bots.settings import Settings
from bots.wiring import assembled, messengers
from core.commands.catalog import built_in
from tests import meetings, web_page
from tests.harness import QuietScreen, environment, use_settings
from tests.release.script import ScriptedModel
from tests.standins.slack import SlackServer
from tests.standins.telegram import TelegramServer

SAVED = ("CHANCERY_OWNERS", "CHANCERY_TIME_ZONE", "CHANCERY_EMBEDDINGS", "CHANCERY_MODEL")


class Office:
    """The stand-ins, and the product while it is `open`. A data folder is `home` in `folder`."""

    def __init__(self, folder, now, model, telegram, slack):
        self.folder, self.home, self.now = folder, folder / "home", now
        self.model, self.telegram, self.slack = model, telegram, slack
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.page_port = probe.getsockname()[1]
        # An empty variable leaves the setting to the folder's own file.
        self.env = environment(self.home, model, telegram, slack, **dict.fromkeys(SAVED, ""))
        if (folder / "shop").exists():
            self.env["CHANCERY_REPOS"] = f"shop={folder / 'shop'}"

    def chat(self, name):
        """`telegram:2` is a private chat, `telegram:2 in 7` a group, and Slack's are threads."""
        person, _, group = name.partition(" in ")
        platform, _, user = person.partition(":")
        if platform == "slack":  # a slash command would store the stand-in's address, to reply at
            return self.slack.group(int(group), int(user.removeprefix("U")), thread=1)
        return self.telegram.group(int(group), int(user)) if group else self.telegram.private(int(user))

    @asynccontextmanager
    async def open(self, monkeypatch, **changes):
        use_settings(monkeypatch, self.env)
        self.settings = settings = Settings(_env_file=None, **changes)
        commands = built_in()
        platforms = messengers(settings, commands)
        async with AsyncExitStack() as stack:
            chancery = await stack.enter_async_context(
                assembled(settings, commands, platforms, QuietScreen(), now=lambda: self.now)
            )
            self.services, self.desk = chancery.services, chancery.desk
            await stack.enter_async_context(hooks_served(settings, self.services, print))
            await stack.enter_async_context(meetings.served(self, captions_listen=str(self.page_port)))
            listeners = [asyncio.create_task(one.listen(self.desk.receive)) for one in platforms]
            stack.push_async_callback(asyncio.wait, listeners)
            for listener in listeners:
                stack.callback(listener.cancel)
            await self.telegram.connected()
            await self.slack.connected()
            yield self

    def page(self):
        return web_page.served(self, web_listen=str(self.page_port))

    def scheduler(self):
        return scheduled_jobs(self.services, self.desk, self.settings.idle_seconds)

    async def until_stored(self, rows):
        """`rows` is a table and a condition, in SQL."""
        for _ in range(1200):
            async with self.services.store.engine.connect() as connection:
                if await connection.scalar(text(f"SELECT count(*) FROM {rows}")):
                    return
            await asyncio.sleep(0.05)
        raise AssertionError(f"Nothing in {rows}")

    async def idle(self):
        await self.telegram.settled()
        await self.slack.settled()
        await self.desk.until_idle()


@asynccontextmanager
async def office_in(folder, now, first_id=1):
    """`first_id` keeps new events from being taken for redeliveries of stored ones."""
    async with ScriptedModel() as model, TelegramServer() as telegram, SlackServer(http=True) as slack:
        telegram.update_ids = count(first_id)
        telegram.next_id = slack.next_id = count(first_id).__next__
        yield Office(folder, now, model, telegram, slack)
