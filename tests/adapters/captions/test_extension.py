"""The extension as the bot hands it out, in Chromium. The two services are pages of our own."""

import asyncio
import io
import json
import shutil
import socket
import zipfile
from contextlib import asynccontextmanager
from datetime import UTC, datetime

import pytest

from adapters.captions.packing import EXTENSION
from core.events import Conversation
from core.meetings.lines import lines_of
from tests.harness import FIXTURES
from tests.meetings import MEET, TEAMS, pairing_in, served

# Every name but the loopback fails to resolve, so no request can leave this machine.
FLAGS = ["--disable-gpu", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
# Word by word, with a turn of the page's event loop between.
SPEAK = """async ([first, speeches]) => {
  for (const [n, [speaker, text]] of speeches.entries())
    for (let words = text.split(" "), count = 1; count <= words.length; count++)
      await write(first + n, speaker, words.slice(0, count).join(" "));
}"""


@asynccontextmanager
async def browser_with(folder, profile):
    from playwright.async_api import async_playwright

    async def imitate(route):
        name = "meet" if "meet.google.com" in route.request.url else "teams"
        await route.fulfill(path=FIXTURES / "calls" / f"{name}.html")

    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    assert path, "The extension is tested in Chromium, which is not on the PATH."
    flags = [*FLAGS, f"--disable-extensions-except={folder}", f"--load-extension={folder}"]
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch_persistent_context(
            profile, executable_path=path, args=flags
        )
        try:
            await browser.route("https://**/*", imitate)
            yield browser
        finally:
            await browser.close()


async def heard(bot, expected):
    """Waits for the latest meeting's lines to be these."""
    said, workspace = None, bot.server.env["TELEGRAM_BOT_TOKEN"].partition(":")[0]
    for _ in range(200):
        async with bot.services.store.reading() as records:
            meeting, *_ = await records.meetings.of(
                Conversation("telegram", workspace, "1"), bot.services.now()
            )
            said = [(line.speaker, line.text) for line in lines_of(await records.meetings.captions(meeting))]
        if said == expected:
            return
        await asyncio.sleep(0.15)
    assert said == expected


@pytest.mark.timeout(240)
async def test_the_paired_call_alone_arrives_whole_through_rewriting_reloads_and_an_outage(
    bot, chat, tmp_path
):
    object.__setattr__(bot.services, "now", lambda: datetime.now(UTC))  # the browser's clock runs
    await chat.say("/meeting extension")
    packed = await chat.sees(lambda message: message.content)
    zipfile.ZipFile(io.BytesIO(packed.content)).extractall(tmp_path / "extension")
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"

    async def pair(link):
        await chat.say(f"/meeting {link}")
        await popup.fill("#string", await pairing_in(chat))
        await popup.click("#pair")

    async def shows(text):
        await popup.get_by_text(text).wait_for()

    async with browser_with(tmp_path / "extension", tmp_path / "profile") as browser:
        worker = next(iter(browser.service_workers), None) or await browser.wait_for_event("serviceworker")
        popup, page = browser.pages[0], await browser.new_page()
        await popup.goto(worker.url.replace("worker.js", "popup.html"))
        await popup.fill("#string", "hello")
        await popup.click("#pair")
        await shows("That is not a pairing string")

        async with served(bot, captions_listen=address):
            await page.goto("https://meet.google.com/oth-erca-lll")
            await pair(MEET)
            await shows("Paired with Google Meet abc-mnop-xyz")
            await page.evaluate(SPEAK, [0, [("Anna", "This is another call.")]])
            await page.evaluate(f"history.pushState(0, '', '{MEET}'); blocks.pop().remove()")
            await shows("reading the captions")
            await page.evaluate(SPEAK, [0, [("Anna", "I scream for the new leaf"), ("You", "Привет всем.")]])
            await heard(bot, [("Anna", "I scream for the new leaf"), ("User 1", "Привет всем.")])
            await page.evaluate("write(0, 'Anna', 'Ice cream for the new lease.')")
            said = [("Anna", "Ice cream for the new lease."), ("User 1", "Привет всем.")]
            await heard(bot, said)

        # The bot is down. Meet drops the start of a long speech, the worker is killed and the page reloaded.
        words = [f"w{n}" for n in range(70)]
        for shown in (words[:40], [*words[30:-1], "w69."]):
            await page.evaluate("text => write(2, 'Boris', text)", " ".join(shown))
        await shows("The bot does not answer")
        assert await worker.evaluate("chrome.alarms.get('retry')")  # which wakes it, if no page does
        devtools = await browser.new_cdp_session(popup)
        await devtools.send("ServiceWorker.enable")
        await devtools.send("ServiceWorker.stopAllWorkers")
        await page.reload()
        await page.evaluate(SPEAK, [0, [said[0], ("Anna", "Back again.")]])
        await shows("Captions waiting: 4")
        async with served(bot, captions_listen=address):
            await heard(bot, [*said, ("Boris", " ".join(words) + "."), ("Anna", "Back again.")])

            await pair(TEAMS)
            await page.goto("https://teams.microsoft.com/v2/")
            await shows("is this the paired call?")
            await popup.get_by_text("Yes, send its captions").click()
            await shows("reading the captions")
            said = [("Anna", f"We agree on item {n}.") for n in range(5)]
            said += [("Boris", "Yes."), ("Anna", "And the price?"), ("Boris", "Yes."), ("Boris", "Yes.")]
            await page.evaluate(SPEAK, [0, said])
            await page.evaluate("async () => { await scrollToBlock(4); await scrollToBlock(0); redraw(); }")
            said[6] = ("Anna", "And the prize?")
            await page.evaluate(f"write(6, ...{json.dumps(said[6])})")
            await page.evaluate(SPEAK, [9, [("Anna", "That is all.")]])
            await heard(bot, [*said, ("Anna", "That is all.")])

            await chat.ask("/meeting end", "is ended")
            await page.evaluate(SPEAK, [10, [("Anna", "Off the record.")]])
            await shows("The meeting is over")
            await heard(bot, [*said, ("Anna", "That is all.")])


def test_it_asks_for_no_host_and_speaks_both_languages():
    manifest = json.loads((EXTENSION / "manifest.json").read_text())
    assert manifest["permissions"] == ["storage", "alarms"] and "host_permissions" not in manifest
    en, ru = (
        json.loads((EXTENSION / "_locales" / one / "messages.json").read_bytes()) for one in ("en", "ru")
    )
    assert en.keys() == ru.keys() and all(en[name] != ru[name] for name in en)
