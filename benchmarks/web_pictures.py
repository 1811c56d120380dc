"""Screenshots of the web page, with a scripted model. The docs have two of `en-light-desk-*.png`.

python -m benchmarks.web_pictures FOLDER
"""

import asyncio
import sys
import tomllib
from datetime import timedelta
from pathlib import Path

from core.texts import Phrase
from core.times import utc_now
from tests.web_page import DESKTOP, PHONE, Visitor, bot_with_page, chromium, link_for, opened

SCENES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


async def stage(bot, chat, model, scene) -> None:
    bot.now = utc_now() - timedelta(hours=1)
    page = await Visitor(await link_for(chat)).sign_in()
    ids = [0]
    for below, question, answer in scene["talk"]:
        bot.now += timedelta(minutes=4)
        model.will_say(answer)
        await page.replies(await page.say(question, anchor=ids[below], branching=True))
        ids.append((await page.get("news"))["heads"][""])
    await chat.upload("agreement.md", scene["document"].encode(), "/import")
    for command in scene["commands"]:
        await chat.say(command)
    await bot.idle()


async def photograph(page, language: str, is_phone: bool, prefix: Path) -> None:
    async def press(name: str, within: str = ".views") -> None:
        words = Phrase(f"web-page-{name}").plain(language)
        await page.locator(within).get_by_role("button", name=words).first.click()

    async def shoot(name: str) -> None:
        await page.mouse.move(0, 0)
        await page.wait_for_timeout(500)
        await page.screenshot(path=f"{prefix}-{name}.png")

    await press("chat" if is_phone else "conversations")  # it opens on the document
    await page.locator(".bubble" if is_phone else ".node").first.wait_for()
    await shoot("talk")
    await page.locator("textarea").fill("/d")
    await shoot("commands")
    await page.locator("textarea").fill("")
    for pane in ("graph", "conversations") if is_phone else ():
        await press(pane)
        await shoot(pane)
    await press("document")
    await page.locator(".sheet").wait_for()
    await shoot("document")
    for part in ("changes", "comments", "history")[not is_phone :]:
        await press(part, ".parts")
        if part == "history":
            await press("show-changes", ".side")
        await shoot(part)
    assert not page.troubles, page.troubles


async def main(folder: Path) -> None:
    async with chromium() as browser:
        for language, scene in SCENES.items():
            async with bot_with_page() as (bot, telegram, model):
                chat = telegram.private(1, language)
                await stage(bot, chat, model, scene)
                for is_phone in (False, True):
                    theme = "dark" if is_phone == (language == "en") else "light"
                    options = (PHONE if is_phone else DESKTOP) | {"color_scheme": theme}
                    page = await opened(browser, await link_for(chat), locale=language, **options)
                    name = f"{language}-{theme}-{'phone' if is_phone else 'desk'}"
                    await photograph(page, language, is_phone, folder / name)
                    await page.context.close()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
