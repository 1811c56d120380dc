import hmac
import socket

import httpx
import pytest

from bots.serving.hooks import hooks_served
from bots.settings import Settings
from bots.settings.file import save_settings
from tests.adapters.connectors.test_rss import NEW, OLD, rss
from tests.core.heartbeat.support import SILENT, choice, heard, later
from tests.harness import prompt_of
from tests.standins.sites import Site

SECRET = "a secret of the hook"


@pytest.fixture
async def site(tmp_path):
    async with Site() as site:
        feeds = f"вести={site.serve('/rss', 'text/xml', rss(OLD))}"
        hooks = {"CHANCERY_WEBHOOKS_SECRETS": f"ci={SECRET}", "CHANCERY_WEBHOOKS_PRIORITIES": "ci=critical"}
        save_settings(tmp_path, {"CHANCERY_RSS_FEEDS": feeds, **hooks})
        yield site


async def test_a_feed_and_a_signed_webhook_reach_the_chat(site, bot, chat, model):
    model.default = SILENT
    await chat.ask("/lang ru", "по-русски")
    await chat.ask("/heartbeat on", "включено")
    await chat.ask("/heartbeat sources", "rss.вести")
    await chat.press("rss.вести")
    await chat.ask("/heartbeat follow webhooks.ci", "подписан")
    assert not await heard(bot, chat) + await heard(bot, chat, hours=1) and not model.calls

    site.serve("/rss", "text/xml", rss(OLD, NEW))
    model.will_say(choice("read.rss.вести"), choice("finish"), "Это поправки к тому же закону.")
    await later(bot, minutes=30)
    told = await heard(bot, chat, minutes=7) + await heard(bot, chat, minutes=30)
    assert "rss.вести: Поправки" in told and "к тому же закону" in told and "порядок" not in told
    assert "Закон & порядок" in prompt_of(model.calls[1])
    assert [status for _, status in site.answered] == [200, 304, 200, 304]

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    body = b'{"text": "The filing was rejected"}'
    signed = {"X-Hub-Signature-256": "sha256=" + hmac.new(SECRET.encode(), body, "sha256").hexdigest()}
    async with (
        hooks_served(Settings(_env_file=None, listen=str(port)), bot.services, print),
        httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", trust_env=False, verify=False) as client,
    ):
        for _ in range(2):
            assert (await client.post("/plugins/webhooks/ci", content=body, headers=signed)).is_success
            await later(bot)
    assert chat.transcript.count("Срочно · webhooks.ci: text: The filing was rejected") == 1
    await chat.ask("/usage за последние 7 дней", "Всего: 4 вызова")
