from dataclasses import replace

import pytest

from core.documents.numbers import find
from core.documents.parsing import parse
from core.documents.repeals import is_repealed
from core.documents.restructuring import delete, insert, move, renumber, repeal, retitle
from core.documents.tree import Markup
from core.texts import Refusal

CONTRACT = """# Supply Agreement

## <a id="goods"></a>1. Goods

1.1 The goods are paid for under Section 2.2 and Section 3 (Liability).

1.2 Sections 2 to 4 survive, as does Section 2 of the Sale of Goods Act.

## 2. Price

2.1 The price is fixed.

2.2 Taxes are extra.

## 3. Liability

Liability is capped.

## 4. Notices

Notices are written.
"""

LAW = """Закон о воде

Глава 1. Общие положения

Статья 1. Предмет (в ред. Закона от 01.02.2003 N 4)

1. Права даны статьей 2 и частью второй статьи 3 настоящего Закона.

2. Исключения из части 1 настоящей статьи не допускаются.

Статья 2. Права

Воду берут свободно.

Статья 2.1. Льготы

Льготы устанавливает закон.

Статья 2.2. Плата

Плату вносят ежегодно.

Глава 2. Надзор

Статья 3. Проверки

1. Проверки проводит инспекция.

2. Акт вручают сразу.

Статья 4. Штрафы

Штрафы указаны в главе 1.
"""

REGULATION = """Harbour Regulation

Contents

Article 1 Scope
Article 2 Dues
Article 3 Fines

Article 1
Scope

1. It applies to harbours.

2. Paragraph 1 does not limit Article 2(1) and (2).

Article 2
Dues

1. Dues are paid on arrival.

2. They are paid in cash.

Article 3
Fines

1. The master may impose fines.

ANNEX I
Forms

The form is free.

ANNEX II
Rates

The rates go with Annex I.
"""


def read(text):
    return parse(text, Markup.MARKDOWN if text.startswith("#") else Markup.TEXT)


def at(document, cited):
    return find(document, cited)[0].id


def add(text, anchor, *, before=False, title="New", words="It is new.", in_force=False):
    document = read(text)
    return insert(
        replace(document, in_force=in_force),
        anchor=at(document, anchor),
        before=before,
        title=title,
        text=words,
    )


def shift(text, section, anchor, *, before=False):
    document = read(text)
    return move(document, section=at(document, section), anchor=at(document, anchor), before=before)


def remove(text, section, *, in_force=False):
    document = read(text)
    return delete(replace(document, in_force=in_force), section=at(document, section))


def numbers(outcome):
    return " ".join(article.number for article in outcome.document.articles)


def said(outcome):
    assert all(warning.plain("ru") for warning in outcome.warnings)
    return " ".join(warning.plain() for warning in outcome.warnings)


def test_an_insertion_in_a_draft_shifts_sections_clauses_and_references():
    outcome = add(CONTRACT, "1")
    assert outcome.document.source == (
        CONTRACT.replace("## 4.", "## 5.")
        .replace("## 3.", "## 4.")
        .replace("## 2.", "## 2. New\n\nIt is new.\n\n## 3.")
        .replace("2.1", "3.1")
        .replace("2.2", "3.2")
        .replace("Section 3 (", "Section 4 (")
        .replace("2 to 4", "3 to 5")
    )
    assert outcome.renumbered == (("2", "3"), ("3", "4"), ("4", "5"))
    assert outcome.warnings == ()


def test_a_new_head_has_no_amendment_note_and_numbers_run_on_across_chapters():
    outcome = add(LAW, "1", title="Термины", words="Вода есть благо.")
    assert "\n\nСтатья 2. Термины\n\nВода есть благо.\n\nСтатья 3. Права" in outcome.document.source
    assert numbers(outcome) == "1 2 3 3.1 3.2 4 5"


def test_a_number_in_words_follows_in_its_case():
    outcome = add(LAW, "3(1)", title="", words="О проверке предупреждают.")
    assert "частью третьей статьи 3" in outcome.document.source


def test_inserting_into_a_range_names_it():
    outcome = add(CONTRACT, "2")
    assert "Sections 2 to 5 survive" in outcome.document.source
    assert "“Sections 2 to 4” in 1.2 now takes in 3" in said(outcome)


def test_gaps_and_duplicates_stay_until_renumbering_is_ordered():
    faulty = CONTRACT.replace("## 4.", "## 6.").replace("2 to 4", "2 to 6").replace("2.1 ", "2.2 ")
    assert numbers(add(faulty, "3")) == "1 2 3 4 7"
    assert renumber(read(faulty)).document.source == CONTRACT.replace("Section 2.2", "Section 2.1")


def test_renumbering_brings_a_misnumbered_clause_home():
    faulty = CONTRACT.replace("1.2 S", "7.2 S")
    assert renumber(read(faulty)).document.source == CONTRACT


def test_a_reference_to_a_deleted_section_becomes_a_blank():
    outcome = remove(CONTRACT, "3")
    assert "Section 2.2 and Section ____ (Liability)" in outcome.document.source
    assert "Sections 2 to 3 survive" in outcome.document.source
    assert "remove them: 1.1." in said(outcome)


def test_a_range_narrows_when_its_end_leaves():
    assert "Sections 2 to 3 survive" in remove(CONTRACT, "4").document.source
    outcome = shift(CONTRACT, "4", "1", before=True)
    assert "Sections 3 to 4 survive" in outcome.document.source
    assert "no longer takes in the former 4" in said(outcome)


def test_a_dead_reference_does_not_come_to_life_unnoticed():
    outcome = add(CONTRACT.replace("are written", "follow Section 5"), "1")
    assert "“Section 5” in 5 now leads to 5 Notices" in said(outcome)


def test_new_wording_goes_in_verbatim_with_a_warning_about_shifted_numbers():
    outcome = add(CONTRACT, "1", words="See Section 3.")
    assert "See Section 3." in outcome.document.source
    assert "“Section 3” in 2 now leads to 3 Price" in said(outcome)


def test_a_moved_chapter_takes_its_articles():
    outcome = shift(LAW, "глава 2", "глава 1", before=True)
    assert [article.title for article in outcome.document.articles[:3]] == ["Проверки", "Штрафы", "Предмет"]
    assert numbers(outcome) == "1 2 3 4 4.1 4.2"
    assert "в главе 2." in outcome.document.source
    assert "статьей 4 и частью второй статьи 1" in outcome.document.source


@pytest.mark.parametrize(
    ("text", "section", "anchor", "wording"),
    [
        (LAW, "1(1)", "3(2)", "1. Исключения из части 3 статьи 3 не допускаются."),
        (REGULATION, "1(1)", "3(1)", "1. Paragraph 2 of Article 3 does not"),
        (REGULATION, "2(2)", "3(1)", "Article 2(1) and (____)"),
        (CONTRACT, "2.2", "1.2", "under Section 1.3 and"),
    ],
)
def test_references_follow_a_clause_into_another_article(text, section, anchor, wording):
    assert wording in shift(text, section, anchor).document.source


def test_annexes_have_their_own_numbers():
    outcome = add(REGULATION, "annex I", before=True)
    assert outcome.renumbered == (("ANNEX I", "ANNEX II"), ("ANNEX II", "ANNEX III"))
    assert outcome.document.source.endswith("The rates go with Annex II.\n")


def test_the_contents_follow():
    def contents(outcome):
        return outcome.document.sections[0].source.split("\n\n")[2].splitlines()

    assert contents(add(REGULATION, "1")) == [
        "Article 1 Scope",
        "Article 2 New",
        "Article 3 Dues",
        "Article 4 Fines",
    ]
    assert contents(shift(REGULATION, "1", "3")) == ["Article 1 Dues", "Article 2 Fines", "Article 3 Scope"]
    assert contents(remove(REGULATION, "3")) == ["Article 1 Scope", "Article 2 Dues"]


@pytest.mark.parametrize(
    ("text", "anchor", "before", "number"),
    [
        (LAW, "1", False, "1.1"),
        (LAW, "2.1", False, "2.1-1"),
        (LAW, "2.2", False, "2.3"),
        (LAW, "4", False, "5"),
        (LAW, "3(1)", False, "3(1.1)"),
        (LAW, "глава 1", False, "1.1"),
        (REGULATION, "2", False, "2a"),
        (REGULATION, "2(1)", False, "2(1a)"),
        (CONTRACT, "2", False, "2A"),
        (CONTRACT, "2.1", False, "2.1A"),
        (CONTRACT, "1", True, "A1"),
    ],
)
def test_a_text_in_force_gains_a_number_and_changes_none(text, anchor, before, number):
    title = "" if "(" in anchor else "Новое" if text is LAW else "New"
    outcome = add(text, anchor, before=before, title=title, in_force=True)
    assert max(outcome.document.walk(), key=lambda section: section.id).number == number
    assert outcome.renumbered == ()


@pytest.mark.parametrize(
    ("text", "section", "stub"),
    [
        (LAW, "3", "Статья 3. Проверки\n\nУтратила силу.\n\nСтатья 4."),
        (LAW, "3(2)", "2. Утратила силу.\n\n"),
        (LAW.replace("из части", "из пункта"), "3(2)", "2. Утратил силу.\n\n"),
        (REGULATION, "2(2)", "2. [Repealed]\n\nArticle 3"),
        (CONTRACT, "3", "## 3. Liability\n\n[Intentionally omitted]\n\n## 4."),
    ],
)
def test_deleting_from_a_text_in_force_leaves_a_stub(text, section, stub):
    outcome = remove(text, section, in_force=True)
    assert stub in outcome.document.source
    assert [one.id for one in outcome.document.walk() if is_repealed(one)] == [at(read(text), section)]
    assert "is cited in: 1" in said(outcome)


def test_a_repealed_chapter_keeps_its_articles_numbers():
    outcome = remove(LAW, "глава 2", in_force=True)
    assert [one.number for one in outcome.document.walk() if is_repealed(one)] == ["2", "3", "4"]


def test_captions_follow_a_new_title():
    document = read(CONTRACT)
    outcome = retitle(document, section=at(document, "3"), title="Limits")
    assert outcome.document.source == CONTRACT.replace("Liability)", "Limits)").replace(
        "3. Liability", "3. Limits"
    )


def test_an_unnumbered_document_takes_new_sections():
    policy = "# Policy\n\n## Scope\n\nAll staff.\n\n## Leave\n\nTwenty days."
    assert add(policy, "Leave").document.source == policy + "\n\n## New\n\nIt is new."


def test_a_list_of_ones_stays_so():
    terms = "# Terms\n\n## 1. Use\n\n1. Be kind.\n1. Be brief.\n\n## 2. End\n\nSee Section 1.2.\n"
    expected = terms.replace("1. Be brief", "1. It is new.\n1. Be brief").replace("1.2", "1.3")
    assert add(terms, "1.1", title="").document.source == expected


def test_words_after_a_list_do_not_go_unnoticed_with_its_last_item():
    text = REGULATION.replace("in cash.", "in cash.\n\nNo other dues are payable.")
    assert "“No other dues are payable.” went with this clause" in said(remove(text, "2(2)"))


@pytest.mark.parametrize(
    ("name", "change"),
    [
        (
            "structure-move-in-force",
            lambda d: move(replace(d, in_force=True), section=2, anchor=3, before=True),
        ),
        ("structure-move-unlike", lambda d: shift(CONTRACT, "2.1", "3")),
        ("structure-move-into-itself", lambda d: shift(CONTRACT, "2", "2.1")),
        ("structure-move-nowhere", lambda d: shift(CONTRACT, "2", "1")),
        ("structure-not-a-unit", lambda d: add(CONTRACT, "preamble")),
        ("structure-needs-text", lambda d: add(CONTRACT, "1", title="", words=" ")),
        ("structure-misread", lambda d: add(LAW, "1", words="Текст.\n\nСтатья 3. Чужая\n\nЕщё текст.")),
        ("structure-already-repealed", lambda d: repeal(repeal(d, section=2).document, section=2)),
        ("structure-in-order", renumber),
        ("section-gone", lambda d: delete(d, section=99)),
    ],
)
def test_refusals(name, change):
    with pytest.raises(Refusal) as refusal:
        change(read(CONTRACT))
    assert refusal.value.phrase.name == name
    assert refusal.value.phrase.plain("ru")


def test_a_list_of_ones_in_force_gets_its_numbers_written_out():
    terms = "# Terms\n\n1. **Use**\n\n   Be kind.\n\n1. **Fees**\n\n   Pay.\n\n1. **End**\n\n   Leave.\n"
    assert numbers(add(terms, "1", in_force=True)) == "1 1A 2 3"


def test_contents_in_a_table_follow_and_their_links_are_reported():
    rows = "| Section | Gist |\n|---|---|\n| [1. Goods](#a) | What. |\n| [2. Price](#b) | How much. |\n\n"
    outcome = add(CONTRACT.replace("## <a", rows + "## <a"), "1")
    assert "| What. |\n| 2. New | |\n| [3. Price](#b) | How much. |\n\n" in outcome.document.source
    assert "not its page numbers or links" in said(outcome)
