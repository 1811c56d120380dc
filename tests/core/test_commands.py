import re

import pytest

from core.commands.catalog import built_in
from tests.harness import on_both_messengers


@on_both_messengers
async def test_the_language_follows_the_person_until_they_choose(bot, messenger):
    chat = messenger.private(1, "ru")
    await chat.ask("/help", "оглавление")
    await chat.ask("/lang en", "in English")
    await bot.restart()
    await chat.ask("/outline", "No document is open")


async def test_help_is_short_and_can_be_long(chat):
    short = (await chat.ask("/help", "/draft")).text
    await chat.ask("/help all", "/people remove")
    full = "\n".join(message.text for message in chat.messages[1:])  # it takes more than one message
    assert "/people" not in short and len(short.splitlines()) <= 12
    assert all(map(built_in().match, re.findall(r"/\w+(?: [a-z]+\b)?", short)))
    assert all(f"/{name}" in full for name in built_in().commands)
    await chat.press("Team")
    assert "/draft" not in (await chat.sees(lambda message: message.text.startswith("Team\n"))).text


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("draft 5 shorter", True),
        ("new", True),
        ("new ideas, please", False),
        ("help me think", False),
        ("hi", False),
        ("export pdf", True),
        ("doc new a remote work policy", True),
        ("ask the price of delay", True),
        ("ask Anna to approve clause 6", False),
        ("version for the client please", False),
        ("set the notice period to 60 days", False),
    ],
)
def test_bare_words_are_a_command_only_when_they_read_as_one(words, expected):
    assert built_in().is_command(words) is expected
