import asyncio
import shutil
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import settings

from storage.database import open_database
from tests.harness import LEASE, SUPPLY, Bot, environment, use_settings
from tests.postgres import postgres_server
from tests.standins.model import ModelServer
from tests.standins.slack import SlackServer
from tests.standins.telegram import TelegramServer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The longest tests go first, so that the workers end together.

    Those that start processes follow, so that mostly one worker pays for a warm parent.
    """

    def place(item):
        limit = item.get_closest_marker("timeout")
        starts_processes = {"running", "chancery"} & vars(item.module).keys()
        return -limit.args[0] if limit else 0, not starts_processes

    items.sort(key=place)


@pytest.fixture
async def model():
    async with ModelServer() as server:
        yield server


@pytest.fixture
async def messenger(request):
    """Telegram, unless the test is parametrized with `on_both_messengers`."""
    async with {"telegram": TelegramServer, "slack": SlackServer}[
        getattr(request, "param", "telegram")
    ]() as server:
        yield server


@pytest.fixture(scope="session")
def new_postgres_database():
    with postgres_server() as create:
        yield lambda: create(f"test_{uuid.uuid4().hex}")


@pytest.fixture
def database_url(request, tmp_path):
    """SQLite, unless the test is parametrized with `on_both_databases`."""
    if getattr(request, "param", "sqlite") == "sqlite":
        return f"sqlite:///{tmp_path / 'chancery.db'}"
    return request.getfixturevalue("new_postgres_database")()


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """An empty SQLite database. Copying it is much quicker than migrating one for each test."""

    async def migrate():
        async with open_database(f"sqlite:///{path}"):
            pass

    path = tmp_path_factory.mktemp("migrated") / "chancery.db"
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, migrate()).result()
    return path


@pytest.fixture
async def bot(database_url, migrated, tmp_path, monkeypatch, model, messenger):
    if database_url.startswith("sqlite"):
        shutil.copy(migrated, tmp_path / "chancery.db")
    env = environment(tmp_path, model, messenger, CHANCERY_DATABASE_URL=database_url)
    use_settings(monkeypatch, env)
    bot = await Bot(messenger).start()
    yield bot
    await bot.stop()


@pytest.fixture
def chat(bot, messenger):
    """The owner's private chat."""
    return messenger.private(1)


@pytest.fixture
async def lease(chat):
    """The same chat, with a small document open."""
    await chat.upload("lease.md", LEASE, "/import")
    await chat.sees("is imported")
    return chat


@pytest.fixture
async def supply(chat):
    """The same chat, with a contract open that has terms and references."""
    await chat.upload("supply.md", SUPPLY, "/import")
    await chat.sees("is imported")
    return chat
