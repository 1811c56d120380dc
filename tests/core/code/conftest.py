import pytest

from tests.adapters.code.support import make_repository
from tests.core.code.support import SHOP, Script


@pytest.fixture
def script(model):
    return Script(model)


@pytest.fixture
def shop(tmp_path_factory):
    return make_repository(tmp_path_factory.mktemp("shop"), SHOP)


@pytest.fixture
def command():
    """That runs the repository's tests, if not pytest."""
    return ""


@pytest.fixture
async def team(bot, shop, command, monkeypatch):
    """The bot, with the repository registered and everybody admitted."""
    monkeypatch.setenv("CHANCERY_REPOS", f"shop={shop}")
    monkeypatch.setenv("CHANCERY_REPO_TESTS", command and f"shop={command}")
    monkeypatch.setenv("CHANCERY_ALLOW", "*")
    await bot.restart()
    return bot
