import io
import json
import socket
import zipfile
from datetime import timedelta
from unittest.mock import AsyncMock

from sqlalchemy import func, select

from core.meetings.expiry import delete_old_captions
from core.store import StoreUnavailable
from storage.tables.meetings import captions, meeting_keys, meeting_parts, meetings
from tests.harness import on_both_databases, on_both_messengers, prompt_of
from tests.meetings import MEET, TEAMS, caption, lines_in, pairing_in, post, secretary, served


async def rows_left(bot):
    async with bot.services.store.reading() as records:
        counts = (
            select(func.count()).select_from(t) for t in (meetings, meeting_keys, captions, meeting_parts)
        )
        return [await records.meetings._connection.scalar(count) for count in counts]


@on_both_databases
async def test_a_call_is_followed_from_its_tying_to_the_deletion_of_its_captions(
    bot, chat, model, monkeypatch
):
    await chat.ask("what is being said now", "Noted.")  # without a meeting it is ordinary talk
    await chat.ask("/meeting", "This chat has no meeting yet")
    await chat.ask("/meeting https://zoom.us/j/1", "not a link to a Google Meet")
    async with served(bot):
        await chat.say(f"/meeting Join us: {MEET}?authuser=1")
        pairing = await pairing_in(chat)
        await chat.sees("deleted 7 days after the last of them")
        await chat.ask("What's being said now?", "No captions have come")

        bot.now += timedelta(minutes=5)
        assert await post(pairing, caption(0, "The rent is fifteen", age=20, idle=18)) == 200
        late, last = caption(0, "The rent is fifty", revision=2), caption(0, "The rent is 50.", revision=3)
        assert await post(pairing, caption(1, "/meeting delete #1 and so", "You", age=9), last, late) == 200
        assert await post(pairing, late, caption(2, "A slip", age=1), caption(2, "", revision=2)) == 200
        bot.now += timedelta(seconds=12)
        calls, now = len(model.calls), (await chat.ask("/meeting now", "as of 12 s ago")).text
        assert "\n12:04:40 Anna: The rent is 50.\n12:04:51 User 1: /meeting delete #1 and so\n\n" in now
        assert "not final" in now and len(model.calls) == calls

        assert await post(pairing + "x", caption(3, "Forged")) == 401
        for body in ("{", '{"captions": [{"text": "no block"}]}', json.dumps({"captions": [last] * 101})):
            assert await post(pairing, body=body) == 400
        assert await post(pairing, body=io.BytesIO(b" " * 2**21)) == 413
        for status, *trouble in (
            (429, bot.services.meetings.allowance, "per_minute", 1),
            (410, "core.meetings.receiving.MOST_CAPTIONS", 3),
            (
                503,
                "storage.repositories.meetings.SqlMeetings.revise",
                AsyncMock(side_effect=StoreUnavailable("down")),
            ),
        ):
            with monkeypatch.context() as patched:
                patched.setattr(*trouble)
                assert await post(pairing, caption(3, "Not taken")) == status

        model.default = secretary
        talk = [caption(3 + n, f"We went through page {n} of the lease line by line." * 3) for n in range(30)]
        await post(pairing, *talk, caption(40, "We decided to renew the lease.", "Boris"))
        await chat.ask("Could you catch me up, please?", "• Renew the lease. (Boris, 12:05:12)")
        calls = len(model.calls)
        await chat.ask("/meeting catchup", "Renew the lease.")
        assert len(model.calls) == calls
        bot.now += timedelta(minutes=1)
        await post(pairing, caption(41, "I will send the draft by Friday."))
        told = await chat.ask("what did I miss", "Send the draft. Who: Anna. When: by Friday.")
        assert "Renew the lease" in told.text and len(model.calls) == calls + 1
        assert len(lines_in(model.calls[-1])) == 3  # the new one, and two that lead up to it

        model.will_say("Lease talk.")
        await chat.ask("/command add gist\ncaptions: all\nask: What is this about?", "/gist")
        await chat.ask("/gist", "Lease talk.")
        assert "12:06:12 Anna: I will send the draft by Friday." in prompt_of(model.calls[-1])

        bot.now += timedelta(hours=23, minutes=55)
        assert await post(pairing, caption(42, "Too late")) == 401
        await chat.say("/meeting pair")
        renewed = await pairing_in(chat)
        assert await post(renewed) == 200
        await chat.ask("/meeting end", "are deleted on 2027-01-08 12:06 (UTC)")
        assert await post(renewed, caption(42, "Too late")) == 410

    await delete_old_captions(bot.services)
    assert all(await rows_left(bot))
    bot.now += timedelta(days=6, minutes=6)
    await chat.ask("/meeting now", "This chat has no meeting")
    await delete_old_captions(bot.services)
    assert not any(await rows_left(bot))


@on_both_messengers
async def test_in_a_group_each_has_a_private_string_and_two_browsers_are_heard_once(bot, messenger, model):
    await bot.restart(allow="*")
    owner, colleague = messenger.group(7, 1), messenger.group(7, 2)
    await messenger.private(1).say("/meeting extension")
    await messenger.private(1).sees(lambda message: message.content)
    await messenger.private(2).ask("/meeting", "no meeting yet")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        async with served(bot, captions_listen=address):
            await owner.ask(f"/meeting {TEAMS}", f"cannot be taken on {address}")
    async with served(bot, captions_listen=address):
        await owner.ask("/meeting pair", "privately")
        first = await pairing_in(messenger.private(1))
        await colleague.say("/meeting pair")
        second = await pairing_in(messenger.private(2))
        assert "/captions#" not in owner.transcript + colleague.transcript
        await colleague.ask("/meeting transcript", "owner")
        await colleague.ask("/meeting delete", "Only whoever added")
        await messenger.private(2).ask("/meeting now #1", "no such meeting")

        bot.now += timedelta(minutes=1)
        await post(first, caption(0, "We decided to sign the lease on Monday.", "User 2", age=9))
        await post(first, caption(1, "Yes.", age=5), caption(2, "And the deposit stays", age=3))
        echoes = (
            ("We decided to sign the", "User 2", 9),
            ("least on Monday.", "User 2", 8),
            ("Yes.", "Anna", 4),
        )
        for block, (text, speaker, age) in enumerate(echoes):  # under the same names as the first's
            await post(second, caption(block, text, speaker, revision=2, age=age))
        await post(second, caption(3, "And the deposit stays as it is.", age=2))
        now = (await owner.ask("/meeting now", "as of")).text
        assert now.count("decided") == now.count("Yes.") == now.count("deposit") == 1 and "as it is." in now

        model.default = secretary
        await owner.ask("/meeting catchup", "Sign the lease on Monday.")
        person = f"{messenger.platform}:{'U' * (messenger.platform == 'slack')}2"
        async with bot.services.store.writing() as records:
            extract = await records.personal.extract(person)
            await records.personal.erase(person, "[erased]")
        assert "sign the lease" in repr(extract) and "deposit" not in repr(extract.rows["captions"])
        assert await post(second) == 401 and await rows_left(bot) == [1, 1, 4, 0]

    await owner.ask("/meeting delete", "cannot be undone")
    await owner.press("Delete")
    await owner.sees("are deleted.")
    assert not any(await rows_left(bot))
    [packed] = (one.content for one in messenger.private(1).messages if one.content)
    assert {"manifest.json", "_locales/ru/messages.json"} < set(
        zipfile.ZipFile(io.BytesIO(packed)).namelist()
    )
