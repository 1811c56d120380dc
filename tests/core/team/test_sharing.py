import asyncio
import re
from datetime import timedelta

import pytest
from sqlalchemy import select

from bots.settings import Settings
from bots.wiring import assembled, messengers
from core.commands.catalog import built_in
from core.documents.checking.findings import Position
from core.documents.records import Comment
from core.events import Person
from core.style.house import HouseStyle
from core.team.people import _is_form_of, one_of
from core.team.records import Member
from core.texts import Refusal
from storage.tables import metadata
from tests.core.team.support import admit, answer, card_of, code_from, share, without_child_processes
from tests.harness import SUPPLY, QuietScreen, edit, environment, exported, use_settings
from tests.standins.slack import SlackServer


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_a_document_goes_from_telegram_to_slack_and_is_taken_back(
    database_url, tmp_path, monkeypatch, model, messenger
):
    async with SlackServer() as slack:
        settings = {"CHANCERY_DATABASE_URL": database_url, "CHANCERY_ALLOW": "slack:U2,slack:U3"}
        use_settings(monkeypatch, environment(tmp_path, model, messenger, slack, **settings))
        settings, commands = Settings(_env_file=None), built_in()
        platforms = messengers(settings, commands)
        async with assembled(settings, commands, platforms, QuietScreen()) as chancery:
            listeners = [asyncio.create_task(one.listen(chancery.desk.receive)) for one in platforms]
            try:
                await messenger.connected()
                await slack.connected()
                await across(messenger.private(1), slack.group(5, 2), slack.group(5, 3), slack.private(3))
            finally:
                for listener in listeners:
                    listener.cancel()
                await asyncio.wait(listeners)


async def across(home, guest, colleague, elsewhere):
    await home.upload("supply.md", SUPPLY, "/import")
    code = await code_from(home, "editor")
    await home.ask(f"/join {code}", "already belongs")
    await guest.ask(f"/join {code.lower()}", "role: editor")
    await home.sees("User 2 has used the code")
    await elsewhere.ask(f"/join {code}", "wrong, used or expired")
    await elsewhere.ask("/show 2", "No document")
    await edit(guest, '/replace 2 "30 days" "45 days"')
    await home.ask("/show 2", "45 days")
    for command in ("/doc delete", "/share viewer", "/role me approver", "/role S1 approver", "/unshare S1"):
        await guest.ask(command, "only shared with this chat")
    await guest.ask("/approve 2 v2", "this needs approver")

    await colleague.ask("/comment 2 Too long", "C1")
    await home.sees("Too long")
    await guest.post(text="!assign C1 <@U3>")
    await elsewhere.sees("User 2 has assigned a comment")
    await home.ask("/reply C1 Agreed", "added")
    await colleague.sees("User 1 has answered")
    await home.ask("/role slack:U3 approver", "User 3: approver")
    await home.ask("/approvals request 2 from User 3", "asks User 3")
    await colleague.sees("within 45 days")
    await colleague.press("Approve")
    await home.sees("Approved by User 3")

    await home.ask("/share", "S1: the Slack chat where User 2 joined, editor")
    await home.ask("/unshare S1", "withdrawn")
    await guest.sees("no longer shared")
    await guest.ask("/show 2", "No document")
    await guest.ask("/reply C1 Still here?", "no comment C1")
    await colleague.press("Approve")
    await colleague.sees("does not have that document")


async def test_internal_notes_never_reach_a_viewers_chat(bot, messenger, supply):
    await admit(bot, 2)
    guest = messenger.private(2)
    late = await code_from(supply, "viewer")
    bot.now += timedelta(hours=24)
    await guest.ask(f"/join {late}", "expired")
    await supply.ask('/replace 2 "30 days" "45 days"', "Proposal")
    await supply.ask("/save because SECRET", "Saved")
    await supply.ask("/version SECRET", "SECRET")
    await supply.ask("/set 1 SECRET", "P2")
    await supply.ask("/comment 2 SECRET", "C1")
    card = await card_of(bot, "Supply Agreement")
    async with bot.services.store.writing() as records:
        await records.comments.add(card, Comment(None, "Expert", bot.now, "SECRET", model="m", kept=True))
        await records.documents.set_rules(card, HouseStyle(("SECRET",), playbook=(Position("a", "SECRET"),)))
    await share(supply, guest, "viewer")
    await supply.ask("/assign C1 User 2", "Nothing is assigned")
    await guest.ask("/comment 2 We prefer 30", "C3")
    await supply.sees("It reads your replies")
    await supply.ask("/reply C3 Noted", "reads your answer")
    await guest.sees("Noted")
    reading = (
        "/history",
        "/export history",
        "/comments all",
        "/style",
        "/reply C1 x",
        "/save P2",
        "/doc list",
    )
    told = "\n".join([await answer(bot, guest, command) for command in reading])
    assert "SECRET" not in told
    assert "45" in told and "We prefer 30" in told and "shared with this chat: viewer" in told

    await supply.ask("/role User 2 approver", "nobody can edit")
    await guest.ask("/undo", "nobody can edit")
    await guest.ask("/approve 2 v2", "Approved")
    await supply.ask("/role S2 editor", "sees everything")
    await guest.ask("/comments", "SECRET")


# A command that is added must be named in one of these two.
VIEWERS_MAY = {
    *("import", "doc sample", "doc new", "doc open", "join"),  # these give the chat a document, or open one
    *("comment", "reply", "digest", "digest me", "digest off", "new", "retry", "model", "ask", "summarize"),
    *("remember", "forget", "memory restore", "note", "card"),
    *("code", "code merge", "code revise", "code reject", "code continue"),
    *("doc answer", "doc skip", "doc plan", "doc approve", "doc cancel"),
    *("mydata confirm", "branches", "chats open", "chats rename"),
    *("command add", "command edit", "command rename", "command remove"),
    *("remind", "remind choose", "remind snooze", "remind done", "remind cancel", "timezone"),
    *("task", "task add", "task edit", "task due", "task after", "task done", "task reopen", "task delete"),
    *("hypothesis", "hypothesis add", "hypothesis delete", "evidence", "evidence withdraw"),
    *("delegate", "delegate reject", "image", "look", "transcribe"),
    *("heartbeat on", "heartbeat off", "heartbeat now", "heartbeat quiet", "heartbeat budget"),
    *("heartbeat drive", "heartbeat instruction", "heartbeat follow", "heartbeat unfollow"),
    *("meeting", "meeting catchup", "meeting minutes", "meeting transcript", "meeting end", "meeting delete"),
}
VIEWERS_MAY_NOT = {
    "undo": "",
    "restore": "1",
    "version": "final",
    "doc rename": "Mine",
    "doc delete": "",
    "doc undelete": "1",
    "doc status": "in-force",
    "doc merge": "1",
    "style": "depth 2",
    "share": "editor",
    "unshare": "S1",
    "role": "me approver",
    "assign": "C1 me",
    "resolve": "C1",
    "reopen": "C1",
    "approve": "2 v2",
    "approvals request": "2 from User 1",
    "approvals withdraw": "A1",
    "set": "1 Mine.",
    "replace": '2 "45 days" "5 days"',
    "insert": "after 1 Mine | Mine.",
    "move": "1 after 2",
    "delete": "1",
    "repeal": "1",
    "retitle": "1 Mine",
    "renumber": "",
    "rename": '"Goods" "Wares"',
    "save": "P2",
    "discard": "P2",
    "draft": "1 shorter",
    "review": "1",
    "revise": "P2 shorter",
    "fix": "1",
    "keep": "",
}


async def kept(bot):
    names = ("documents", "versions", "proposals", "comments", "shares", "roles", "approvals", "jobs")
    async with bot.services.store.engine.connect() as connection:
        return [(await connection.execute(select(metadata.tables[name]))).all() for name in names]


async def test_a_viewer_changes_nothing_and_nobody_locks_everyone_out(bot, messenger, monkeypatch):
    without_child_processes(bot, monkeypatch)
    await admit(bot, 2, 3)
    owner, keeper, viewer = (messenger.group(7, number) for number in (1, 2, 3))
    await owner.upload("supply.md", SUPPLY, "/import")
    await edit(viewer, '/replace 2 "30 days" "45 days"')  # with no roles, anyone can
    await keeper.ask("/role everyone viewer", "You remain an approver")
    await keeper.ask("/role me editor", "no approver")
    await keeper.ask("/role User editor", "may be User 1 (telegram:1), User 2")
    await keeper.ask("/role Nobody editor", "do not know whom")
    await keeper.ask("/set 1 Pending.", "P2")
    await keeper.ask("/comment 2 Why?", "C1")
    await keeper.ask("/approvals request 2 from me", "A1")
    code, sent = await code_from(keeper, "editor"), await exported(keeper, "docx")

    changing = {name for name, one in built_in().commands.items() if one.pace.name in ("CHANGES", "THINKS")}
    assert changing <= {*VIEWERS_MAY, *VIEWERS_MAY_NOT}
    before = await kept(bot)
    for name, arguments in VIEWERS_MAY_NOT.items():
        assert "Your role in Supply Agreement is viewer" in await answer(
            bot, viewer, f"/{name} {arguments}"
        ), name
    await viewer.upload("back.docx", sent, "/import")
    await bot.idle()
    assert re.match("Your role .* is viewer", viewer.messages[-1].text)
    await messenger.private(3).ask(f"/join {code}", "higher role")
    assert await kept(bot) == before

    await viewer.ask("/comment The price is missing", "the whole document")
    await viewer.ask("/resolve C2", "C2 is resolved")
    await owner.ask("/role telegram:3 editor", "User 3: editor")  # an owner steps in
    await viewer.ask("/undo", "as it was")
    await messenger.private(1).ask("/people remove telegram:2", "no longer")
    await viewer.ask("/role me approver", "User 3: approver")


ANNA = Person("slack", "U1", "Anna")
MEMBERS = [
    Member("a", "slack:U1", "Anna"),
    Member("a", "slack:U2", "Anna Berg"),
    Member("b", "slack:U2", "Anna Berg"),
    Member("b", "telegram:3", "Пётр Ильин", "pete_i"),
]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("me", "slack:U1"),
        ("@Anna", "slack:U1"),
        ("berg", "slack:U2"),
        ("@anna.berg", "slack:U2"),
        ("@U2", "slack:U2"),
        ("Ильин Петр", "telegram:3"),
        ("@Pete_I", "telegram:3"),
        ("Telegram:3", "telegram:3"),
    ],
)
def test_people_are_named_as_users_name_them(typed, expected):
    assert one_of(MEMBERS, typed, ANNA).person == expected


def test_a_russian_name_is_known_in_any_case():
    assert all(_is_form_of("Пётр Ильин", typed) for typed in ("Петра", "Петру Ильину"))
    assert not any(_is_form_of("Пётр Ильин", typed) for typed in ("Петрову", "Ивану Ильину", "—"))


@pytest.mark.parametrize(("typed", "error"), [("Anna", "may be"), ("Ann", "not know"), ("@", "not know")])
def test_a_doubtful_name_is_refused(typed, error):
    with pytest.raises(Refusal, match=error):
        one_of(MEMBERS, typed, ANNA)
