from textwrap import dedent

import pytest

from core.documents.parsing import parse
from core.documents.tree import Kind, Markup


def parsed(text, markup=Markup.TEXT):
    text = dedent(text).lstrip("\n")
    document = parse(text, markup, "untitled")
    assert document.source == text
    return document


def outline(document):
    return [
        f"{one.kind} {one.number} {one.title}".strip()
        for one in document.walk()
        if one.kind is not Kind.CLAUSE
    ]


def clauses(document):
    return [section.number for section in document.walk() if section.kind is Kind.CLAUSE]


def numbers(document):
    return [article.number for article in document.articles]


LAW = """
    РОССИЙСКАЯ ФЕДЕРАЦИЯ

    ФЕДЕРАЛЬНЫЙ ЗАКОН
    О городских садах

    Раздел I. ОБЩИЕ ПОЛОЖЕНИЯ
    Глава 1. Сады
    Статья 1. Понятия (в ред. Федерального закона от 01.02.2020 N 3-ФЗ)
    1. Садом признается:
    1) участок с деревьями;
    2) участок с кустами, если:
    а) они плодоносят;
    б) они цветут.
    1.1. Огород садом не признается.
    2. Сад имеет название.
    Примечания. 1. Куст ниже дерева.
    2. Трава ниже куста.
    Статья 1¹. Полив
    Сад поливают.
    Глава 2. Садовники
    Статья 2.
    (Статья утратила силу - Федеральный закон от 01.02.2020 № 3-ФЗ)
    Статья 3. Утратила силу. - Федеральный закон от 01.02.2020 N 3-ФЗ.
    Статья 4. Обязанности садовника
    Садовник следит за садом.

    Президент Российской Федерации
    И. Иванов
    """


def test_russian_law():
    document = parsed(LAW)
    assert document.title == "ФЕДЕРАЛЬНЫЙ ЗАКОН О городских садах"
    assert outline(document) == [
        "preamble", "part I ОБЩИЕ ПОЛОЖЕНИЯ", "chapter 1 Сады", "article 1 Понятия", "article 1.1 Полив",
        "chapter 2 Садовники", "article 2", "article 3", "article 4 Обязанности садовника", "closing",
    ]  # fmt: skip
    assert clauses(document) == ["1(1)", "1(1)(1)", "1(1)(2)", "1(1)(2)(а)", "1(1)(2)(б)", "1(1.1)", "1(2)"]
    assert [section.id for section in document.walk()] == list(range(1, 18))


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("Статья ", "Статья\xa0").replace(". ", ".\xa0"),
        lambda text: text.replace("Статья ", "СТАТЬЯ ").replace("Глава ", "ГЛАВА "),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("\n", "  \n      "),
        lambda text: "Проект\n\nМосква, 2024\n\n" + text,
    ],
)
def test_typing_habits_do_not_change_the_numbers(retyped):
    text = dedent(LAW)
    expected = [(section.kind, section.number) for section in parse(text, Markup.TEXT).walk()]
    assert [
        (section.kind, section.number) for section in parse(retyped(text), Markup.TEXT).walk()
    ] == expected


def test_russian_contract_with_annexes():
    document = parsed("""
        ДОГОВОР ПОСТАВКИ № 7

        г. Тверь

        1. ПРЕДМЕТ ДОГОВОРА
        1.1. Поставщик передает саженцы.
        1.2.Покупатель обязуется:
        1.2.1. принять саженцы;
        1.2.2. оплатить их.
        2. ПРОЧЕЕ
        2.1. К договору прилагаются:
        Приложение № 1 - Спецификация
        Приложение № 2 - Акт
        3. ПОДПИСИ СТОРОН
        Директор ________

        Приложение № 1
        к договору № 7

        1. Яблони
        1.1. Сто штук.
        2. Груши
        """)
    assert outline(document) == [
        "preamble", "article 1 ПРЕДМЕТ ДОГОВОРА", "article 2 ПРОЧЕЕ", "article 3 ПОДПИСИ СТОРОН", "annex 1",
    ]  # fmt: skip
    assert clauses(document) == ["1.1", "1.2", "1.2.1", "1.2.2", "2.1", "1", "1.1", "2"]


def test_points_numbered_through_the_chapters_are_the_articles():
    document = parsed("""
        I. Общие положения
        1. Правила действуют в парке.
        2. Парк открыт днем.
        II. Запреты
        3. Запрещается:
        а) рвать цветы;
        б)жечь костры.
        4. Собак водят на поводке.
        """)
    assert [[child.number for child in chapter.children] for chapter in document.sections] == [
        ["1", "2"],
        ["3", "4"],
    ]
    assert clauses(document) == ["3(а)", "3(б)"]


def test_titles_on_the_next_line_recitals_and_an_annex():
    document = parsed("""
        REGULATION ON ORCHARDS

        Whereas:
        (1) Orchards matter.
        (2) They need water.
        (3) Water is scarce.
        HAVE ADOPTED THIS REGULATION:
        CHAPTER I
        General provisions
        Section 1
        Scope
        Article 1
        Subject-matter
        1.   This Regulation covers:
        (a)
        apples;
        (b)
        pears.
        Article 1a
        This Regulation does not cover plums.
        CHAPTER II
        Final provisions
        Article 2
        Entry into force
        It enters into force at once.
        Done at Brussels, 1 May 2020.
        ANNEX I
        Varieties
        Article 1
        Russets are apples.
        """)
    assert outline(document) == [
        "preamble", "chapter I General provisions", "chapter 1 Scope", "article 1 Subject-matter",
        "article 1a",
        "chapter II Final provisions", "article 2 Entry into force", "closing", "annex I Varieties",
    ]  # fmt: skip
    assert document.articles[0].head == "Article 1\nSubject-matter\n"
    assert clauses(document) == ["1(1)", "1(1)(a)", "1(1)(b)", "1"]


def test_british_act():
    document = parsed("""
        Hedges Act 2020

        PART 1
        Planting

        1 Duty to plant
        (1) An owner must plant a hedge.
        (1A) The hedge may be low.
        (2) It must be green.

        1A Exceptions
        Section 1 does not apply to a boat.

        PART 2
        Final

        2 Short title
        This Act is the Hedges Act 2020.

        SCHEDULE 1
        Shrubs

        1 (1) Box is a shrub.
        (2) So is yew.
        2 Oak is not a shrub.
        """)
    assert outline(document) == [
        "preamble", "chapter 1 Planting", "article 1 Duty to plant", "article 1A Exceptions",
        "chapter 2 Final",
        "article 2 Short title", "annex 1 Shrubs",
    ]  # fmt: skip
    assert clauses(document) == ["1(1)", "1(1A)", "1(2)", "1", "1(1)", "1(2)", "2"]


def test_american_bill_with_contents_and_a_quoted_amendment():
    document = parsed("""
        SECTION 1. SHORT TITLE; TABLE OF CONTENTS.

            (a) Short Title.--This Act is the ``Ponds Act''.
            (b) Table of Contents.--The contents are as follows:

        Sec. 1. Short title; table of contents.
                TITLE I--PONDS
        Sec. 101. Digging of ponds.
                TITLE II--FISH
        Sec. 201. Stocking.

                TITLE I--PONDS

        SEC. 101. DIGGING OF PONDS.

            The Water Act is amended by adding at the end the following:
        ``SEC. 150. PONDS.
            (a) A pond is small.''.

                TITLE II--FISH

        SEC. 201. STOCKING.

            (a)(1) The Secretary shall stock ponds.
            (2) Carp will do.
        """)
    assert outline(document) == [
        "article 1 SHORT TITLE; TABLE OF CONTENTS", "chapter I PONDS", "article 101 DIGGING OF PONDS",
        "chapter II FISH", "article 201 STOCKING",
    ]  # fmt: skip
    assert clauses(document) == ["1(a)", "1(b)", "201(a)", "201(a)(1)", "201(a)(2)"]


def test_articles_quoted_by_an_amending_law_are_not_its_own():
    document = parsed("""
        Статья 1
        Внести в Закон о садах следующие изменения:
        1) дополнить статьями 2.1 и 2.2 следующего содержания:
        "Статья 2.1. Полив
        1. Сад поливают.
        Статья 2.2. Обрезка
        1. Деревья обрезают.";
        2) статью 9 признать утратившей силу.
        Статья 2
        Закон вступает в силу немедленно.
        """)
    assert (numbers(document), clauses(document)) == (["1", "2"], ["1(1)", "1(2)"])


def test_nested_list_gives_full_numbers_and_run_in_titles():
    document = parsed(
        """
        # Hosting Terms

        1. **Service**
            1. **Access.** The customer may log in.
            2. **Support.** We answer:
                a. by mail; and
                b. by phone.
            3. We may rest.
        2. **Fees**
            1. The customer pays.
        """,
        Markup.MARKDOWN,
    )
    assert (document.title, numbers(document)) == ("Hosting Terms", ["1", "2"])
    assert clauses(document) == ["1.1", "1.2", "1.2(a)", "1.2(b)", "1.3", "2.1"]
    access = document.articles[0].children[0]
    assert (access.title, access.head, access.body) == (
        "Access",
        "    1. **Access.** ",
        "The customer may log in.\n",
    )


def test_markdown_list_written_all_ones_counts_as_it_is_shown():
    document = parsed(
        "1. **Use.** Be kind.\n\n1. **Fees.** Pay.\n   1. Soon.\n   1. In full.\n", Markup.MARKDOWN
    )
    assert (numbers(document), clauses(document)) == (["1", "2"], ["2.1", "2.2"])


def test_letter_i_is_told_from_roman_one():
    letters = "".join(f"({letter}) Text.\n" for letter in "abcdefgh")
    document = parsed(
        f"§ 5.1 One.\n{letters}(i) Text.\n(j) Text.\n§ 5.2 Two.\n{letters}(i) Text.\n(ii) Text.\n"
    )
    assert clauses(document)[8:10] == ["5.1(i)", "5.1(j)"]
    assert clauses(document)[-2:] == ["5.2(h)(i)", "5.2(h)(ii)"]


def test_hard_wrapped_references_are_not_units():
    document = parsed("""
        Section 1. Grant. You may copy the work, subject to the limits in
        Section 2. Nothing else is granted, whatever is said in paragraph
        (a) of any other notice.

        Section 2. Limits. You may not sell the work or any part of it.
        Section 5 of the Trade Act applies.
        """)
    assert (outline(document), clauses(document)) == (["article 1 Grant", "article 2 Limits"], [])
    assert document.articles[0].head == "Section 1. Grant. "


@pytest.mark.parametrize(
    "contents",
    [
        "1. Scope ........ 2\n2. Fees ........ 3\n3. Term ........ 4\n",
        "1. [Scope](#scope)\n2. [Fees](#fees)\n3. [Term](#term)\n",
        "1. Scope\n2. Fees\n3. Term\n",
        "```\n1. Install\n2. Run\n3. Stop\n4. Remove\n```\n",
    ],
)
def test_contents_and_code_stay_in_the_preamble(contents):
    body = "\n1. Scope\n\nAll of it.\n\n2. Fees\n\nNone.\n\n3. Term\n\nA year.\n"
    document = parsed("# Terms\n\n" + contents + body, Markup.MARKDOWN)
    assert [article.body.strip() for article in document.articles] == ["All of it.", "None.", "A year."]


def test_gaps_and_duplicates_are_kept():
    document = parsed(
        "## Article I: Name\n**Section 1.1. Name.** Ours.\n\n**Section 1.1. Seat.** Here.\n"
        "## Article III: Board\n**Section 3.4. Size.** Five.\n## Article III: Officers\nTwo.\n",
        Markup.MARKDOWN,
    )
    assert (numbers(document), clauses(document)) == (["I", "III", "III"], ["1.1", "1.1", "3.4"])


def test_template_with_empty_articles():
    document = parsed(
        "# Закон\n## Глава 1. Общее\n### Статья 1. Цели\n### Статья 2. Понятия\n### Статья 3", Markup.MARKDOWN
    )
    assert [(article.number, article.content) for article in document.articles] == [
        ("1", ""),
        ("2", ""),
        ("3", ""),
    ]


@pytest.mark.parametrize(("before", "after"), [("## ", ""), ("**", "**"), ("", "\n-----"), ("", "")])
def test_unnumbered_headings_are_articles(before, after):
    text = (
        f"# Privacy Policy\n\n{before}What we keep{after}\n\nWe keep:\n\n1. your name;\n2. your address.\n\n"
    )
    text += f"{before}Your rights{after}\n\nYou may ask us at any time to forget what we know of you.\n"
    document = parsed(text, Markup.MARKDOWN)
    assert [(one.number, one.title) for one in document.articles] == [
        ("", "What we keep"),
        ("", "Your rights"),
    ]


def test_unnumbered_headings_that_only_group_others_are_chapters():
    document = parsed("# Act\n## General\n### Aims\n### Terms\n## Rights\n### Of people\n", Markup.MARKDOWN)
    assert [
        (chapter.title, [one.title for one in chapter.children]) for chapter in document.sections[1:]
    ] == [
        ("General", ["Aims", "Terms"]),
        ("Rights", ["Of people"]),
    ]


def test_a_sentence_after_the_label_is_no_title():
    document = parsed("Статья 1. Цели.\nСады берегут.\nСтатья 2. Закон вступает в силу немедленно.\n")
    assert outline(document) == ["article 1 Цели", "article 2"]


def test_heading_after_a_line_with_no_full_stop():
    document = parsed(
        "Раздел 1. Премии\n1.1. Размер премии определяет директор\nРаздел 2. Сроки\n2.1. В мае.\n"
    )
    assert (numbers(document), clauses(document)) == (["1", "2"], ["1.1", "2.1"])


def test_front_matter_gives_the_title():
    assert (
        parsed('---\ntitle: "House Rules"\n---\n## 1. Noise\nNone.\n', Markup.MARKDOWN).title == "House Rules"
    )
