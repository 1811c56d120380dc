from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.documents.edits import Delete, SetText
from core.documents.parsing import parse
from core.documents.restructuring import vacancy
from core.documents.restructuring.placing import place_of_number
from core.documents.tree import Kind, Markup
from tests.harness import SUPPLY, edit, exported, on_both_databases, on_both_messengers

TEXT = SUPPLY.decode()


async def text_of(chat):
    return (await exported(chat)).decode()


@on_both_messengers
async def test_an_insertion_in_a_draft_renumbers_and_references_follow(supply, model):
    proposal = await supply.ask("/insert after 1 Quality | The goods must be new.", "Proposal")
    assert "2 → 3" in proposal.text and "4 → 5" in proposal.text
    assert await exported(supply) == SUPPLY
    await supply.press("Save")
    await supply.sees("Saved")
    text = await text_of(supply)
    assert "## Article 2. Quality\n\nThe goods must be new.\n\n## Article 3. Price" in text
    for expected in ("subject to Article 4.", "Articles 3 and 4 survive", "Article 3 of Directive"):
        assert expected in text
    assert not model.calls


@on_both_databases
async def test_a_text_in_force_keeps_its_numbers(supply):
    await supply.press("It is in force")
    await supply.sees("This text is in force")
    await edit(supply, "/insert after 1 Quality\nThe goods must be new.")
    assert "cited in: 4" in (await edit(supply, "/delete 2")).text
    outline = (await supply.ask("/outline", "Supply Agreement")).text
    numbers = [line.split()[1].rstrip(".") for line in outline.splitlines()[2:]]
    assert numbers in (["1", new, "2", "3", "4"] for new in ("1.1", "1a", "1A"))
    text = await text_of(supply)
    assert "must pay" not in text and "Articles 2 and 3 survive" in text


async def test_moving_there_and_back_gives_the_same_bytes(supply):
    assert "moved" in (await edit(supply, "/move 4 before 1")).text
    assert "## Article 1. Survival\n\nArticles 3 and 4" in await text_of(supply)
    await edit(supply, "/move Article 1 after Article 4")
    assert await exported(supply) == SUPPLY


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ('/replace "30 days" "45 days"', TEXT.replace("30 days", "45 days")),
        ("/replace 30 days -> 45 days", TEXT.replace("30 days", "45 days")),
        ("/replace 3(b) «30 days» на «45 days»", TEXT.replace("after 30", "after 45")),
        ('/rename "Supplier" "Vendor"', TEXT.replace("Supplier", "Vendor")),
        ("/rename Supplier Vendor", TEXT.replace("Supplier", "Vendor")),
        (
            "/insert as 3(c) It owes nothing.",
            TEXT.replace("of delay.\n", "of delay.\n\n(c) It owes nothing.\n"),
        ),
        ("/retitle 2 Payment", TEXT.replace("Price", "Payment")),
        (
            "/set 3 (a) Notice is due.",
            TEXT[: TEXT.index("(a)")] + "(a) Notice is due.\n\n" + TEXT[TEXT.index("## Article 4") :],
        ),
        (
            "/insert after 3(b) It owes nothing then.",
            TEXT.replace("of delay.\n", "of delay.\n\n(c) It owes nothing then.\n"),
        ),
    ],
    ids=range(9),
)
async def test_an_edit_changes_only_what_was_asked(supply, command, expected):
    await edit(supply, command)
    assert await text_of(supply) == expected


async def test_a_diff_names_the_clause_and_leaves_out_numbers_that_only_follow(chat):
    text = "# Deal|## 1. Price|1.1 Pay.|1.2 On time.|## 2. End|2.1 It ends.|2.2 Section 1.2 survives."
    await chat.upload("deal.md", text.replace("|", "\n\n").encode(), "/import")
    proposal = await chat.ask("/insert before 1 Goods | New ones.", "Proposal")
    assert "3.2 Section 1.22.2 survives." in proposal.text
    assert "It ends" not in proposal.text and "1.1 New ones." in proposal.text
    assert "1.2 In cash.\n1.3 (it was 1.2)" in (await chat.ask("/insert as 1.2 In cash.", "Proposal")).text


async def test_a_replacement_warns_of_figures_that_disagree_and_of_a_defined_term(supply):
    await supply.ask('/replace "ten" "six"', "The words say 6 but the digits say 10")
    await supply.ask('/replace "Supplier" "Vendor"', "is a defined term")
    await supply.press("Rename the term")
    await supply.sees("Proposal P3")


async def test_pasted_text_is_aimed_precisely_and_its_side_effects_are_named(chat):
    text = "## Статья 1. Товар|1.1. См. пункт 2.2.|## Статья 2. Цена|2.1. Цена твёрдая.|2.2. Оплата сразу."
    await chat.upload("deal.md", text.replace("|", "\n\n").encode(), "/import")
    await edit(chat, "/set пункт 2.2 статьи 2 2.2. Оплата: цена*объём*срок.")
    assert (await text_of(chat)).endswith("2.1. Цена твёрдая.\n\n2.2. Оплата: цена\\*объём\\*срок.")
    await chat.ask("/set 2 2.1. Цена твёрдая.", "is cited in: 1.1")
    await chat.ask("/set 2 Цена.\n\n## Статья 3. Срок\n\nГод.", "a different outline")
    await chat.ask("/set 2.1 Цена твёрдая. <!-- уступим -->", "уступим")


async def test_a_new_section_does_not_inherit_a_deleted_ones_history(supply):
    await edit(supply, "/delete 4")
    await edit(supply, "/insert after 3 Disputes|Courts decide.")
    assert "deleted" not in (await supply.ask("/history 4", "Disputes")).text


async def test_a_proposal_is_saved_only_if_it_still_does_what_it_showed(supply):
    await supply.ask('/replace "30 days" "45 days"', "P1")
    await supply.ask("/retitle 4 Afterwards", "P2")
    await edit(supply, "/set 1 Delivery takes 30 days.")
    listed = (await supply.ask("/proposals", "Waiting for")).text
    assert [line[2:4] for line in listed.splitlines() if "outdated" in line] == ["P1"]
    await supply.ask("/save P1", "cannot be saved")
    await supply.ask("/save P2", "Saved")
    text = await text_of(supply)
    assert "Afterwards" in text and "Delivery takes 30 days." in text and "45" not in text


async def test_a_pending_rename_outlives_a_change_of_other_words_and_a_deletion_does_not(supply):
    await supply.ask("/rename Customer Buyer", "P1")
    await supply.ask("/delete 2", "P2")
    await edit(supply, '/replace 2 "30 days" "45 days"')
    await supply.ask("/save P2", "cannot be saved")
    await supply.ask("/discard P2", "deleted Article 2. Price")
    await supply.ask("/save P1", "Saved")
    assert "The Buyer must pay within 45 days" in await text_of(supply)


async def test_a_renumbering_proposed_for_a_draft_is_not_saved_once_it_is_in_force(supply):
    await supply.ask("/insert after 1 Quality | New goods.", "P1")
    await supply.ask("/doc status in-force", "This text is in force")
    await supply.ask("/save", "cannot be saved")


async def test_unclear_edits_are_refused_and_propose_nothing(supply):
    for command, answer in [
        ("/delete 2 and 3", "Name one section"),
        ("/delete 9", "no section"),
        ("/move 2", "Say what goes where"),
        ("/insert 2 Title", "Say where"),
        ("/replace 30 days", "Quote both"),
        ('/replace "10 days" "5 days"', "The nearest wording is “ten (10) days” (1)"),
        ("/insert as 9 Late | Words.", "no place where"),
        ("/doc merge", "No returned file"),
        ("/set 2", "paste its new text"),
        ("/renumber 4", "takes nothing after it"),
        ("/undo please do not", "takes nothing after it"),
        ("/save 2 and 3", "Name one section"),
    ]:
        await supply.ask(command, answer)
    await supply.ask("/save", "no such proposal")


async def test_the_check_names_the_place_and_follows_the_documents_rules(supply):
    await supply.ask("/check", "no errors")
    await edit(supply, "/set 4 See Article 9 within ten (15) days hereof.")
    await supply.ask("/style banned hereof, thereof", "hereof, thereof")
    report = (await supply.ask("/check", "3 errors")).text
    assert report.count("Error, 4:") == 3


async def test_terms_and_references_are_listed(supply):
    assert "Customer" in (await supply.ask("/terms", "Supplier")).text
    cited = (await supply.ask("/refs 3", "Cited by")).text
    assert "Goods" in cited and "Survival" in cited and "Price" not in cited


async def test_a_long_diff_comes_with_a_file_that_has_all_of_it(chat):
    articles = "".join(
        f"## Article {n}. Rule\n\n{'The Agent must act with care. ' * 8}\n\n" for n in range(1, 41)
    )
    await chat.upload("rules.md", f"# Rules\n\n{articles}".encode(), "/import")
    await chat.ask("/rename Agent -> Broker", "The file below has everything")
    file = await chat.sees(lambda message: message.content)
    with ZipFile(BytesIO(file.content)) as redline:
        assert redline.read("word/document.xml").decode().count("<w:ins ") == 40 * 8


words = st.text("ab ж*_,.\u00a0", min_size=1, max_size=30).map(lambda text: f"Word {text}.")
gaps = st.sampled_from(["\n", "\n\n", "  \n\n\n", "\n \n"])


@st.composite
def documents(draw):
    markup = draw(st.sampled_from(Markup))
    head = draw(st.sampled_from(["Article {}. Rule", "Статья {}. Норма", "§ 7.{} Rule"]))
    text = "Title" + draw(gaps)
    for number in range(1, draw(st.integers(2, 5)) + 1):
        text += ("## " if markup is Markup.MARKDOWN else "") + head.format(number) + draw(gaps)
        for marker in draw(st.sampled_from([[""], ["", "(a) ", "(b) "], ["1. ", "2. "]])):
            text += marker + draw(words) + draw(gaps)
    return parse(text, markup)


@given(documents(), st.data(), st.text(min_size=1).filter(str.strip))
def test_an_edit_to_one_section_leaves_every_other_byte_alone(document, data, new):
    parts = list(document.walk())
    place = data.draw(
        st.sampled_from([at for at, part in enumerate(parts) if part.kind in (Kind.ARTICLE, Kind.CLAUSE)])
    )
    section, start = parts[place], sum(len(part.head + part.body) for part in parts[:place])
    before, after = (
        document.source[: start + len(section.head)],
        document.source[start + len(section.source) :],
    )
    edited = SetText(section.id, new).apply(document).document.source
    assert edited.startswith(before) and edited.endswith(after)
    assert edited[len(before) : len(edited) - len(after)].strip() == new.strip()


def test_a_number_on_a_line_of_its_own_is_renumbered_with_its_references():
    units = [("I", "SCOPE", "First."), ("II", "PRICE", "See Article III."), ("III", "END", "Third.")]
    document = parse("".join(f"ARTICLE\n{n}\n{title}\n\n{text}\n\n" for n, title, text in units), Markup.TEXT)
    edited = Delete(document.articles[0].id).apply(document).document
    assert edited.source == "ARTICLE\nI\nPRICE\n\nSee Article II.\n\nARTICLE\nII\nEND\n\nThird.\n\n"


def test_an_untitled_clause_can_be_placed_before_it_is_written():
    ours = parse("## 1. Price\n\n1.1 Pay.\n\n1.2 On time.\n\n## 2. End\n\n2.1 It ends.\n", Markup.MARKDOWN)
    _, new = vacancy(ours, anchor=ours.articles[0].children[0].id, before=False, title="")
    assert (new.number, new.body.strip()) == ("1.2", "")


def test_an_inserted_article_is_not_mistaken_for_a_part_with_its_figures():
    text = "".join(f"Статья {n}. Норма\n\n1. Первое правило.\n\n2. Второе правило.\n\n" for n in range(1, 4))
    law = replace(parse(text, Markup.TEXT), in_force=True)
    assert place_of_number(law, "статьёй 2.1") == (law.articles[1], False)
