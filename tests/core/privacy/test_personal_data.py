import asyncio
import io
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from datetime import timedelta

import pytest
from sqlalchemy import select

from bots.home import occupied
from core.conversation.records import Message
from core.conversation.summary import summarize_while_idle
from core.documents.records import Comment
from core.events import Address, Conversation, Event, Person
from core.store import StoreUnavailable
from core.times import utc_now
from storage.database import open_database
from storage.privacy.echoes import Echoes
from storage.privacy.erasing import ERASURES
from storage.privacy.exporting import EXPORTED
from storage.tables import messages, metadata
from tests.core.drafting.support import outline
from tests.core.team.support import admit, answer, card_of, share, without_child_processes
from tests.harness import (
    LEASE,
    SUPPLY,
    chancery,
    edit,
    environment,
    eventually,
    on_both_databases,
    on_both_messengers,
    prompt_of,
)
from tests.web_page import Visitor, build_page, link_for, served

THEM = 424242  # a number that nothing else in the files has
MARKER = "zebrafinch"
DIARY = f"# Diary {MARKER}\r\n\r\n## 1. Pay\r\n\r\nMy pay is {MARKER}.\r\n".encode()


def test_every_table_has_a_rule_for_export_and_one_for_erasure():
    assert set(EXPORTED) == set(ERASURES) == set(metadata.tables.values())


@pytest.mark.parametrize(
    ("quote", "is_theirs"),
    [
        ("> The rent is due\n> on Friday, I think\n\n", True),
        ("due on Friday", True),
        ("The rent is […] think", True),
        ("C1, a comment: The rent is due on Friday, I think. Reply?", True),
        ("No!", True),
        ("is", False),
        ("Somebody else's words", False),
        ("", False),
    ],
)
def test_a_quote_of_their_words_is_recognised(quote, is_theirs):
    said = Echoes(["> Somebody else's words\n\nThe **rent** is due on Friday, I think", "No", "🙂"])
    assert said.include(quote) is is_theirs


async def tables_with(bot, *texts):
    async with bot.services.store.engine.connect() as connection:
        rows = {name: (await connection.execute(select(t))).all() for name, t in metadata.tables.items()}
    return {name for name, held in rows.items() if any(text in str(list(map(tuple, held))) for text in texts)}


def files_with(folder, *texts):
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path.name for path in files if any(text.encode() in path.read_bytes() for text in texts)]


async def unpacked(chat):
    archive = zipfile.ZipFile(io.BytesIO((await chat.sees(lambda one: one.content is not None)).content))
    return {name: archive.read(name) for name in archive.namelist()}


async def erase_from_outside(url, home, key):
    async with open_database(url, home / "checkpoints.db") as store:
        async with store.writing() as records:
            await records.personal.erase(key, "(erased)")
        await store.scrub()


@on_both_databases
async def test_all_of_a_persons_data_is_exported_then_erased_and_the_teams_work_stays(
    bot, messenger, model, monkeypatch, database_url, tmp_path
):
    without_child_processes(bot, monkeypatch)
    await admit(bot, THEM)
    model.default = lambda call: "About " + call["messages"][-1]["content"].split()[-1]
    alone, owner = messenger.private(THEM), messenger.private(1)
    they, colleague = messenger.group(7, THEM), messenger.group(7, 1)
    await owner.ask("Hello, my secret is OWNERS-OWN", "About")
    await alone.ask(f"Hello, my secret is {MARKER}", "About")
    await alone.upload(f"{MARKER}.md", DIARY, "/import")
    await alone.sees("is imported")
    await share(alone, owner, "editor")
    await owner.ask("/comment 1 OWNERS-OWN", "C1")
    await alone.ask(f"/set 1 More {MARKER}.", "P1")
    await colleague.upload("supply.md", SUPPLY, "/import")
    await colleague.sees("is imported")
    await they.ask(f"Hello from {MARKER}", f"About {MARKER}")
    await colleague.ask("Hello from COLLEAGUE", "About COLLEAGUE")
    await edit(they, '/replace 2 "30 days" "45 days"')
    await colleague.ask('/replace 2 "45 days" "60 days"', "P3")
    await they.ask("/save P3", "Saved")
    await share(they, alone, "viewer")
    for chat, text in (
        (alone, "/lang en"),
        (alone, "/digest daily 09:00 UTC"),
        (alone, f"/comment 2 Alone {MARKER}"),
        (they, f"/comment 2 Why {MARKER}?"),
        (colleague, "/reply C3 Because COLLEAGUE says so"),
        (colleague, "/comment 1 Check this"),
        (colleague, f"/assign C5 telegram:{THEM}"),
        (they, "/resolve C5"),
        (they, "/approve 2 v3"),
        (they, "/approvals request 1 from User 1"),
        (colleague, f"/approvals request 3 from telegram:{THEM}"),
        (colleague, f"/role telegram:{THEM} editor"),
        (they, "/digest me daily 09:00 UTC"),
        (alone, f"/command add mine Say {MARKER}"),
        (they, "/command add ours Be brief"),
        (alone, f"/remember My bird is a {MARKER}"),
        (alone, "Which bird is mine?"),
        (they, f"/remember Our mascot is a {MARKER}"),
        (colleague, "/note COLLEAGUE has a key"),
        (they, "/doc new"),
    ):
        await answer(bot, chat, text)
    diary, supply = await card_of(bot, f"Diary {MARKER}"), await card_of(bot, "Supply Agreement")
    async with bot.services.store.writing() as records:
        await records.notes.put(diary, "gist", [MARKER])
        await records.vectors.add(f"document:{diary.id}", "m", {"digest": MARKER.encode()})
        await records.comments.add(supply, Comment(None, f"User {THEM}", bot.now, "From a file"))
        quoting = Message("user", f"> from {MARKER}\n\nCOLLEAGUE quotes", "telegram:1", "User 1")
        await records.messages.append(
            Conversation.from_key(supply.chat), [quoting], bot.now, wants_summary=False
        )
        await records.messages.summarize(8, f"They spoke of {MARKER} and COLLEAGUE")
    build_page()
    async with served(bot):
        page = await Visitor(await link_for(alone)).sign_in()
        await page.ask(f"/doc open {MARKER}", MARKER)
    model.will_fail(400)
    await answer(bot, alone, f"Hello, keep {MARKER}")
    messenger.fail("send", "Bad Request: refused", times=2)
    await answer(bot, colleague, "/comments all")
    filled = await tables_with(bot, MARKER, str(THEM))
    tested_apart = {"reminders", "tasks", "hypotheses", "evidence"}
    tested_apart |= {"code_runs", "code_papers", "code_checkpoints"}
    tested_apart |= {"missions", "actions"}
    assert set(metadata.tables) - filled <= {"chats", "jobs", "pairing_codes", *tested_apart}

    await they.ask("/mydata export", "your private chat")
    files = await unpacked(alone)
    data = json.loads(files.pop("data.json"))
    assert files == {f"documents/{diary.id}-{MARKER}.md": DIARY}
    assert [one["text"].split()[0] for one in data["messages"]] == [
        "Hello,",
        "About",
        "Hello",
        "Which",
        "About",
    ]
    assert [len(data[name]) for name in ("comments", "proposals", "approvals", "schedules")] == [2, 2, 3, 2]
    assert {one["name"] for one in data["stored_commands"]} == {"mine", "ours"}
    assert [one["text"].split()[1] for one in data["facts"]] == ["bird", "mascot"]
    assert "OWNERS-OWN" not in str(data) and "COLLEAGUE" not in str(data)
    assert not any(message.content for message in they.messages)

    await bot.idle()
    await erase_from_outside(database_url, tmp_path, f"telegram:{THEM}")
    assert await tables_with(bot, MARKER, f"User {THEM}", f"/{THEM}/", f"telegram:{THEM}") == set()
    assert files_with(tmp_path, MARKER, f"User {THEM}", f"/{THEM}/", f"telegram:{THEM}") == []
    assert files_with(tmp_path, "OWNERS-OWN") or not database_url.startswith("sqlite")

    told = [await answer(bot, colleague, text) for text in ("/history", "/comments all", "/approvals")]
    assert all("(erased)" in text for text in told) and "Because COLLEAGUE" in told[1]
    assert "60 days" in await answer(bot, colleague, "/show 2")
    assert "by (erased):\n\nBe brief" in await answer(bot, colleague, "/command show ours")
    assert "Supply Agreement" in await answer(bot, colleague, "/digest now")
    assert "No document" in await answer(bot, owner, "/outline")
    await answer(bot, colleague, "Hello again")
    prompt = prompt_of(model.calls[-1])
    assert "Hello from COLLEAGUE" in prompt and "> (erased)\n\nCOLLEAGUE quotes" in prompt
    await alone.ask("Hello?", "pairing code")


@on_both_messengers
async def test_only_the_asker_confirms_and_only_once(bot, messenger, tmp_path):
    await admit(bot, 2, 3)
    owner, they, other = (messenger.group(7, number) for number in (1, 2, 3))
    await they.ask(f"Hello from {MARKER}", "Noted.")
    assert "Only an owner" in await answer(bot, other, "/mydata erase User 2")
    assert "Only an owner" in await answer(bot, other, "/mydata export User 2")
    assert "Nothing is stored" in await answer(bot, owner, "/mydata erase slack:C7")
    await messenger.private(1).ask("/mydata", "As an owner")
    await answer(bot, owner, "/mydata export User 2")
    assert MARKER.encode() in (await unpacked(messenger.private(1)))["data.json"]

    async def asked(chat, whom=""):
        assert "messages 1" in await answer(bot, chat, f"/mydata erase {whom}")
        return "/mydata confirm " + chat.messages[-1].text.split()[-1]

    replaced, cancelled = await asked(they), await asked(they)
    for chat, text in ((they, replaced), (other, cancelled), (owner, cancelled), (they, "/mydata confirm")):
        assert "nothing was erased" in await answer(bot, chat, text)
    assert "cancelled" in await answer(bot, they, "/mydata cancel")
    assert "nothing was erased" in await answer(bot, they, cancelled)
    expired = await asked(they)
    bot.now += timedelta(minutes=16)
    assert "nothing was erased" in await answer(bot, they, expired)
    assert await tables_with(bot, MARKER) == {"messages"}

    owners, used = await asked(owner, "User 2"), await asked(they)
    await they.press("Erase for good")
    await they.sees("The data is erased")
    assert files_with(tmp_path, MARKER, "User 2") == []
    await admit(bot, 2)
    await they.ask("Hello, I am back", "Noted.")
    for chat, text in ((they, used), (owner, owners)):
        assert "nothing was erased" in await answer(bot, chat, text)
    assert "is erased" in await answer(bot, owner, await asked(owner, "User 2"))
    assert await tables_with(bot, "I am back") == set()


@on_both_databases
async def test_work_in_flight_does_not_write_their_words_back(
    bot, messenger, model, monkeypatch, database_url, tmp_path, caplog
):
    await bot.restart(idle_seconds=0)
    without_child_processes(bot, monkeypatch)
    await admit(bot, THEM, 2)
    they, colleague = messenger.group(7, THEM), messenger.group(7, 1)
    await messenger.group(7, 2).ask("Hello, " + "one more about the works. " * 150, "Noted.")
    for _ in range(4):
        await colleague.ask("Hello, " + "one more about the works. " * 70, "Noted.")
    await bot.idle()
    model.default = f"It is about {MARKER}."
    model.hold()
    summary, calls = asyncio.create_task(summarize_while_idle(bot.services)), len(model.calls)
    await eventually(lambda: len(model.calls) > calls)
    await erase_from_outside(database_url, tmp_path, "telegram:2")
    model.release()
    await summary
    assert await tables_with(bot, MARKER) == set()

    await colleague.upload("plan.md", outline("Scope", "Fees"), "/import")
    await colleague.sees("is imported")
    model.hold()
    calls = len(model.calls)
    await they.say(f"/draft all mention {MARKER}")
    await eventually(lambda: len(model.calls) > calls)
    running = await messenger.private(THEM).say(f"Hello from {MARKER}")
    await messenger.private(THEM).upload("diary.md", DIARY, "/import")
    await messenger.settled()
    assert await tables_with(bot, MARKER) == {"inbox", "jobs"}
    await erase_from_outside(database_url, tmp_path, f"telegram:{THEM}")
    model.release()
    await messenger.private(THEM).redeliver(running)
    await bot.idle()
    async with bot.services.store.writing() as records:
        await records.vectors.add("document:99", "m", {"digest": MARKER.encode()})
    assert await tables_with(bot, MARKER) == set() and files_with(tmp_path, MARKER) == []
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []


async def test_the_rest_of_an_erased_paste_takes_no_other_message_with_it(database_url, migrated, tmp_path):
    shutil.copy(migrated, tmp_path / "chancery.db")
    here, now = Address(Conversation("telegram", "1", "-7")), utc_now()
    first, piece, anothers = (
        Event(name, here, Person("telegram", sender, sender), text, private=False)
        for name, sender, text in (("a", "2", MARKER), ("b", "2", MARKER), ("c", "3", "Hello"))
    )
    async with open_database(database_url) as store:
        async with store.writing() as records:
            [begun] = await records.inbox.add([first], now)
            await records.personal.erase("telegram:2", "(erased)")
        async with store.writing() as records:
            rest, other = await records.inbox.add([piece, anothers], now)
            await records.inbox.join(begun.number, rest.number, first)
        async with store.reading() as records:
            assert await records.inbox.waiting() == [other]


async def test_a_scrub_that_was_held_up_is_done_at_the_next_start(
    bot, chat, database_url, tmp_path, monkeypatch
):
    monkeypatch.setattr("storage.privacy.scrubbing.PATIENCE", 0.1)
    await chat.ask(f"Hello from {MARKER}", "Noted.")
    await bot.idle()
    with closing(sqlite3.connect(tmp_path / "chancery.db")) as reader:
        reader.executescript("BEGIN; SELECT * FROM messages;")
        with pytest.raises(StoreUnavailable, match="long read"):
            await erase_from_outside(database_url, tmp_path, "telegram:1")
    assert files_with(tmp_path, MARKER)
    async with open_database(database_url, tmp_path / "checkpoints.db"):
        assert files_with(tmp_path, MARKER) == []


async def test_a_group_is_never_taken_for_a_private_chat(bot, messenger, database_url, tmp_path):
    await messenger.group(7, 1).ask(f"Hello from {MARKER}", "Noted.")
    async with bot.services.store.engine.begin() as connection:
        row = (await connection.execute(select(messages))).first()
        group = "telegram:" + row.conversation.split("/")[2]
        await connection.execute(messages.insert(), row._asdict() | {"id": 9, "author": group, "text": "Boo"})
        model = await connection.scalar(select(messages.c.author).where(messages.c.role == "assistant"))
    for key in (group, model, "telegram:%", ""):
        await erase_from_outside(database_url, tmp_path, key)
    async with bot.services.store.engine.connect() as connection:
        texts = list(await connection.scalars(select(messages.c.text).order_by(messages.c.id)))
    assert texts == [f"Hello from {MARKER}", "Noted.", "(erased)"]


async def test_the_shell_commands_beside_a_running_bot(bot, lease, tmp_path):
    env, backup = environment(tmp_path, None), str(tmp_path / "backup.zip")
    await bot.idle()
    with occupied(tmp_path):
        assert (await chancery(env, "backup", backup))[0] == 0
        status, _, refused = await chancery(env, "restore", backup)
        assert status == 1 and "Another Chancery process" in refused
        assert (await chancery(env, "person", "export", "telegram:1", str(tmp_path / "one.zip")))[0] == 0
        assert zipfile.ZipFile(tmp_path / "one.zip").read("documents/1-lease.md") == LEASE
        status, _, refused = await chancery(env, "person", "erase", "telegram:1")
        assert status == 1 and "nothing was erased" in refused
        status, told, _ = await chancery(env, "person", "erase", "telegram:1", lines=["telegram:1"])
        assert status == 0 and "private documents 1" in told and "is erased" in told
    await lease.ask("/outline", "No document is open")
    await bot.idle()
    await bot.stop()
    status, told, _ = await chancery(env, "restore", backup)
    await bot.start()
    assert status == 0 and str(tmp_path / "before-restore") in told
    await lease.ask("/show 2", "Rent")
