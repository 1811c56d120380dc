"""Files that go to the other side, and come back."""

import io
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from tests.harness import SUPPLY, edit, exported, on_both_messengers


def in_word(content, *changes):
    """Each change is (old, new, tracked)."""
    document = docx.Document(io.BytesIO(content))
    for old, new, tracked in changes:
        run = next(run for paragraph in document.paragraphs for run in paragraph.runs if old in run.text)
        if not tracked:
            run.text = run.text.replace(old, new)
            continue
        run.text, after = run.text.split(old)
        who = f'{nsdecls("w")} w:author="Counterparty"'
        for xml in (
            f'<w:r {nsdecls("w")}><w:t xml:space="preserve">{after}</w:t></w:r>',
            f'<w:ins {who} w:id="902"><w:r><w:t>{new}</w:t></w:r></w:ins>',
            f'<w:del {who} w:id="901"><w:r><w:delText>{old}</w:delText></w:r></w:del>',
        ):
            run.element.addnext(parse_xml(xml))
    document.save(saved := io.BytesIO())
    return saved.getvalue()


def parts_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist() if name.endswith(".xml"))


@pytest.mark.parametrize("form", ["docx", "pdf"])
async def test_an_export_imports_with_the_same_outline(supply, form):
    outline = (await supply.ask("/outline", "Article 4")).text
    await supply.upload(f"back.{form}", await exported(supply, form), "/import")
    await supply.sees("Its text is the same")
    assert (await supply.ask("/outline", "Article 4")).text == outline


@on_both_messengers
async def test_a_returned_file_shows_tracked_and_untracked_changes_and_merges_with_ours(supply):
    sent = await exported(supply, "docx")
    await edit(supply, "/retitle 4 Afterwards")
    returned = in_word(sent, ("ten (10)", "five (5)", True), ("may cancel", "may not cancel", False))
    await supply.upload("theirs.docx", returned, "/import")
    shown = (await supply.sees("version 1, come back")).text
    untracked = (await supply.sees("were not tracked")).text
    assert "five (5" in shown and "not" in shown and "Afterwards" not in shown
    assert "Delay" in untracked and "Goods" not in untracked
    ours = SUPPLY.replace(b"Survival", b"Afterwards")
    assert await exported(supply) == ours
    await supply.press("Take all")
    assert "not tracked, in: 3(b)" in (await supply.sees("Proposal")).text
    await supply.ask("/save", "Saved")
    assert await exported(supply) == ours.replace(b"ten (10)", b"five (5)").replace(
        b"may cancel", b"may not cancel"
    )


async def test_changes_are_taken_by_section_or_only_if_tracked_and_never_proposed_twice(supply):
    changes = [
        ("the goods", "any goods", False),
        ("ten (10)", "five (5)", True),
        ("must pay", "may pay", True),
    ]
    await supply.upload("theirs.docx", in_word(await exported(supply, "docx"), *changes), "/import")
    await supply.sees("To take its changes")
    await supply.ask("/doc merge", "Proposal P1")
    await supply.ask("/doc merge 2", "Proposal P1")
    await supply.ask("/save 2", "but there is P1")
    await supply.ask("/doc merge 2 4", "There are changes in: 1, 2.")
    proposal = (await edit(supply, "/doc merge article 2")).text
    assert "replaces P1" in proposal and "not tracked" not in proposal
    assert await exported(supply) == (ours := SUPPLY.replace(b"must pay", b"may pay"))
    await edit(supply, "/doc merge tracked")
    assert await exported(supply) == ours.replace(b"ten (10)", b"five (5)")
    await supply.ask("/doc merge 1", "not tracked, in: 1.")


async def test_a_reply_known_only_by_likeness_leaves_ours_open(supply):
    document = docx.Document(io.BytesIO(in_word(await exported(supply, "docx"), ("must", "may", True))))
    document.core_properties.identifier = ""
    document.save(unmarked := io.BytesIO())
    await supply.upload("theirs.docx", unmarked.getvalue(), "/import")
    await supply.sees("It resembles")
    assert await exported(supply) == SUPPLY


async def test_their_change_never_overwrites_our_newer_one(supply):
    returned = in_word(await exported(supply, "docx"), ("ten (10)", "five (5)", True))
    await edit(supply, '/replace 1 "ten (10)" "twenty (20)"')
    await supply.upload("theirs.docx", returned, "/import")
    await supply.sees("Every change was tracked")
    await supply.sees("To take its changes")
    await supply.press("Take their changes")
    await supply.sees("the same words in: Article 1. Goods")


async def test_our_own_redline_coming_back_hides_no_edit_and_blames_none(supply):
    await edit(supply, '/replace 2 "30 days" "45 days"')
    redline = await exported(supply, "redline")
    assert "<w:ins " in parts_of(redline) and "<w:del " in parts_of(redline)
    await supply.upload("theirs.docx", in_word(redline, ("must pay", "need not pay", False)), "/import")
    report = await supply.sees("version 2, come back")
    assert ("strikethrough", "30") not in report.styled
    assert "need not" in (await supply.sees("were not tracked")).text


async def test_a_tracked_answer_to_our_redline_is_not_called_untracked(supply):
    await edit(supply, '/replace 2 "30 days" "45 days"')
    returned = in_word(await exported(supply, "redline"), ("must", "should", True))
    await supply.upload("theirs.docx", returned, "/import")
    await supply.sees("Every change was tracked")
    assert "by User 1" not in (await supply.sees("Tracked changes by Counterparty")).text


async def test_words_slipped_into_our_pending_insertion_are_untracked_and_an_accepted_one_is_not(supply):
    await edit(supply, '/replace 2 "30 days" "45 working days"')
    await edit(supply, "/insert after 4 Law | English law governs it.")
    document = docx.Document(io.BytesIO(in_word(await exported(supply, "redline"), ("notice", "word", True))))
    body = document.element.body
    [accepted] = body.xpath(".//w:ins[contains(., '45')]")
    accepted.getparent().remove(accepted.getprevious())
    accepted.getparent().replace(accepted, accepted[0])
    body.xpath(".//w:t[contains(., 'English')]")[0].text = "French law governs it."
    document.save(returned := io.BytesIO())
    await supply.upload("theirs.docx", returned.getvalue(), "/import")
    untracked = (await supply.sees("were not tracked")).text
    assert "French" in untracked and "Price" not in untracked and "Delay" not in untracked
    assert "theirs.docx, answering version 3" in (await supply.ask("/digest now", "came back")).text


async def test_a_swap_of_words_beside_a_tracked_change_is_exposed(supply):
    changes = ("The Customer may cancel", "The may Customer cancel", False), ("any delay", "each delay", True)
    await supply.upload("theirs.docx", in_word(await exported(supply, "docx"), *changes), "/import")
    untracked = await supply.sees("were not tracked")
    assert "3(b)" in untracked.text and "3(a)" not in untracked.text


async def test_a_struck_clause_is_a_change_and_a_comment_lands_on_the_original(supply):
    document = docx.Document(io.BytesIO(await exported(supply, "docx")))
    run = next(run for paragraph in document.paragraphs for run in paragraph.runs if "may cancel" in run.text)
    document.add_comment(run, "Too soon.", author="Counterparty")
    document.save(commented := io.BytesIO())
    await supply.upload("commented.docx", commented.getvalue(), "/import")
    await supply.sees("Its text is the same")
    await supply.sees("Counterparty on 3(b): Too soon.")
    assert "(commented" not in (await supply.ask("/doc list", "Supply")).text
    assert "Too soon." in parts_of(await exported(supply, "docx remarks"))
    run.font.strike = True
    document.save(struck := io.BytesIO())
    await supply.upload("struck.docx", struck.getvalue(), "/import")
    assert "~~" in (await supply.sees("come back with changes")).text


async def test_their_wording_merges_into_our_renumbering_with_a_warning_for_old_numbers(supply):
    returned = in_word(await exported(supply, "docx"), ("may cancel", "may, despite Article 4, cancel", True))
    await edit(supply, "/insert after 1 Quality | New goods.")
    ours = await exported(supply)
    await supply.upload("theirs.docx", returned, "/import")
    await supply.sees("/doc merge 2")
    proposal = await edit(supply, "/doc merge 2")
    assert "meant Article 4. Survival, whose number is now 5" in proposal.text
    assert await exported(supply) == ours.replace(b"may cancel", b"may, despite Article 4, cancel")


async def test_a_file_without_our_mark_is_compared_if_it_resembles_the_open_document(supply):
    await supply.upload("theirs.txt", SUPPLY.replace(b"#", b"").replace(b"after 30", b"after 90"), "/import")
    report = await supply.sees("It resembles Supply Agreement")
    assert [text for style, text in report.styled if style in ("strikethrough", "underline")] == ["30", "90"]
    await supply.sees("The open document is now this file, Supply Agreement (theirs.txt)")
    await supply.ask("/doc merge tracked", "no tracked changes")


async def test_remarks_stay_out_unless_asked_for_and_blanks_are_flagged(supply, model):
    model.will_say("This favours them.")
    await supply.ask("/review 2", "The Expert on")
    await edit(supply, "/set 4 Notices go to [____].")
    await supply.ask("/export docx", "Blanks still to fill in: 1")
    assert "favours" not in parts_of((await supply.sees(lambda message: message.content)).content)
    await supply.ask("/export в ворд с замечаниями", "not for the other side")
    internal = await supply.sees(lambda message: message.content)
    assert internal.file_name.endswith("-v2-internal-comments.docx")
    assert "This favours them." in parts_of(internal.content)


async def test_the_formats_are_offered_when_none_is_named(supply):
    for command in ("/export", "/export excel"):
        assert (await supply.ask(command, "Choose a format")).buttons == [
            "Word",
            "PDF",
            "Redline",
            "Markdown",
        ]
    await supply.press("Redline")
    assert (await supply.sees(lambda message: message.content)).file_name.endswith("-v1-v1-redline.docx")


async def test_a_returned_file_with_any_caption_is_compared_at_once(supply):
    returned = in_word(await exported(supply, "docx"), ("must", "may", True))
    await supply.upload("theirs.docx", returned, "here is what they sent")
    await supply.sees("come back with changes")
    await supply.upload("broken.docx", b"no archive", "compare it")
    await supply.sees("as a document?")
