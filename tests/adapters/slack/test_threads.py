from core.events import Notice
from tests.standins.messenger_checks import listening


def ts_of(delivery):
    return delivery[0][1]["event"]["ts"]


async def test_a_follow_up_needs_no_mention_until_somebody_else_writes(server, make_slack):
    own, other = server.group(5, 1), server.group(5, 2)

    async def heard(chat, text, thread):
        await chat.post(text=text, thread_ts=thread)
        await server.settled()
        return not inbox.events[-1].overheard

    async with listening(make_slack()) as inbox:
        first, second = ts_of(await own.say("what is due?")), ts_of(await own.say("and when?"))
        chatter = ts_of(await own.say("lunch?", addressed=False))
        assert await heard(own, "go on", first)
        assert not await heard(own, "<@U2> look at this", first)
        assert not await heard(own, "anyone?", chatter)
        assert not await heard(other, "I disagree", second)
        assert not await heard(own, "save it", second)
    async with listening(make_slack()) as inbox:
        assert await server.changes.until(lambda: len(server.called("apps.connections.open")) == 2, 10)
        assert await heard(own, "and after a restart?", first)
        assert inbox.events[-1].conversation.thread == first
        assert not await heard(own, "save it", second)


async def test_a_threads_first_message_and_forwarded_ones_are_quotes(server, inbox):
    own, other = server.group(5, 1), server.group(5, 2)
    thread = ts_of(await other.say("The term is < 30 days", addressed=False))
    await own.post(text="<@UBOT> is that lawful?", thread_ts=thread)
    await own.post(text="<@UBOT> why?", thread_ts=thread)
    shared = [{"is_share": True, "text": "Pay by Friday"}, {"text": "A web page's preview"}]
    await own.post(text="<@UBOT> too strict?", attachments=shared)
    await own.post(text="<@UBOT>", attachments=shared)
    await server.settled()
    assert {(event.text, event.quote) for event in inbox.events if not event.overheard} == {
        ("is that lawful?", "The term is < 30 days"),
        ("why?", ""),
        ("too strict?", "Pay by Friday"),
        ("Pay by Friday", ""),
    }
    assert len(server.called("conversations.replies")) == 1


async def test_several_files_a_snippet_and_a_file_from_another_organisation(server, slack, inbox):
    foreign = server.store_file("theirs.md", b"theirs")
    files = [
        server.store_file("Untitled", b"pasted", mode="snippet", filetype="text"),
        {"id": foreign["id"], "mode": "file_access", "file_access": "check_file_info"},
    ]
    server.fail("files.info", 503)
    await server.private(1).post(text="!import", subtype="file_share", files=files)
    attachments = (await inbox.next()).attachments
    assert [(one.name, await slack.fetch(one)) for one in attachments] == [
        ("Untitled.txt", b"pasted"),
        ("theirs.md", b"theirs"),
    ]


async def test_a_move_a_removal_and_an_invitation_are_notices(server, inbox):
    news = [
        {"type": "channel_id_changed", "old_channel_id": "G5", "new_channel_id": "C5"},
        {"type": "group_left", "channel": "C6", "actor_id": "U1"},
        {"type": "member_joined_channel", "channel": "C7", "user": "U2"},
        {"type": "member_joined_channel", "channel": "C8", "user": "UBOT", "inviter": "U1"},
    ]
    await server.private(1).redeliver(list(map(server.callback, news)))
    await server.settled()
    assert {(event.notice, event.conversation.chat, event.text) for event in inbox.events} == {
        (Notice.MOVED, "G5", "C5"),
        (Notice.SHUT_OUT, "C6", ""),
        (Notice.LET_IN, "C8", ""),
    }


async def test_an_edit_that_adds_a_mention_to_an_answered_follow_up_is_no_duplicate(server, inbox):
    chat = server.group(5, 1)
    follow_up = await chat.post(text="30 days", thread_ts=ts_of(await chat.say("what is due?")))
    await chat.edit(follow_up, "60 days")
    await server.settled()
    _, first, edit = {event.id: event for event in inbox.events}.values()
    assert (first.text, edit.text, edit.edited) == ("30 days", "60 days", True)


async def test_a_message_arrives_though_slack_tells_nothing_of_its_file(server, inbox):
    server.hollow |= {"files.info", "users.info"}
    await server.private(1).post(text="!import", files=[{"id": "F1", "file_access": "check_file_info"}])
    assert (await inbox.next()).text == "/import"
