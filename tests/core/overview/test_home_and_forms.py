import pytest

from adapters.slack import surfaces
from core.briefs.brief import kind_of, language_asked
from core.briefs.listing import read_listing
from tests.core.drafting.support import edits
from tests.core.team.support import admit, share
from tests.harness import LEASE, SUPPLY, prompt_of

pytestmark = pytest.mark.parametrize("messenger", ["slack"], indirect=True)


async def test_a_section_and_its_proposal_are_revised_in_forms(bot, messenger, model):
    channel = messenger.group(5, 1)
    await channel.upload("lease.md", LEASE, "/import")
    await channel.sees("is imported")
    await channel.say("/draft 3")
    form = await channel.modal()
    assert (form.title, form.text.splitlines()[0]) == ("Revise a section", "Document: Storage Lease")
    assert await form.suggest("section", "locker") == ["Article 1. Subject"]
    assert await form.submit(instruction=" ") == {"instruction": "Say what should change."}

    await channel.ask("/doc sample", "/chancery draft")  # the form stays with its own document
    await bot.restart()
    model.will_say("Either party may end this lease in a month.", edits(("month", "week")))
    assert await form.submit(instruction="a shorter text <now>") == {}
    assert "Storage Lease" in (await channel.sees("Proposal P1")).text
    assert "a shorter text <now>" in prompt_of(model.calls[0])

    await channel.press("Revise")
    form = await channel.modal()
    assert form.text.startswith("P1 · Article 3. Notice · Storage Lease")
    for _ in range(2):  # as when Slack misses the acknowledgement
        await form.submit(instruction="a week, please")
    await channel.sees("Proposal P2")
    await bot.idle()
    assert len(model.calls) == 2

    await channel.ask("/revise P1", "P1")  # superseded, so it is refused in the chat
    messenger.fail("views.open", "expired_trigger_id")
    await channel.press("Revise")
    await channel.sees("What should change in P2")
    assert messenger.views.modals == {}


async def test_the_picker_and_a_new_document(bot, lease, messenger, monkeypatch):
    await lease.slash("/chancery", "")
    picker = await lease.modal()
    assert (await picker.suggest("command", "exp"))[0].startswith("export ")
    assert await picker.suggest("command", "histroy") == ["history [N]"]
    assert await picker.suggest("section", "3(b)") == ["3(b)"]
    assert list(await picker.submit()) == ["command"]
    assert list(await picker.submit(command="undo", section="2")) == ["section"]
    await picker.submit(section="rent")
    await lease.sees("fifth day of the month")
    await picker.submit(command="retitle", section="2", words="Payment")
    await lease.sees("Proposal P1")

    await lease.ask("/lang ru", "по-русски")
    await lease.say("/doc new")
    form = await lease.modal()
    assert (form.title, (await form.suggest("template"))[-1]) == (
        "Новый документ",
        "По образцу «Storage Lease»",
    )
    assert list(await form.submit()) == ["brief"]
    await form.submit(template="Договор", brief="Поставка угля")
    await lease.sees("1.")

    recorded = []

    async def record(_, event):
        recorded.append(event.text.removeprefix("/doc new "))

    monkeypatch.setattr(surfaces.Intake, "record", record)
    await form.submit(template="Закон", brief="1. Scope\n2. The contract\n3. Fines")
    await form.submit(template="Положение", brief="how a contract is reviewed")
    assert [(kind_of(words), language_asked(words)) for words in recorded] == [
        ("law", "en"),
        ("policy", "en"),
    ]
    assert [one.title for one in read_listing(recorded[0]).headings] == ["Scope", "The contract", "Fines"]


async def test_home_shows_each_person_what_their_chats_would(bot, chat, messenger, monkeypatch):
    await admit(bot, 2, 3)
    owner, colleague, guest = messenger.group(5, 1), messenger.group(5, 2), messenger.private(3, "ru")
    await chat.upload("supply.md", SUPPLY, "/import")
    await owner.upload("lease.md", LEASE, "/import")
    await colleague.ask("/outline", "Rent")
    await owner.ask("/comment 2 Too early?", "C1")
    await owner.ask("/assign C1 User 2", "C1")
    await owner.ask("/approvals request 3 from User 2", "A1")
    await owner.ask("/retitle 1 Locker", "P1")

    home = await colleague.home()
    for expected in (
        "Storage Lease",
        "Waiting for you: 2",
        "Too early?",
        "asks for your approval",
        "One proposal",
    ):
        assert expected in home.text
    assert "Supply" not in home.text and "Supply" in (await chat.home()).text
    await home.press("Open for the channel")
    await colleague.sees("Storage Lease")
    await chat.upload("theirs.md", SUPPLY.replace(b"30 days", b"90 days"), "/import")
    await chat.sees("merge")
    own = (await chat.home()).text
    assert own.index("Supply Agreement (version 1)") < own.index("Returned file theirs.md")
    await home.press("Find a section")
    picker = await colleague.modal()
    assert await picker.suggest("section", "notice") == ["Article 3. Notice"]

    messenger.not_joined.add(owner.id)
    await home.press("Outline")
    assert "Article 2. Rent" in (await messenger.private(2).sees("This answers your command in #C5")).text
    messenger.not_joined.clear()

    stranger = messenger.group(5, 9)
    outside = await stranger.home()
    assert ("pairing code" in outside.text, "Lease" in outside.text, outside.buttons) == (True, False, [])

    assert "У вас пока нет документов" in (await guest.home()).text
    await guest.ask("/lang en", "English")
    await share(owner, guest, "viewer")
    shared = await guest.home()
    assert "your role: viewer" in shared.text and "proposal" not in shared.text
    assert "Revise a section" not in shared.buttons

    await bot.idle()
    messenger.members[owner.id].remove(colleague.user)
    monkeypatch.setattr(surfaces, "TRUSTED_SECONDS", 0)
    before = len(owner.messages)
    await home.press("Outline")
    assert await picker.suggest("section", "notice") == []
    assert "still in that channel" in (await picker.submit())["command"]
    assert "Lease" not in (await colleague.home()).text
    await bot.idle()
    assert len(owner.messages) == before

    messenger.scopes.remove("channels:read")
    partial = (await chat.home()).text
    assert "Supply" in partial and "Lease" not in partial and "did not say which channels" in partial


async def test_views_bound_titles_hide_secrets_and_outlive_slacks_failures(bot, chat, messenger):
    token = messenger.bot_token
    await chat.upload(f"{token} {'Long ' * 44}.md", f"## 1. Keys\n\nUse {token}.".encode(), "/import")
    await chat.sees("is imported")
    messenger.fail("views.publish", 503)
    messenger.hollow.add("users.conversations")
    home = await chat.home()
    assert "did not say which channels" in home.text
    await chat.say("/draft 1")
    for view in home, await chat.modal():
        assert "[secret] Long" in view.text and "Long…" in view.text
    assert token not in str([messenger.views.homes, messenger.views.modals])

    messenger.hollow.add("views.open")
    await chat.ask("/draft 1", "say what to do")
