from datetime import timedelta
from unittest.mock import AsyncMock

import pytest
from pypdfium2 import PdfDocument

from core.documents.parsing import parse
from core.documents.records import Comment
from core.documents.tree import Markup
from core.events import Address, Conversation, Event, Person
from core.team.approving import approval_meant
from core.team.comments import replied_comment
from core.team.places import place_and_text
from core.team.words import same_words
from core.turn import Turn
from tests.core.team.support import admit, answer, card_of, without_child_processes
from tests.harness import SUPPLY, edit


async def test_comments_follow_their_section_and_only_open_ones_are_exported(bot, messenger, monkeypatch):
    await admit(bot, 2)
    first, second, own = messenger.group(7, 1), messenger.group(7, 2), messenger.private(2)
    await first.upload("supply.md", SUPPLY, "/import")
    await own.ask("/lang ru", "по-русски")
    await first.ask("/comment 9 Lost?", "no section")
    await first.ask("/comment 3(b) 30 days is long", "C1")
    await first.ask("/comment 4 Needed?", "C2")
    await first.ask("/comment doc Add a law clause", "C3")
    await first.ask("/assign C1 to User 2", "assigned a comment")
    assert "30 days" not in (await own.sees("поручает")).text  # they may not be in the group
    await second.ask("/reply с1 Checking", "добавлен к C1")
    await first.ask("/assign C1 User 2", "assigned a comment")
    assert "ведётся документ: Group (Telegram)" in (await own.sees("30 days is long")).text
    await first.ask("/resolve C3", "resolved")
    await first.ask("/resolve C3", "already resolved")
    await edit(first, "/insert before 1 Scope | This covers the goods.")
    await edit(first, "/delete 5")
    await first.ask("/set 1 Draft words.", "P3")
    card = await card_of(bot, "Supply Agreement")
    async with bot.services.store.writing() as records:
        section = (await records.documents.load(card)).articles[0].id
        for text, draft in (("Vague", None), ("Unanswered", None), ("On the draft", 3)):
            remark = Comment(section, "Expert", bot.now, text, model="m", severity="major", proposal=draft)
            await records.comments.add(card, remark)
    await first.ask("/assign C5 me", "Vague")
    listed = await answer(bot, first, "/comments")
    assert "C1 · 4(b) · User 1: 30 days is long" in listed and "↳ User 2: Checking" in listed
    assert "C2 · Article 4. Survival (deleted)" in listed and "on draft P3" in listed
    assert "law clause" not in listed
    assert "Vague" not in await answer(bot, first, "/comments 4")
    assert "C1 ·" not in await answer(bot, first, "/comments mine")

    monkeypatch.setattr(bot.services.formats, "write", write := AsyncMock(return_value=b"PK"))
    await answer(bot, first, "/export docx remarks")
    margin = [note.text for note in write.call_args.args[0].comments]
    assert margin == ["30 days is long", "Checking", "Needed?", "Vague", "Unanswered"]
    async with bot.services.store.writing() as records:
        await records.comments.drop_remarks(card, section)  # as the next review does
    await first.ask("/reopen C3", "open again")
    listed = await answer(bot, first, "/comments")
    assert "Vague" in listed and "law clause" in listed and "Unanswered" not in listed


async def test_an_approval_holds_for_the_words_that_were_read_and_no_others(bot, supply):
    await admit(bot, 2)
    await supply.ask("/approvals request 2 from User 2", "cannot reach them")
    await supply.ask("/set 2 The Buyer pays within 45 days, subject to Article 3.", "P1")
    await supply.ask("/approve p1", "only saved words")
    assert "P1 is not in them" in (await supply.ask("/approve 2", "within 30 days")).text
    await supply.ask("/discard", "P1")
    await edit(supply, '/replace 2 "30 days" "45 days"')
    await supply.press("Approve")
    assert "45 days" in (await supply.sees("Nothing is approved")).text
    await supply.press("Approve")
    await supply.sees("Approved by User 1")
    await supply.ask("/approve 2 v2", "already approved")
    await supply.ask("/approve 3 v1", "A2")
    await supply.ask("/approve v2", "the whole document")
    await supply.ask("/approvals", "4 of 4")

    await edit(supply, "/insert before 1 Scope | This covers the goods.")
    listed = await answer(bot, supply, "/approvals")
    assert "A1 · Article 3. Price · User 1: lapsed in version 3" in listed  # it cites another number now
    assert "A2 · Article 4. Delay · User 1: stands; approved version 2 on 2027-01-01 12:00" in listed
    assert "A3 · the whole document · User 1: lapsed" in listed
    await supply.ask("/undo", "as it was")
    assert "A1 · Article 2. Price · User 1: lapsed" in await answer(bot, supply, "/approvals")
    await supply.ask("/approve 2 v4", "A4")
    await supply.ask("/restore 1", "voids the approval by User 1: Article 2. Price (A4)")
    await supply.ask("/approvals withdraw A2", "has withdrawn A2")
    assert "A2" not in await answer(bot, supply, "/approvals")
    listed = await answer(bot, supply, "/approvals all")
    assert "awaited from: User 1" in listed and "given again later" in listed and "withdrawn;" in listed


async def test_two_approvers_get_one_pdf_and_nothing_is_approved_until_both_have(bot, messenger, monkeypatch):
    without_child_processes(bot, monkeypatch)
    await admit(bot, 2, 3)
    first, second, third = (messenger.group(7, n) for n in (1, 2, 3))
    await first.upload(
        "supply.md", SUPPLY + b"\n## Article 5. Law\n\n" + b"It ~~never~~ applies. " * 200, "/import"
    )
    for one in (second, third):
        await answer(bot, one, "/outline")
    await answer(bot, first, "/approvals request from User 2, User 3")
    [file] = [message for message in first.messages if message.content]
    assert (file.file_name, file.content[:4]) == ("supply-v1.pdf", b"%PDF")
    await second.press("Approve")
    listed = await answer(bot, first, "/approvals")
    assert "still awaited from: User 3. Given by: User 2. Sections fully approved: 0 of 5" in listed
    await third.ask("/approve v1", "Approved by User 3")
    await first.ask("/approvals", "Sections approved: 5 of 5")
    part = await first.ask("/approve 5", lambda message: message.content)
    text = "".join(page.get_textpage().get_text_range() for page in PdfDocument(part.content))
    assert "Article 5. Law" in text and "Delay" not in text

    await first.ask("/role User 3 editor", "editor")
    await third.ask("/approvals request 2 from me", "Ask an approver in the document's own chat")


def _event(chat="telegram//1/", **fields):
    return Event("", Address(Conversation.from_key(chat)), Person("telegram", "1", ""), "", True, **fields)


async def test_i_approve_signs_off_only_the_words_just_shown(bot, supply):
    home = (await card_of(bot, "Supply Agreement")).chat

    async def meant(thread="", **fields):
        await bot.idle()
        turn = await Turn.looking(bot.services, _event(home + thread, **fields))
        async with bot.services.store.reading() as records:
            return await approval_meant(turn, records)

    await supply.ask("/set 2 The Buyer pays at once.", "P1")
    assert await meant() is None
    await supply.ask("/approve", "P1 is not in them")
    assert await meant() == await meant("7") == "/approve d1v1"
    assert await meant(quote="Proposal P1 for Supply Agreement", quoted_at=1) is None
    bot.now += timedelta(hours=1)
    assert await meant() == "/approve d1"
    await supply.ask("/approve d1", "To approve")
    await supply.ask("/show 3", "Delay")
    assert await meant() == "/approve d1"
    await supply.ask("/set 1 Other words.", "P2")
    assert await meant() is None
    assert await meant(quote="To approve", quoted_button="/approve d1v1 @1") == "/approve d1v1"
    await supply.ask("/approvals request 2 from me", "A1")
    await supply.ask(await meant(), "To approve in Supply Agreement, version 1: Article 2")


@pytest.mark.parametrize(
    ("quote", "button", "label"),
    [
        ("Comment C12 is added to Lease: 2.", "/resolve C12", "C12"),
        ("Lease, open comments: 1\n\nC4 · 2 · Anna: as in C3\n\n/reply C1 TEXT", "", "C4"),
        ("C4 · 2 · Anna: why?\n\nC5 · 3 · Anna: how?", "", None),
        ("Level C1 is advanced.", "/retry", None),
    ],
)
def test_which_comment_a_message_replies_to(quote, button, label):
    assert replied_comment(_event(quote=quote, quoted_button=button, quoted_at=1)) == label
    assert replied_comment(_event(quote=quote)) is None  # not the bot's


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("notice of any", "notice  of\nany", True),
        ("any delay", "**any** delay", True),
        ("Article 3. Delay", "Article 3. Lateness", False),
        ("may cancel", "must cancel", False),
        ("of delay.", "of delay;", False),
        ("any delay", "~~any~~ delay", False),
        ("of delay.", "of delay. <!-- or not -->", False),
    ],
)
def test_what_counts_as_the_same_words(old, new, same):
    before, after = (
        parse(text, Markup.MARKDOWN) for text in (SUPPLY.decode(), SUPPLY.decode().replace(old, new))
    )
    assert same_words(before, after, before.articles[2].id) is same
    assert same_words(before, after, None) is same
    assert same_words(before, after, before.articles[1].id)


@pytest.mark.parametrize(
    ("typed", "number", "text"),
    [
        ("Article 2 too high", "2", "too high"),
        ("2: 30 days is short", "2", "30 days is short"),
        ("Price is too high", None, "Price is too high"),
        ("I doubt it", None, "I doubt it"),
        ("doc 30 days everywhere", None, "30 days everywhere"),
        ("preamble names?", "", "names?"),
        ("on clause 3(b): see Article 2: why?", "3(b)", "see Article 2: why?"),
        ("on article 2 too high", "2", "too high"),
        ("on 3(b) too late", "3(b)", "too late"),
        ("2:too high", "2", "too high"),
        ("on Price — too high", "2", "too high"),
        ("к п. 2: много", "2", "много"),
        ("по статье 2 много", "2", "много"),
        ("ко всему документу: длинно", None, "длинно"),
        ("on the whole document: long", None, "long"),
        ("On 2 May we sign", None, "On 2 May we sign"),
        ("for 2 days: too short", None, "for 2 days: too short"),
        ("Note: call them", None, "Note: call them"),
    ],
)
def test_where_a_comment_goes(typed, number, text):
    document = parse(SUPPLY.decode(), Markup.MARKDOWN)
    section, rest = place_and_text(document, typed)
    assert (None if section is None else document.get(section).number, rest) == (number, text)
