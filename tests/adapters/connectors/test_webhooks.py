import hmac
import json
import socket
from contextlib import asynccontextmanager
from datetime import timedelta

import httpx
import pytest
from standardwebhooks import Webhook

from adapters.http import MAX_BODY_BYTES, server_at
from bots.serving.hooks import hooks_served
from bots.settings import Settings
from bots.settings.file import save_settings
from core.store import StoreUnavailable
from tests.plugins import plugged

SECRET, STANDARD = "It's a Secret to Everybody", "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw"
# The example in GitHub's guide to validating deliveries.
HELLO = {"X-Hub-Signature-256": "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17"}
ISSUE = {
    "action": "opened",
    "repository": {f"field_{n}": n for n in range(60)},
    "issue": {"comments_url": "https://example.com/api", "title": "Пункт 5", "labels": [{"name": "bug"}]},
}


@pytest.fixture
def hooks(tmp_path):
    secrets = f"ci={SECRET},billing={STANDARD}"
    save_settings(tmp_path, {"CHANCERY_WEBHOOKS_SECRETS": secrets, "CHANCERY_WEBHOOKS_PRIORITIES": "ci=high"})


async def test_a_signed_delivery_is_recorded_once_before_it_is_acknowledged(hooks, bot, chat, monkeypatch):
    async def post(hook, body, headers):
        return (await client.post(hook, content=body, headers=headers)).status_code

    def github(body, **headers):
        signature = hmac.new(SECRET.encode(), body, "sha256").hexdigest()
        return post("ci", body, {"X-Hub-Signature-256": f"sha256={signature}"} | headers)

    def standard(delivery, age=0, body='{"type": "paid"}', **headers):
        sent = bot.now - timedelta(seconds=age)
        signatures = "v1,b2xk " + Webhook(STANDARD).sign(delivery, sent, body)
        own = {"webhook-id": delivery, "webhook-timestamp": str(int(sent.timestamp()))}
        return post("billing", body, own | {"Webhook-Signature": signatures} | headers)

    async def recorded():
        async with store.reading() as records:
            [following] = await records.heartbeat.followers("webhooks.ci")
            return {
                one.text: one.priority for one in await records.heartbeat.open_signals(following.chat, 20)
            }

    @asynccontextmanager
    async def unavailable(**_):
        raise StoreUnavailable
        yield

    store, said = bot.services.store, []
    for command in ("on", "follow webhooks.ci", "follow webhooks.billing"):
        await chat.ask(f"/heartbeat {command}", "")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        settings = Settings(_env_file=None, listen=str(port))
        async with hooks_served(settings, bot.services, said.append):
            assert str(port) in said[0].plain() in (await chat.ask("/plugins", "webhooks: on")).text

    async with (
        server_at("127.0.0.1", port).serving({("POST", "/slack/events"): print}),
        hooks_served(settings, bot.services, said.append),
        httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}/plugins/webhooks/", trust_env=False) as client,
    ):
        refused = [
            await post("ci", b"Hello, World!", {}),
            await post("ci", b"Hello, World?", HELLO),
            await post("billing", b"Hello, World!", HELLO),
            await post("ci", b"Hello, World!", {"X-Hub-Signature-256": "sha256=подпись".encode()}),
            await standard("1", age=301),
            await standard("1", age=-301),
            await standard("1", **{"webhook-id": "2"}),
            await standard("1", **{"webhook-timestamp": "soon"}),
            await github(b'msg_1.1798804800.{"type": "paid"}'),
        ]
        assert set(refused) == {401}
        assert await post("other", b"Hello, World!", HELLO) == 404
        assert await github(bytes(MAX_BODY_BYTES + 1)) == 413
        with monkeypatch.context() as patch:
            patch.setattr(store, "writing", unavailable)
            assert await post("ci", b"Hello, World!", HELLO) == 503
        assert await recorded() == {}

        assert await post("ci", b"Hello, World!", HELLO) == await standard("1", age=299) == 202
        assert await post("ci", b"Hello, World!", HELLO | {"X-GitHub-Event": "replayed"}) == 202
        assert await standard("1", body='{"type": "paid again"}') == 202
        assert await recorded() == {"Hello, World!": "high", "type: paid": "medium"}

        form = {"Content-Type": "application/x-www-form-urlencoded", "X-GitHub-Event": "issues"}
        assert await github(str(httpx.QueryParams(payload=json.dumps(ISSUE))).encode(), **form) == 202
        [issue] = [text for text in await recorded() if text.startswith("issues")]
        assert issue.startswith("issues\naction: opened\nissue.title: Пункт 5\n") and "/api" not in issue
        for odd in (b"", b"\xff\0", b"[" * 10**5, b'{"a": "\\ud800"}', b'{"a": {"b": 1}, "c": []}'):
            assert await github(odd, **form) == 202


async def test_a_weak_secret_or_an_unknown_name_is_reported(tmp_path):
    for secrets, problem in (("ci=short", "at least 8 characters"), (f"cd={SECRET}", "ci is not in")):
        variables = {"CHANCERY_WEBHOOKS_SECRETS": secrets, "CHANCERY_WEBHOOKS_PRIORITIES": "ci=high"}
        async with plugged("webhooks", tmp_path, variables) as plugin:
            assert problem in plugin.problems["webhooks"] and not plugin.toolbox.routes
