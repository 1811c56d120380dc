"""The web page for tests and benchmarks: built, served, and visited by a script or by Chromium."""

import asyncio
import json
import os
import re
import runpy
import shutil
import tempfile
import uuid
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
from filelock import FileLock

from bots.serving.page import page_served
from bots.settings import Settings
from bots.wiring import Chancery
from tests.forking import ROOT
from tests.harness import Bot, environment
from tests.standins.model import ModelServer
from tests.standins.telegram import TelegramServer

LINK = re.compile(r"https?://\S+/#\S+")
DESKTOP = {"viewport": {"width": 1360, "height": 820}}
PHONE = {"viewport": {"width": 375, "height": 720}, "is_mobile": True, "has_touch": True}


def build_page():
    with FileLock(Path(tempfile.gettempdir(), "chancery-test-page.lock")):
        trouble = runpy.run_path(str(ROOT / "web" / "build.py"))["build"]()
    assert not trouble, trouble


def served(bot, **settings):
    """For a bot in this process."""
    settings = Settings(_env_file=None, **{"web_listen": "0"} | settings)
    return page_served(settings, Chancery(bot.services, bot.desk), lambda phrase: None)


@asynccontextmanager
async def bot_with_page():
    """Outside pytest: the bot, its Telegram and its model. It takes this process's settings over."""
    build_page()
    with tempfile.TemporaryDirectory() as home:
        async with ModelServer() as model, TelegramServer() as telegram:
            settings = environment(Path(home), model, telegram)
            os.environ.clear()
            os.environ.update(settings)
            bot = await Bot(telegram).start()
            try:
                async with served(bot):
                    yield bot, telegram, model
            finally:
                await bot.stop()


async def link_for(chat, private=None):
    await chat.say("/web")
    return LINK.search((await (private or chat).sees(lambda message: LINK.search(message.text))).text)[0]


def plain(spans):
    return "".join(span["text"] for span in spans or ())


class Visitor:
    """Makes the page's calls without a browser. A refusal comes back as its status."""

    def __init__(self, link):
        self.base, _, self.link = link.partition("#")
        self.token = ""

    async def sign_in(self):
        self.token = (await self.post("sign-in", link=self.link))["token"]
        return self

    async def call(self, method, name, headers=(), **options):
        headers = {"X-Chancery-Session": self.token, **dict(headers)}
        async with aiohttp.request(method, f"{self.base}api/{name}", headers=headers, **options) as response:
            if not response.ok:
                return response.status
            return await (response.json() if response.content_type == "application/json" else response.read())

    async def get(self, name, **query):
        return await self.call("GET", name, params=query)

    async def post(self, name, **fields):
        return await self.call("POST", name, json=fields)

    async def say(self, text, file=None, **fields):
        fields = {"id": uuid.uuid4().hex, "text": text} | fields
        if not file:
            return (await self.post("say", **fields))["request"]
        form = aiohttp.FormData({"said": json.dumps(fields | {"file_name": file[0]})})
        form.add_field("file", file[1], filename="file")
        return (await self.call("POST", "say", data=form))["request"]

    async def until(self, request, condition, replies=0):
        """Waits for the request's state, and for the page to hold so many replies in all."""
        mark = ""
        async with asyncio.timeout(30):
            while True:
                news = await self.get("news", seen=mark)
                is_met = any(one["id"] == request and condition(one) for one in news["requests"])
                if is_met and len(news["replies"]) >= replies:
                    return news
                mark = news["mark"]

    async def replies(self, request):
        news = await self.until(request, lambda one: one["progress"] != "waiting")
        found = await self.get("replies", ids=",".join(map(str, news["replies"] or [0])))
        return [one for one in found.values() if one["request"] == request]

    async def ask(self, text, expected, **fields):
        replies = await self.replies(await self.say(text, **fields))
        assert expected in plain(replies[0]["text"])
        return replies[0]


@asynccontextmanager
async def chromium():
    from playwright.async_api import async_playwright

    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    assert path, "The web page is tested in Chromium, which is not on the PATH."
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        try:
            yield browser
        finally:
            await browser.close()


async def opened(browser, link, **options):
    """`page.troubles` gathers its errors, breaches of its policy, and requests to any other address."""
    page = await (await browser.new_context(**DESKTOP | options)).new_page()
    page.set_default_timeout(20_000)
    page.troubles = troubles = []
    base = link.partition("#")[0]
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("console", lambda said: "Content Security" in said.text and troubles.append(said.text))
    page.on("request", lambda one: one.url.startswith((base, "blob:")) or troubles.append(one.url))
    await page.goto(link)
    return page
