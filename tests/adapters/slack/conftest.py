import pytest

from adapters.slack import Slack
from tests.standins.messenger_checks import listening
from tests.standins.slack import APP_TOKEN, BOT_TOKEN, SlackServer


@pytest.fixture
async def server():
    async with SlackServer() as server:
        yield server


@pytest.fixture
async def slack(server):
    def is_command(words):
        return words.split()[0] in ("draft", "help", "import")

    slack = Slack(BOT_TOKEN, APP_TOKEN, server.env["CHANCERY_SLACK_API_URL"], is_command)
    yield slack
    await slack.close()


@pytest.fixture
async def inbox(slack):
    async with listening(slack) as inbox:
        yield inbox
