import socket

import pytest
from aiohttp import ClientSession

from adapters.http import HttpServer
from adapters.telegram import webhook
from adapters.telegram.platform import Telegram
from adapters.telegram.webhook import Webhook
from core.findings import Verdict
from core.texts import LANGUAGES
from tests.harness import LEASE, eventually
from tests.standins.messenger_checks import Inbox, listening
from tests.standins.telegram import TOKEN


@pytest.fixture
def hook():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    return Webhook(HttpServer("127.0.0.1", port), f"http://127.0.0.1:{port}/hooks/telegram")


@pytest.fixture
async def hooked(server, hook, monkeypatch):
    monkeypatch.setattr(webhook, "RETRY_SECONDS", 0.01)
    telegram = Telegram(TOKEN, server.url, lambda language: [], hook)
    yield telegram
    await telegram.close()


async def examined(telegram):
    findings = await telegram.examine()
    for finding in findings:
        assert (finding.fix is None) == (finding.verdict is Verdict.FINE)
        for phrase in filter(None, (finding.what, finding.fix)):
            texts = {phrase.plain(language) for language in LANGUAGES}
            assert len(texts) == 2
            assert TOKEN.partition(":")[2] not in "".join(texts)
    return {finding.what.name.removeprefix("telegram-"): finding.verdict.value for finding in findings}


async def test_nothing_is_lost_or_swapped_by_a_failed_commit_or_a_restart(server, hooked):
    chat, inbox = server.private(1), Inbox()
    inbox.failures = 2
    server.fail("setWebhook", 502)
    server.fail("setWebhook", "bad webhook: Failed to resolve host")
    for text in "one", "two":
        await chat.say(text)
    async with listening(hooked, inbox):
        await server.settled()
        await eventually(lambda: hooked.listening)
    assert (await examined(hooked))["webhook-recovered"] == "fine"

    await chat.say("three")
    found = await examined(hooked)
    assert (found["webhook-failing"], found["backlog"], hooked.listening) == ("failure", "warning", False)
    async with listening(hooked, inbox):
        await server.settled()
    assert list(dict.fromkeys(event.text for event in inbox.events)) == ["one", "two", "three"]
    assert not server.called("getUpdates")


async def test_only_an_update_with_the_secret_is_taken(server, hook, hooked):
    update = await server.private(1).say("hello")
    async with listening(hooked) as inbox, ClientSession() as session:
        await server.settled()
        secret = server.called("setWebhook")[0]["secret_token"]
        assert TOKEN.partition(":")[2] not in secret

        async def status(given, **body):
            headers = {webhook.SECRET_HEADER: given} if given else {}
            async with session.post(hook.url, headers=headers, **body) as response:
                return response.status

        assert [await status(given, json=update) for given in ("", secret[:-1], "пароль")] == [401] * 3
        assert [await status(secret, data=body) for body in (b"{", b"[]", b"\xff")] == [400] * 3
        assert await status(secret, json={"update_id": 1, "from_the_future": {}}) == 200
    assert len(inbox.events) == 1


async def test_a_webhook_that_another_program_removed_is_set_again(server, hooked, monkeypatch, caplog):
    monkeypatch.setattr(webhook, "WATCH_SECONDS", 0.02)
    async with listening(hooked) as inbox:
        await server.connected()
        await server.updates.delete_webhook({})
        await server.private(1).say("hello")
        assert (await inbox.next()).text == "hello"
    assert "another program" in caplog.text


async def test_an_examination_says_what_to_fix_and_changes_nothing(server, telegram, hook, hooked):
    assert await examined(telegram) == {"token-accepted": "fine", "privacy-off": "fine", "polling": "fine"}
    assert (await examined(hooked))["webhook-unset"] == "warning"
    server.webhook = hook.url
    assert (await examined(hooked))["webhook-set"] == "fine"

    server.privacy_mode, server.webhook = True, f"{server.url}/{TOKEN}"
    found = await examined(telegram)
    assert (found["privacy-on"], found["webhook-unwanted"]) == ("warning", "warning")
    server.joins_groups = False
    found = await examined(hooked)
    assert (found["no-groups"], found["webhook-other"]) == ("warning", "warning")

    server.fail("getMe", 502)
    assert await examined(telegram) == {"unreachable": "failure"}
    server.token = "4242:revoked"
    for adapter in telegram, Telegram("malformed", server.url, lambda language: []):
        assert await examined(adapter) == {"token-refused": "failure"}
    assert {call.method for call in server.calls} == {"getMe", "getWebhookInfo"}


async def test_the_whole_product_works_behind_a_webhook(bot, messenger, model, hook):
    await bot.restart(telegram_webhook_url=hook.url, listen=str(hook.server.port))
    await eventually(lambda: messenger.webhook)
    messenger.privacy_mode = True
    group = messenger.group(5, 1)
    await group.reply(await group.upload("lease.md", LEASE, addressed=False), "/import")
    await group.sees("is imported")
    await group.migrate()
    await group.ask("/show 2", "fifth day")

    chat = messenger.private(1, "ru")
    model.will_say("Раз два три четыре.")
    model.hold(after=2)
    await chat.ask("посчитай", "Раз два")
    await chat.stop_draft()
    await chat.sees("Остановлено")
    await eventually(lambda: model.cancelled == 1)
    await bot.idle()
    assert chat.draft is None
    assert any(message.text.startswith("Раз два") for message in chat.messages)


async def test_a_server_that_does_not_describe_webhooks_is_no_failure(server, hooked, monkeypatch, caplog):
    monkeypatch.setattr(webhook, "WATCH_SECONDS", 0.02)
    server.lacks.add("getWebhookInfo")
    async with listening(hooked):
        await eventually(lambda: len(server.called("getWebhookInfo")) > 1)
        assert hooked.listening
    assert "trying the webhook again" not in caplog.text
