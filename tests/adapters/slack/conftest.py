import pytest

from adapters.slack.platform import Slack
from tests.standins.messenger_checks import listening
from tests.standins.slack import APP_TOKEN, BOT_TOKEN, SlackServer


@pytest.fixture
async def server():
    async with SlackServer() as server:
        yield server


@pytest.fixture
async def make_slack(server):
    """Each one knows as little as a process that has just started."""

    def is_command(words):
        return words.split()[0] in ("draft", "help", "import")

    def make(bot_token=BOT_TOKEN, app_token=APP_TOKEN, http=None):
        made.append(Slack(bot_token, app_token, server.env["CHANCERY_SLACK_API_URL"], is_command, http))
        return made[-1]

    made = []
    yield make
    for slack in made:
        await slack.close()


@pytest.fixture
def slack(make_slack):
    return make_slack()


@pytest.fixture
async def inbox(slack):
    async with listening(slack) as inbox:
        yield inbox
