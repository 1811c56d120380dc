import io
import socket
import zipfile
from datetime import timedelta

import aiohttp
from sqlalchemy import func, select

import adapters.web
from adapters.web.pages import pages
from bots.doctor.local import examine_settings
from bots.settings import Settings
from core.documents.parsing import parse
from core.documents.tree import Markup
from core.web.sessions import forget_old
from storage import tables
from tests.harness import SUPPLY, environment, on_both_databases, on_both_messengers, running
from tests.web_page import LINK, Visitor, link_for, plain, served


async def visitor(chat, private=None):
    return await Visitor(await link_for(chat, private)).sign_in()


async def test_a_link_works_once_and_a_session_only_while_it_should(bot, chat):
    async with served(bot):
        page = Visitor(await link_for(chat))
        assert "only on the machine" in chat.messages[-1].text
        async with aiohttp.request("GET", page.base) as shown:  # as a preview would
            assert "default-src 'none'" in shown.headers["Content-Security-Policy"]
        assert await page.get("news") == await page.get("trees") == 401
        assert await page.call("GET", "news", {"X-Chancery-Session": page.link}) == 401
        for forged in (page.link[:-2], page.link.replace(".", ".9", 1), "ссылка", ""):
            assert await page.post("sign-in", link=forged) == 401
        await page.sign_in()
        assert await page.post("sign-in", link=page.link) == 401
        await page.ask("/web", "on the page already")

        said = {"id": "said-twice", "text": "/new"}
        assert await page.call("POST", "say", {"Origin": "https://other.example"}, json=said) == 403
        assert await page.call("POST", "say", data=said) == 415
        assert await page.call("POST", "say", {"Content-Type": "multipart/form-data"}, data=b"x") == 400
        for bad in ({"text": " "}, {"text": "x" * 200_001}, {"anchor": -1}, {"pressed": 2**70}, {"id": ""}):
            assert await page.post("say", **said | bad) == 400
        assert await page.get("texts", ids="1,x") == 400
        assert await page.post("say", **said, anchor=99) == await page.get("document", document=9) == 404
        assert await page.say(**said) == (request := await page.say(**said))
        assert len(await page.replies(request)) == 1

        late, leaving = Visitor(await link_for(chat)), await visitor(chat)
        await leaving.post("sign-out")
        bot.now += timedelta(minutes=11)
        assert await leaving.get("news") == await late.post("sign-in", link=late.link) == 401
        assert (await page.get("news"))["name"] == "User 1"
        bot.now += timedelta(hours=12)
        assert await page.get("news") == 401

        page = await visitor(chat)
        await page.say("/web logout")
        await chat.sees("signed out")  # nobody is left on the page to read it
        assert await page.get("news") == 401
        bot.now += timedelta(days=8)
        await forget_old(bot.services)
        for table in (tables.web_sessions, tables.web_requests, tables.web_letters):
            assert not await bot.services.store.look(lambda it, table=table: it.execute(select(table)).all())


@on_both_databases
async def test_it_is_the_chats_own_conversation_and_outlives_a_restart(bot, chat, model, messenger):
    model.will_say("In **March**.", "Sixty days.", "One two three.", "Cut off here.")
    async with served(bot):
        page = await visitor(chat)
        await chat.ask("When does it start?", "March")
        sent = len(chat.messages)
        messenger.fail("send", 429, retry_after=1)  # the page goes on meanwhile
        await chat.say("/lang en")
        assert (await page.ask("And the notice?", ""))["follows"]
        assert [one["content"] for one in model.calls[-1]["messages"][1:]] == [
            "When does it start?",
            "In **March**.",
            "And the notice?",
        ]
        model.hold(after=1)
        request = await page.say("Count", anchor=2, branching=True)
        await page.until(request, lambda one: "One" in plain(one["preview"]))
        await page.ask("/stop", "Stopped")
        assert plain((await page.replies(request))[0]["text"]) == "(not finished)"
        assert "notice" not in str(model.calls[-1])
        request = await page.say("Where?")
        await page.until(request, lambda one: one["preview"])
        await chat.sees("English")
        assert len(chat.messages) == sent + 1
    await bot.stop()
    model.release()
    model.default = "[here](ftp://files.example/x), [there](https://example.com/)"
    await bot.start()
    async with served(bot):
        page.base = (await bot.services.courier.page.door.open()).url + "/"
        assert len(await page.replies(request)) == 1
        found = await page.get("tree", message=1)
        assert [one["parent"] for one in found["nodes"]] == [None, 1, 2, 3, 2, 5, 6, 7]
        texts = await page.get("texts", ids="2,8")
        assert {"text": "March", "styles": ["bold"]} in texts["2"]
        assert [one["url"] for one in texts["8"] if "url" in one] == ["https://example.com/"]
        await page.post("rename", message=4, title="The  start")
        assert [one["title"] for one in await page.get("trees", words="notice")] == ["The start"]


@on_both_messengers
async def test_a_group_hears_of_changes_and_each_person_keeps_their_own_rights(bot, messenger):
    owner, group, anna = messenger.private(1), messenger.group(7, 1), messenger.private(2)
    code = (await anna.ask("hello", "code is")).text.partition("code is ")[2][:8]
    await owner.ask(f"/pair {code}", "User 2")
    await owner.ask("A private matter", "Noted.")
    async with served(bot):
        page, hers = await visitor(group, owner), await visitor(messenger.group(7, 2), anna)
        assert not any(LINK.search(one.text) for one in group.messages)
        await page.ask("/import", "is imported", file=("../supply.md", SUPPLY))
        await group.sees("User 1, on the web page: /import")
        await page.ask('/replace 2 "30 days" "45 days"', "Proposal P1", document=1)
        await page.ask("/role everyone viewer", "viewer")
        exported = await page.ask("/export md", "", document=1)
        assert await page.get("file", number=exported["number"]) == SUPPLY
        assert await hers.get("file", number=exported["number"]) == 404
        assert await hers.get("texts", ids="1,2") == await hers.get("replies", ids=exported["number"]) == {}
        assert await hers.get("tree", message=1) == await hers.post("rename", message=1, title="x") == 404
        assert not (await hers.get("margin", document=1))["mayEdit"]
        await hers.ask("/save P1", "viewer")
        await page.ask("save it", "Saved")
        assert "Saved" in (await group.sees("on the web page: save it")).text
        assert not any(one.file_name or "/save P1" in one.text.split("\n")[0] for one in group.messages)
        assert "45" in str(await hers.get("version", document=1, number=2))

        await page.ask('/replace 1 "ten" "five"', "Proposal P2")
        offer = plain((await page.ask("/share viewer", "/join"))["text"])
        await anna.ask("/join " + offer.partition("/join ")[2].split()[0], "Supply")
        outside = await visitor(anna)
        assert (await outside.get("document", document=1))["version"] == 2
        assert (await outside.get("margin", document=1))["proposals"] == []
        assert await outside.get("proposal", number=2) == 404
        await page.ask("/unshare S1", "Supply")
        assert await outside.get("document", document=1) == 404
        await owner.ask(f"/people remove {anna.person}", anna.person)
        assert await hers.get("news") == await outside.get("trees") == 401


async def test_what_was_done_on_the_page_is_exported_and_erased(bot, chat):
    async with served(bot):
        page = await visitor(chat)
        await page.ask("/import", "is imported", file=("supply.md", SUPPLY))
        await page.ask("/doc sample", "Remote Work Policy")
        await page.ask("/comment 1 Ask the warehouse", "Supply", document=1)
        await page.ask("Hello", "", document=1)
        assert (await page.ask("/retry", "", document=1))["follows"]  # it is typed, not a stale button
        await chat.say("/mydata export")
        archive = zipfile.ZipFile(io.BytesIO((await chat.sees(lambda message: message.content)).content))
        export = b"".join(map(archive.read, archive.namelist())).decode()
        assert "/comment 1 Ask the warehouse" in export
        assert "web-key" not in export and "digest" not in export.partition("web_sessions")[2][:300]
        asked = await page.ask("/mydata erase", "")
        await page.say(asked["buttons"][0]["data"], pressed=asked["number"])
        await chat.sees("erased")
        assert await page.get("news") == 401
    for table in (tables.web_sessions, tables.web_requests, tables.web_letters):
        counting = select(func.count()).select_from(table)
        assert not await bot.services.store.look(lambda it, counting=counting: it.scalar(counting))


async def test_web_says_what_stands_in_its_way(bot, chat, monkeypatch, tmp_path):
    async with served(bot, web_listen="off"):
        await chat.ask("/web", "switched off")
    taken = socket.create_server(("127.0.0.1", 0))
    address = f"127.0.0.1:{taken.getsockname()[1]}"
    monkeypatch.setattr("bots.serving.page.DEFAULT_ADDRESS", address)
    async with served(bot, web_listen=None):
        assert address not in await link_for(chat)
    async with served(bot, web_listen=address, web_url="https://law.example/bot/"):
        await chat.ask("/web", f"cannot listen on {address}")
        taken.close()
        assert (await link_for(chat)).startswith("https://law.example/bot/#")
        assert "only on the machine" not in chat.messages[-1].text
    monkeypatch.setattr(adapters.web, "STATIC", tmp_path)
    async with served(bot):
        await chat.ask("/web", "needs Node.js")
    found = examine_settings(Settings(_env_file=None, web_url="http://law.example"), [])
    assert [one.what.name for one in found if one.fix] == ["web-doctor-unbuilt", "web-doctor-plain"]


async def test_the_terminal_chat_serves_it(tmp_path, model):
    async with running(environment(tmp_path / "home", model, CHANCERY_WEB_LISTEN="0"), "chat") as process:
        process.stdin.write(b"/web\n")
        while not (link := LINK.search((await process.stdout.readline()).decode())):
            assert process.returncode is None
        page = await Visitor(link[0]).sign_in()
        await page.ask("/import /etc/hostname", "file")
        assert (await page.get("news"))["documents"] == []  # only the terminal itself reads paths
        await page.ask("/doc sample", "Remote Work Policy")


async def test_the_leader_serves_and_a_worker_answers(tmp_path, model, messenger, new_postgres_database):
    settings = {"CHANCERY_DATABASE_URL": new_postgres_database(), "CHANCERY_WEB_LISTEN": "0"}
    env = environment(tmp_path / "home", model, messenger, CHANCERY_RUN_WORKS="off", **settings)
    async with running(env, "run"), running(env, "worker"):
        page = await visitor(messenger.private(1))
        model.will_say("One two three.")
        model.hold(after=1)
        request = await page.say("Count")
        await page.until(request, lambda one: "One" in plain(one["preview"]))
        model.release()
        await page.replies(request)
        assert plain((await page.get("texts", ids="2"))["2"]) == "One two three."
        await page.ask("/import", "is imported", file=("supply.md", SUPPLY))
        model.default = '{"objections": []}'
        request = await page.say("/review all")
        await page.until(request, lambda one: not one["preview"], replies=5)
        assert "no objections" in plain((await page.replies(request))[-1]["text"])
        assert len(messenger.private(1).messages) == 1


def test_references_become_links_to_what_they_cite():
    def links(source):
        document = parse(source, Markup.MARKDOWN)
        spans = (span for block in pages(document)["blocks"] for span in block.get("spans", ()))
        return [
            (span["text"], span["target"] and document.get(span["target"]).number)
            for span in spans
            if "target" in span
        ]

    more = "\nSee *Article 3(b)*, Article 12 and, again, Article 1 and then Article 1.\n"
    assert links(SUPPLY.decode() + more) == [
        ("Article 3", "3"),
        ("Article 1", "1"),  # but not the Directive's article
        ("2", "2"),
        ("3", "3"),
        ("Article 3(b)", "3(b)"),
        ("Article 12", None),
        ("Article 1", "1"),
        ("Article 1", "1"),
    ]
    russian = "## 1. Предмет\n\n1.1. Срок указан в пункте\xa02.1.\n\n"
    russian += "## 2. Срок\n\n2.1. См. пп. 1.1 и 2.2.\n\n2.2. Год."
    assert [number for _, number in links(russian)] == ["2.1", "1.1", "2.2"]
