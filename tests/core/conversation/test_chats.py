import json

import pytest
from alembic import command
from sqlalchemy import text

from core.conversation.finding import passage_with
from core.conversation.records import Message
from core.events import Conversation
from storage.database import blocking_engine, migration_config, open_database
from tests.core.conversation.test_branches import HERE, said
from tests.core.privacy.test_personal_data import erase_from_outside, tables_with, unpacked
from tests.core.team.support import admit
from tests.harness import on_both_databases


def numbers(listing):
    return [int(line.partition(".")[0]) for line in listing.text.splitlines() if line[:1].isdigit()]


@on_both_databases
async def test_past_conversations_are_listed_searched_renamed_and_reopened(bot, chat, messenger, model):
    await chat.ask("/chats", "not talked")
    first = await chat.say("hello, the tenants pay")
    await chat.sees("Noted.")
    await chat.ask("Привет, а неустойка за просрочку?", "Noted.")
    await chat.ask("/new", "A new conversation")
    await chat.edit(first, "hello, the penalties")
    await chat.sees("your edited message")
    await chat.ask("/retry", "Noted.")
    async with bot.services.store.writing() as records:
        for place in (HERE, Conversation("telegram", HERE.workspace, "10")):  # its key begins like ours
            for n in range(10):
                other = [Message("user", f"The tenant's matter {n}", "telegram:1")]
                await records.messages.append(place, other, bot.now, wants_summary=False, below=0)

    listing = await chat.ask("/chats", "Conversations")
    assert numbers(listing) == [*range(11, 3, -1)] and "— current" in listing.text.splitlines()[2]
    await chat.press("Older ›")
    await bot.idle()
    assert numbers(listing) == [3, 2, 1] and "1. hello, the tenants pay — 7 messages" in listing.text
    found = await chat.ask("/chats find НЕУСТОЙКИ penalty", "with")
    assert numbers(found) == [1] and "а неустойка за просрочку" in found.text
    found = await chat.ask("/chats find tenant", "with")
    await chat.press("Older ›")
    await bot.idle()
    assert numbers(found) == [3, 2, 1]
    await chat.ask("/chats find " + "tenants " * 9, "Older ones: /chats page 2 tenants")

    await chat.ask("/chats rename 1 Аренда  *склада*", "now called “Аренда *склада*”")
    await chat.ask("/chats rename The last", "Conversation 11 is now")
    await chat.ask("/chats find склад", "1. Аренда *склада*")
    await chat.press("1. Аренда *склада*")
    await chat.sees("We are back in conversation 1")
    await chat.ask("thanks", "Noted.")
    assert said(model) == ["hello, the penalties", "Noted.", "thanks"]
    assert numbers(await chat.ask("/chats list", "Conversations"))[:2] == [1, 11]
    for words, refusal in (
        ("open 12", "no conversation with"),
        ("open 0", "no conversation with"),
        ("rename 2", "its new name"),
        ("rename 2 " + "x" * 101, "at most 100"),
        ("find", "Add the words"),
        ("find tenant zebra", "No conversation here"),
        ("page 9", "no such page"),
        ("opne 1", "Did you mean /chats open"),
    ):
        await chat.ask(f"/chats {words}", refusal)


async def test_a_title_is_its_givers_to_export_and_erase(bot, messenger, database_url, tmp_path):
    await admit(bot, 2)
    owner, they = messenger.group(7, 1), messenger.group(7, 2)
    await owner.ask("hello from COLLEAGUE", "Noted.")
    await they.ask("/chats rename zebrafinch", "now called")
    for number, own, anothers in ((2, "zebrafinch", "COLLEAGUE"), (1, "COLLEAGUE", "zebrafinch")):
        await messenger.private(number).say("/mydata export")
        rows = str(json.loads((await unpacked(messenger.private(number)))["data.json"])["messages"])
        assert own in rows and anothers not in rows
    await bot.idle()
    await erase_from_outside(database_url, tmp_path, "telegram:2")
    assert await tables_with(bot, "zebrafinch", "telegram:2") == set()
    await owner.ask("/chats", "1. hello from COLLEAGUE")


@on_both_databases
async def test_earlier_messages_find_their_trees(database_url):
    thread = Conversation("telegram", HERE.workspace, "1", "5")
    old = [  # the id, its parent, the platform's id
        *((HERE, *row) for row in ((1, None, "a"), (2, 1, ""), (3, None, "b"), (4, None, "a"), (5, 4, ""))),
        *((thread, *row) for row in ((6, None, "a"), (7, 6, ""))),
        *((HERE, *row) for row in ((8, None, ""), (9, None, ""), (10, 5, "c"))),
    ]
    with blocking_engine(database_url).begin() as connection:
        command.upgrade(migration_config(connection), "0006")
        connection.execute(
            text("INSERT INTO messages VALUES (:id, :key, :parent, 'user', '', '', :own, :at, 'Hi', NULL)"),
            [
                {"id": number, "key": place.key, "parent": parent, "own": own, "at": "2027-01-01 00:00:00"}
                for place, number, parent, own in old
            ],
        )
        connection.execute(text("INSERT INTO conversations VALUES (:key, 2, false)"), {"key": HERE.key})
    async with open_database(database_url) as store, store.reading() as records:
        trees = await records.messages.trees(thread)
        assert [(one.id, one.size, one.head) for one in trees] == [
            (1, 5, 2),
            *((number, size, None) for number, size in ((9, 1), (8, 1), (6, 2), (3, 1))),
        ]
        nodes = await records.messages.nodes(trees[0], after=1)
        assert [(one.id, one.parent) for one in nodes] == [(2, 1), (4, None), (5, 4), (10, 5)]
        assert await records.messages.tree(HERE, 7) == trees[3]
        assert await records.messages.tree(Conversation("telegram", HERE.workspace, "2"), 7) is None


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("party die", "…said of the parties, who are dying"),
        ("счет задаток неустоек", "Всё о счетах"),
        ("WHO ARE", "Nothing is said of the parties, who are dying"),
        ("part", None),
        ("%", None),
    ],
)
def test_words_are_found_in_any_form(words, found):
    texts = ["Nothing is said of the parties, who are dying", "Всё о счетах", "Нет задатка и неустойки"]
    assert passage_with(words, texts) == found
