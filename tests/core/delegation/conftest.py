import pytest

from tests.core.delegation.support import Kit, Script


@pytest.fixture
def script(model):
    return Script(model)


@pytest.fixture
def kit(bot):
    """The bot has its tools, and admits everybody."""
    kit = Kit()
    kit.give(bot)
    bot.services.access.allowed = frozenset({"*"})
    return kit
