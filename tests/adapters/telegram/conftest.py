import pytest

from adapters.telegram.platform import Telegram
from tests.standins.messenger_checks import listening
from tests.standins.telegram import TOKEN, TelegramServer


@pytest.fixture
async def server():
    async with TelegramServer() as server:
        yield server


@pytest.fixture
async def telegram(server):
    telegram = Telegram(TOKEN, server.url, lambda language: [("help", f"Help in {language}")])
    yield telegram
    await telegram.close()


@pytest.fixture
async def inbox(telegram):
    async with listening(telegram) as inbox:
        yield inbox
