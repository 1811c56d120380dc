import pytest

from tests.standins.slack import SlackServer


@pytest.fixture
async def messenger():
    async with SlackServer(http=True) as server:
        yield server


async def test_the_whole_product_with_a_signing_secret_and_no_app_token(bot, lease, messenger, model):
    await lease.slash("/chancery", "")
    picker = await lease.modal()
    assert list(await picker.submit()) == ["command"]
    await picker.submit(section="notice")
    await lease.sees("must be in writing")

    channel = messenger.group(5, 1)
    model.will_say("One two three **four**.")
    model.hold(after=2)
    answer = await channel.ask("count", "One two")
    assert answer.id in messenger.streams
    model.release()
    await bot.idle()
    assert (answer.text, answer.styled) == ("One two three four.", [("bold", "four")])
    assert (channel.messages, messenger.streams, messenger.called("apps.connections.open")) == (
        [answer],
        {},
        [],
    )
