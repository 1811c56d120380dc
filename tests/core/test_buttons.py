import pytest

from core.commands.catalog import built_in
from core.commands.mistyped import unknown
from tests.harness import LEASE, SUPPLY, edit, eventually, on_both_messengers

CODE = "# Long Code\n\n" + "".join(
    f"## Article {n}. Rule on matter number {n}\n\nText.\n\n" for n in range(1, 301)
)


async def press(chat, message, label):
    await chat._press(message, dict(message.actions)[label])


@on_both_messengers
async def test_a_newcomer_is_two_presses_from_a_first_draft(messenger, bot):
    chat = messenger.private(1)
    await chat.ask("/start", "I draft and keep")
    await chat.press("Русский")
    await chat.sees("Я составляю")
    await chat.press("Открыть образец")
    await chat.sees("Статья 2")
    await chat.press("Сократить статью 2")
    assert "Сохранить" in (await chat.sees("Предложение P1")).buttons


@on_both_messengers
async def test_an_outline_turns_its_pages_in_place_whatever_is_opened_meanwhile(bot, chat):
    await chat.upload("code.md", CODE.encode(), "/import")
    outline = await chat.ask("/outline", "Page 1 of")
    await chat.ask("/doc sample", "is imported")
    count, pages = len(chat.messages), [outline.text]
    while forward := [label for label in outline.buttons if label.endswith("›")]:
        await press(chat, outline, forward[0])
        await bot.idle()
        pages.append(outline.text)
    listed = [line for page in pages for line in page.splitlines() if line.startswith("Article")]
    assert listed == [f"Article {n}. Rule on matter number {n}" for n in range(1, 301)]
    assert len(pages) > 2 and len(chat.messages) == count


async def test_a_stale_button_acts_on_what_it_was_made_for_or_on_nothing(bot, chat):
    await chat.upload("lease.md", LEASE)
    offer = await chat.sees("as a document?")
    await chat.press("Import")
    imported = await chat.sees("is imported")
    await chat.upload("supply.md", SUPPLY)
    await chat.sees("as a document?")
    await press(chat, offer, "Import")
    await chat.sees("already imported")
    await chat.ask("/import", "is imported")
    await press(chat, imported, imported.buttons[0])
    assert "Storage Lease" in (await chat.sees("in force")).text
    await edit(chat, "/set 1 The words.")
    asked = await chat.ask("/doc new", lambda message: "Cancel" in message.buttons)
    await chat.ask("/doc new", lambda message: "Cancel" in message.buttons)
    await press(chat, asked, "Cancel")
    await chat.sees("earlier step")


async def test_a_second_press_asks_the_model_nothing_and_a_stranger_s_does_nothing(bot, messenger, model):
    own, stranger = messenger.group(1, 1), messenger.group(1, 2)
    await own.upload("lease.md", LEASE, "/import")
    await own.ask("/set 2 Rent is due weekly.", "P1")
    await stranger.press("Save")
    await stranger.sees("only with people")
    model.will_say('{"objections": []}')
    model.hold()
    await own.press("Review")
    await eventually(lambda: model.calls)
    await own.press("Review")
    await messenger.settled()
    model.release()
    await bot.idle()
    assert len(model.calls) == 1
    await own.ask("/proposals", "P1")


@pytest.mark.parametrize(
    ("typed", "meant", "button"),
    [
        ("/drfat 2 shorter", "draft", "/draft 2 shorter"),
        ("/ыфму", "save", None),
        ("/open 2", "doc open", None),
        ("/оглавление", "outline", "/outline"),
        ("/zzzz", None, None),
    ],
)
def test_a_mistyped_command_gets_the_right_one_and_a_button_unless_it_changes_things(typed, meant, button):
    refusal = unknown(built_in(), typed)
    assert refusal.phrase.arguments.get("name") == meant
    assert dict(refusal.offers).get("button-yes-run") == button


async def test_made_up_button_data_replaces_no_message(bot, chat):
    await chat.upload("code.md", CODE.encode(), "/import")
    proposal = await chat.ask("/set 2 Other words.", "Proposal")
    await chat._press(proposal, "/outline 2")
    await chat.sees("Page 2 of")
    assert "Save" in proposal.buttons


async def test_a_mistyped_subcommand_is_one_press_from_the_right_one(lease):
    await lease.ask("/doc lsit", "Did you mean /doc list")
    await lease.press("Yes, run it")
    await lease.sees("Storage Lease")
