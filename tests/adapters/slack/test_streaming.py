import pytest

from core.delivery.platform import Throttled, Unreachable
from core.events import Address, Conversation, Event, Person
from core.markdown import read_markdown
from core.replies import Button
from core.richtext import RichText

ANSWER = """## Terms

The **notice period** is `30` days, see [the law](https://example.org/a?b=1&c=2) or www.example.org.
<!channel> @here <@U2> a<b & 2*3 &amp; _so_ | x | :smile:

1. First
2. Second
   - nested

```
    code **as typed**
```
---
> quoted"""


def asked(chat):
    conversation = Conversation("slack", "T1", chat.id, chat.thread)
    return Event("1", Address(conversation), Person("slack", chat.user, "User"), "hi", private=False)


def written(source):
    return read_markdown(source) + RichText.of(" …")


@pytest.fixture
def thread(server):
    return server.group(5, 1, thread=7)


@pytest.mark.parametrize("step", [3, 14])
async def test_an_answer_grows_as_bare_words_and_ends_formatted(server, slack, thread, step):
    server.rate_limits.on = True
    event, message = asked(thread), None
    await slack.typing(event)
    await slack.typing(event)
    assert [call["status"] for call in server.called("assistant.threads.setStatus")] == ["is thinking…"]

    for end in range(6, len(ANSWER) + step, step):
        message = await slack.stream(event, written(ANSWER[:end]), message)
        assert [(one.styled, one.edits) for one in thread.messages] == [([], 0)], ANSWER[:end]
    assert thread.messages[0].text.split() == read_markdown(ANSWER).plain.split()

    await slack.send(event.address, read_markdown(ANSWER), [Button("More", "/help")], message)
    (shown,) = thread.messages
    assert (("bold", "notice period") in shown.styled, shown.buttons) == (True, ["More"])
    assert not (server.streams or any(server.statuses.values()) or server.rate_limits.refused)


async def test_the_deprecated_status_is_quiet_and_can_be_done_without(server, make_slack, thread, recwarn):
    server.fail("assistant.threads.setStatus", "method_deprecated", times=2)
    slack, event = make_slack(), asked(thread)
    await slack.typing(event)
    message = await slack.stream(event, written("One two"), None)
    await slack.send(event.address, RichText.of("One two three."), [], message)
    assert [one.text for one in thread.messages] == ["One two three."]
    assert server.called("assistant.threads.setStatus")
    assert not [one for one in recwarn if "setStatus" in str(one.message)]


@pytest.mark.parametrize("trouble", ["rewritten", "expired", "dropped", "refused", "hollow", "restarted"])
async def test_what_a_stream_cannot_show_goes_on_as_edits_of_one_message(server, make_slack, thread, trouble):
    slack, event = make_slack(), asked(thread)
    if trouble == "refused":
        server.fail("chat.startStream", "unknown_method")
    if trouble == "hollow":
        server.hollow.add("chat.startStream")
    message = await slack.stream(event, written("In the queue" if trouble == "rewritten" else "One"), None)
    if trouble == "expired":
        server.streams.clear()
    if trouble == "dropped":
        server.fail("chat.appendStream", 0)
        with pytest.raises(Unreachable):
            await slack.stream(event, written("One two"), message)
    if trouble == "restarted":
        slack = make_slack()
    message = await slack.stream(event, written("One two three"), message)
    assert [one.text for one in thread.messages] == ["One two three …"]
    await slack.send(event.address, RichText.of("Done"), (), message)
    assert ([one.text for one in thread.messages], server.streams) == (["Done"], {})


@pytest.mark.parametrize("refusal", ["block_mismatch", "cant_update_message"])
async def test_a_stream_is_finished_after_a_restart_even_if_it_cannot_be_edited(
    server, make_slack, thread, refusal
):
    event = asked(thread)
    for answer in "First", "Second":
        message = await make_slack().stream(event, written("One"), None)
        await make_slack().send(event.address, RichText.of(answer), (), message)
        server.fail("edit", refusal, times=answer == "First")
    assert ([one.text for one in thread.messages], server.streams) == (["First", "Second"], {})


async def test_previews_give_way_before_a_limit_and_a_429_holds_for_every_chat(server, slack):
    server.rate_limits.on = True
    chats = [server.group(number, 1, thread=7) for number in range(60)]
    for chat in chats:
        try:
            message = await slack.stream(asked(chat), written("One"), None)
        except Throttled:
            message = None
        await slack.send(asked(chat).address, RichText.of("Done"), (), message)
    assert all([one.text for one in chat.messages] == ["Done"] for chat in chats)
    assert (len(server.called("chat.startStream")), server.rate_limits.refused) == (15, [])

    server.fail("edit", 429, retry_after=30)
    before = len(server.called("edit"))
    for chat in chats[:2]:
        with pytest.raises(Throttled):
            await slack.send(asked(chat).address, RichText.of("Again"), (), chat.messages[0].id)
    assert len(server.called("edit")) == before + 1
