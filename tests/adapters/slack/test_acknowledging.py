import asyncio

import pytest

from adapters.http import HttpServer
from adapters.slack import intake
from adapters.slack.http import HttpMode
from bots.settings.addresses import split_address
from core.replies import Button
from core.richtext import RichText
from core.store import StoreUnavailable
from tests.harness import eventually
from tests.standins.messenger_checks import Inbox, listening
from tests.standins.slack import SlackServer
from tests.standins.slack_http import SIGNING_SECRET

over_http = pytest.mark.parametrize("server", ["http"], indirect=True)


@pytest.fixture(params=["socket", "http"])
async def server(request):
    async with SlackServer(http=request.param == "http") as server:
        yield server


@pytest.fixture
def slack(server, make_slack):
    if not server.http:
        return make_slack()
    return make_slack(
        app_token="", http=HttpMode(HttpServer(*split_address(server.socket.address)), SIGNING_SECRET)
    )


class Locked(Inbox):
    """Waits, as for SQLite's busy timeout, and then fails once."""

    def __init__(self):
        super().__init__()
        self.free, self._has_failed = asyncio.Event(), False

    async def receive(self, events):
        await self.free.wait()
        if not self._has_failed:
            self._has_failed = True
            raise StoreUnavailable("database is locked")
        await super().receive(events)


async def test_commands_are_acknowledged_while_the_database_is_locked(server, slack, monkeypatch):
    monkeypatch.setattr(intake, "ACK_SECONDS", 0.05)
    chat, inbox = server.private(1, "ru"), Locked()
    assert not slack.listening
    async with listening(slack, inbox):
        await server.connected()
        await eventually(lambda: slack.listening)
        for number in 1, 2:
            [(_, payload)] = await chat.say(f"/draft {number} shorter")
            assert (await server.answer_to(payload))["text"]
        assert "буду пробовать снова" in (await server.answer_to(payload))["text"]
        assert inbox.events == []
        inbox.free.set()
        first, second = await inbox.next(), await inbox.next()
        assert (first.text, second.text) == ("/draft 1 shorter", "/draft 2 shorter")

        inbox.free.clear()
        await slack.send(first.address, RichText.of("P1"), [Button("Save", "/save P1")], None)
        await chat.press("Save")
        await server.settled()
        await chat.sees("буду пробовать снова")
    assert (await chat.sees("Не удалось записать")).text.endswith("/chancery save P1")
    assert not slack.listening


@over_http
async def test_a_post_needs_slacks_signature_and_is_committed_before_its_200(server, slack):
    command = "command=/chancery&text=undo&channel_id=D1&user_id=U1&team_id=T1&trigger_id=1"
    async with listening(slack) as inbox:
        await server.connected()
        for wrong in (
            {"secret": "another"},
            {"age": 400},
            {"age": -400},
            {"headers": {"X-Slack-Signature": ""}},
        ):
            assert (await server.socket.post(command, **wrong))[0] == 401
        assert (await server.socket.post("{not json"))[0] == 400
        assert inbox.events == []
        assert await server.socket.post(command) == (200, "")
        assert (await inbox.next()).text == "/undo"

        inbox.failures = 1
        delivery = await server.private(1).say("hello")
        assert (len(server.socket.unacknowledged), len(inbox.events)) == (1, 1)
        await server.private(1).redeliver(delivery)
        assert inbox.events[-1].text == "hello"
