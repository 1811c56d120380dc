import re

import pytest
from playwright.async_api import expect

from benchmarks.web_trees import grow
from tests.core.team.support import without_child_processes
from tests.harness import SUPPLY
from tests.web_page import PHONE, chromium, link_for, opened, served

STILL = {"reduced_motion": "reduce"}  # or each click waits for an animation to end
MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
SOURCE = SUPPLY + b"\n## Appendix\n\nThe prices.\n"

expect.set_options(timeout=20_000)


@pytest.fixture(autouse=True)
def looking_often(monkeypatch):
    monkeypatch.setattr("core.web.news.LOOK_AGAIN", 0.5)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


async def test_a_person_at_a_desk_talks_branches_and_settles_a_document(
    bot, chat, model, messenger, monkeypatch
):
    without_child_processes(bot, monkeypatch)
    model.will_say("Within **ten** days.", f"It is {MARKUP}", "One two three.", "Another count.")
    await chat.ask("When is delivery?", "ten")
    async with served(bot), chromium() as browser:
        page = await opened(browser, link := await link_for(chat), **STILL)
        log, nodes, box = page.get_by_role("log"), page.locator(".node"), page.locator(".composer textarea")
        await expect(log.locator("strong")).to_have_text("ten")
        assert "#" not in page.url
        await chat.say(MARKUP)
        await expect(log.locator(".bubble").last).to_have_text(f"It is {MARKUP}")
        await expect(nodes).to_have_count(4)
        assert not await page.locator("main img").count()
        colours = await nodes.evaluate_all("all => all.map(one => getComputedStyle(one).backgroundColor)")
        assert colours[0] == colours[2] != colours[1] == colours[3]

        await nodes.filter(has_text="Within ten days").click()
        await expect(log.locator(".bubble")).to_have_count(2)
        model.hold(after=1)
        await box.fill("Count")
        await box.press("Enter")
        await expect(log.locator(".progress")).to_contain_text("One")
        await page.reload()
        await expect(log.locator(".progress")).to_contain_text("One")
        model.release()
        said = ["When is delivery?", "Within ten days.", "Count"]
        await expect(log.locator(".bubble")).to_have_text([*said, "One two three."])
        assert "onerror" not in str(model.calls[-1])
        await button(log, "Another answer").last.click()
        await expect(log.locator(".bubble")).to_have_text([*said, "Another count."])
        await expect(nodes).to_have_count(7)
        await page.locator(".canvas").press("ArrowLeft")
        await expect(log.locator(".bubble").last).to_have_text("One two three.")

        await box.fill("/branches")
        await box.press("Enter")
        await expect(log.locator("img")).not_to_have_js_property("naturalWidth", 0)

        await page.locator(".conversations li").hover()
        await button(page, "Rename").click()
        await page.get_by_label("Title").fill("Delivery")
        await page.keyboard.press("Enter")
        await button(page, "New conversation").click()
        await expect(nodes).to_have_count(0)
        await box.fill("About the price")
        await box.press("Enter")
        await expect(page.locator(".conversations .name")).to_have_text(["About the price", "Delivery"])
        await chat.say("/chats rename Price")
        await expect(page.locator(".chat h2")).to_have_text("Price")
        await page.get_by_role("searchbox").fill("count")
        await expect(page.locator(".conversations .name")).to_have_text(["Delivery"])

        upload = {"name": "supply.md", "mimeType": "text/markdown", "buffer": SOURCE}
        await page.locator("input[type=file]").set_input_files(upload)
        await box.press("Enter")
        await expect(log).to_contain_text("is imported")
        await chat.ask("/command add plainly Say this plainly", "/plainly")
        await box.fill("/plainl")
        await expect(page.get_by_role("option").first).to_contain_text("/plainly")
        await box.clear()
        await box.press_sequentially("/repla")
        await expect(page.get_by_role("option").first).to_contain_text("/replace")
        for key in ("ArrowDown", "ArrowUp", "Enter"):
            await box.press(key)
        await expect(box).to_have_value("/replace ")
        await page.keyboard.insert_text('2 "30 days" "45 days"')
        await box.press("Enter")
        await expect(log.locator("ins")).to_have_text("45")

        await button(page, "Document").click()
        sheet, side = page.locator(".sheet"), page.locator(".side")
        await sheet.get_by_role("link", name="Article 3").click()
        await expect(page.locator(".outline [aria-current=true]")).to_have_text("Article 3. Delay")
        await expect(side.locator("del")).to_have_text("30")
        await button(side, "Save").click()
        await expect(sheet).to_contain_text("pay within 45 days")
        await expect(page.locator(".toast")).to_contain_text("Saved")
        await button(page, "Redline").click()
        await expect(page.locator(".toast").last).to_contain_text("supply-v1-v2-redline.docx")
        await button(sheet.locator(".block", has_text="may cancel"), "Comment on this").click()
        await side.get_by_role("textbox").fill(MARKUP)
        for tab in ("History", "Comments"):  # the unsent words wait
            await button(side, tab).click()
        await expect(side).to_contain_text("Comment on 3(b)")
        await button(side, "Add").click()
        await expect(side.locator(".card")).to_contain_text(MARKUP)
        await chat.say("/reply C1 Agreed")
        await expect(side.locator(".card")).to_contain_text("Agreed")
        await button(sheet.locator(".is-heading").last, "Comment on this").click()  # it has no number
        await expect(side).to_contain_text("Comment on annex")
        await side.get_by_role("textbox").fill("Which prices?")
        await button(side, "Add").click()
        await expect(side.locator(".card", has_text="Which prices?").locator(".place")).to_have_text(
            "Appendix"
        )
        await button(side, "History").click()
        await button(side, "Show changes").click()
        await expect(side.locator("ins")).to_have_text("45")
        await side.get_by_role("button", name="Chat").click()
        await box.fill("/export md")
        await box.press("Enter")
        async with page.expect_download() as download:
            await log.get_by_role("button", name=re.compile(r"\.md$")).click()
        assert (await (await download.value).path()).read_bytes() == SOURCE.replace(b"in 30", b"in 45")

        anna = messenger.private(2)
        code = (await anna.ask("hello", "code is")).text.partition("code is ")[2][:8]
        await chat.ask(f"/pair {code}", "User 2")
        await messenger.group(7, 2).ask("My diagnosis is rare", "Noted.")
        await box.fill("Not for the group")
        await page.goto(await link_for(messenger.group(7, 1), chat))
        await expect(nodes.first).to_contain_text("diagnosis")
        await expect(box).to_be_empty()
        await anna.say(
            re.search(r"/mydata confirm \d+", (await anna.ask("/mydata erase", "confirm")).text)[0]
        )
        await expect(page.locator("body")).not_to_contain_text("diagnosis")

        await button(page, "Sign out").click()
        await expect(page.get_by_role("status")).to_have_text("You have signed out.")
        await page.goto(link)
        await expect(page.get_by_role("status")).to_contain_text("has been used")
        assert page.troubles == []


async def test_a_person_on_a_phone_finds_their_way_among_2000_messages(bot, messenger):
    chat = messenger.private(1, "ru")
    await grow(bot.services, "comb", 2000)
    await chat.ask("/doc sample", "Положение")
    async with served(bot), chromium() as browser:
        page = await opened(browser, await link_for(chat), color_scheme="dark", **PHONE, **STILL)
        await expect(page.locator(".sheet")).to_be_visible()  # a document is open
        await button(page, "Чат").tap()
        await expect(page.get_by_role("log").locator(".bubble")).to_have_count(30)
        await page.get_by_role("button", name="Показать предыдущие").tap()
        await expect(page.get_by_role("log").locator(".bubble")).to_have_count(60)
        await button(page, "Граф").tap()
        await expect(page.locator(".graph .bar")).to_contain_text(re.compile(r"2\s000 сообщений"))
        await expect(page.locator(".node[aria-pressed=true]")).to_be_in_viewport()
        assert await page.locator(".node").count() < 100
        await page.locator(".canvas").press("Home")
        await page.locator(".node", has_text="Answer 2:").tap()
        await button(page, "Читать эту ветку").tap()
        await expect(page.get_by_role("log").locator(".bubble")).to_have_count(2)
        await expect(page.locator(".away")).to_contain_text("новая ветка")

        await button(page, "Документ").tap()
        await button(page, "Статьи").tap()
        await page.locator(".outline button").last.tap()
        await expect(page.locator(".sheet .heading").last).to_be_in_viewport()
        for tab in ("Чат", "Документ"):  # the place in the text is kept
            await button(page, tab).tap()
        await expect(page.locator(".sheet .heading").last).to_be_in_viewport()
        assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        brightness = "() => Number(getComputedStyle(document.documentElement).backgroundColor.match(/\\d+/))"
        assert await page.evaluate(brightness) < 50
        await button(page, "Светлая или тёмная тема").tap()
        assert await page.evaluate(brightness) > 200
        await button(page, "English").tap()
        await expect(button(page, "Outline")).to_be_visible()
        assert page.troubles == []
