from dataclasses import replace

import pytest

from core.briefs.brief import kind_of, language_asked, size_of, title_given, title_guessed
from core.briefs.edits import edited
from core.briefs.listing import read_listing
from core.briefs.outline import Outline, as_document, unnumbered
from core.briefs.questions import open_questions, read_answers
from core.documents.parsing import parse, with_content
from core.documents.tree import Kind
from core.style.files import KINDS, shipped
from core.style.house import Heading
from core.texts import Refusal


@pytest.mark.parametrize(
    ("brief", "kind", "language", "size", "title"),
    [
        ("a remote work policy for 40 people, 12 sections", "policy", "en", (12, 0), "Remote Work Policy"),
        ("Draft a twelve-section contract review policy", "policy", "en", (12, 0), "Contract Review Policy"),
        ("Can you write me a short whistleblowing policy?", "policy", "en", (0, 0), "Whistleblowing Policy"),
        ("a simple short selling policy please!", "policy", "en", (0, 0), "Short Selling Policy"),
        ("Можешь составить краткую политику отпусков?", "policy", "ru", (0, 0), "Политика отпусков"),
        ("an NDA under English law, with two sections on data", "contract", "en", (0, 0), None),
        ("a law on bees in Russian, 3 chapters of 4 articles each", "law", "ru", (12, 3), "Law on Bees"),
        ("напиши закон «Об архивах», 5 глав и 24 статьи", "law", "ru", (24, 5), "Закон «Об архивах»"),
        ("составь политику отпусков из двадцати двух разделов", "policy", "ru", (22, 0), "Политика отпусков"),
        (
            "ТЗ на CRM для Acme Trading Ltd, три главы по 5 статей",
            "specification",
            "ru",
            (15, 3),
            "ТЗ на CRM",
        ),
        ("договор о правилах торговли", "contract", "ru", (0, 0), "Договор о правилах торговли"),
        ('policy "Travel Expenses" for staff of Northwind Ltd', "policy", "en", (0, 0), "Travel Expenses"),
        ("проект федерального закона «О связи»", "law", "ru", (0, 0), "Федеральный закон «О связи»"),
        ("положение, учитывающее закон «О связи»", "policy", "ru", (0, 0), "Положение"),
    ],
    ids=range(14),
)
def test_code_reads_a_brief(brief, kind, language, size, title):
    counted = size_of(brief)
    assert (kind_of(brief), language_asked(brief), (counted.sections, counted.chapters)) == (
        kind,
        language,
        size,
    )
    assert title in (None, title_given(brief) or title_guessed(brief))


@pytest.mark.parametrize(
    ("brief", "topics"),
    [
        ("a remote work policy for 40 people at Acme, 12 sections", "Policy owner, Effective date"),
        ("policy in 8 sections", "Subject, Organisation, Who is covered, Policy owner, Effective date"),
        ("a supply contract between Acme Ltd and Globex, $5,000 a month", "Term, Governing law"),
        ("a two-year lease from Acme to Globex, English law", "Price"),
        ("договор поставки между ООО «Заря» и АО «Луч» на 2 года, 100 000 руб.", "Подсудность"),
        ("закон «О пчеловодстве» с 1 мая 2027 года", "Уровень закона, Уполномоченный орган, Ответственность"),
    ],
    ids=range(6),
)
def test_only_what_the_brief_lacks_is_asked(brief, topics):
    questions = shipped(kind_of(brief), language_asked(brief)).questions
    assert ", ".join(one.topic for one in open_questions(questions, brief)) == topics


@pytest.mark.parametrize(
    ("words", "facts", "unknown"),
    [
        ("1. HR 2) 1 March 2027.", ["Policy owner: HR", "Effective date: 1 March 2027."], []),
        ("HR\n1 March 2027", ["Policy owner: HR", "Effective date: 1 March 2027"], []),
        ("1 March 2027\nHR owns it", ["1 March 2027", "HR owns it"], []),
        ("2: 01.03.2027\n1: don't know", ["Effective date: 01.03.2027"], ["Policy owner"]),
        ("It starts on 1 March", ["It starts on 1 March"], ["Policy owner"]),
        ("", [], ["Policy owner", "Effective date"]),
    ],
    ids=range(6),
)
def test_answers_are_matched_to_their_questions(words, facts, unknown):
    assert read_answers(shipped("policy", "en").questions[3:], words) == (facts, unknown)


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        (
            "Закон. Глава 1. Общее: статья 1. Цель; статья 2. Понятия. Глава 2. Итог: Статья 3. Срок",
            "Общее/Цель Общее/Понятия Итог/Срок",
        ),
        ("положение о командировках, разделы: 1. Цель 2. Суточные", "/Цель /Суточные"),
        ("a policy for two sites: 1. Leeds 2. York", ""),
        ("Chapter I: A\n- Aim\n- Scope\nChapter II - B\n- End", "A/Aim A/Scope B/End"),
        ("Глава 1. Общее (2 статьи)\nГлава 2. Итог", "Общее/ Общее/ Итог/"),
        ("a policy: 1. Aim 2. Scope 3. Leave. It is for Acme.", "/Aim /Scope /Leave"),
        ("a policy with the sections: aim, scope, and leave. For Acme.", "/Aim /Scope /Leave"),
        (
            "Facts:\n1. We have 40 staff\n2. It rains\nOutline:\n1. Aim — why\n1.1 more\n2. Scope",
            "/Aim /Scope",
        ),
        ("a policy\n1. Staff may work from home.\n2. Laptops are provided.\n3. Leave is 20 days.", ""),
        ("закон. Главы: общее, надзор, итог; 9 статей", "Общее/ Надзор/ Итог/"),
        ("Глава 1. Общее Статья 1. Цель Статья 2. Срок", "Общее/Цель Общее/Срок"),
        ("Раздел I. А\nГлава 1. Б\nСтатья 1. В\nСтатья 2. Г", "Б/В Б/Г"),
        ("a policy\nSections:\nAim\nScope\nIt is for Acme.", "/Aim /Scope"),
        ("a policy under Article 5. It also follows Article 6. Keep it short", ""),
        ("a policy covering:\n- laptops\n- leave\n- travel", ""),
        ("a policy under Article 5 GDPR, Article 6 GDPR and Chapter 3 of the Act", ""),
    ],
    ids=range(16),
)
def test_an_outline_in_a_brief_is_told_from_other_lists(text, titles):
    assert " ".join(f"{one.chapter}/{one.title}" for one in read_listing(text).headings) == titles


@pytest.mark.parametrize(
    ("words", "titles"),
    [
        ("remove 1 and 3", "X/Scope Y/End"),
        ("remove 1, move 4 before 2; rename 3 to Pay and tax", "X/End X/Scope Y/Pay and tax"),
        ("add a section on travel after Scope", "X/Aim X/Scope X/Travel Y/Fees Y/End"),
        ("добавь статью «Сроки» в главу 1", "X/Aim X/Scope X/Сроки Y/Fees Y/End"),
        ("переименуй главу 2 в Итог\nудали 1-2", "Итог/Fees Итог/End"),
        ("move fees to the start", "X/Fees X/Aim X/Scope Y/End"),
        ("remove anything about money", None),
        ("add two more sections", None),
        ("добавь раздел про отпуска", None),
    ],
    ids=range(9),
)
def test_small_edits_need_no_model(words, titles):
    names = (("Aim", "X"), ("Scope", "X"), ("Fees", "Y"), ("End", "Y"))
    outline = edited(Outline("T", tuple(Heading(title, "", chapter) for title, chapter in names)), words)
    assert (outline and " ".join(f"{one.chapter}/{one.title}" for one in outline.headings)) == titles


def test_impossible_requests_are_refused():
    with pytest.raises(Refusal, match="no section 9"):
        edited(Outline("T", (Heading("Aim"),)), "remove 9")
    with pytest.raises(Refusal, match="at most 300"):
        size_of("5000 articles")


def test_the_models_numbers_are_stripped():
    typed = ("1. Scope", "**Article 4: Scope.**", "Section 2 - 2.1 scope", "IV) Scope", "Глава 3. Scope")
    assert set(map(unnumbered, typed)) == {"Scope"}
    assert unnumbered("24-hour support") == "24-hour support"


@pytest.mark.parametrize(("chapters", "count"), [(0, 1), (0, 4), (2, 3), (3, 7)])
@pytest.mark.parametrize(
    "clauses", ["1. One.\n\n2. Two.\n\n3. Three.\n\n", "{n}.1. One.\n\n{n}.2. Two.\n\n"], ids=["1.", "5.1."]
)
def test_the_outline_is_read_back_before_and_after_drafting(chapters, clauses, count):
    def units(document):
        return [(one.kind, one.number, one.title) for one in document.walk() if one.kind is not Kind.CLAUSE]

    for style in (shipped(kind, language) for kind in KINDS[:2] for language in ("en", "ru")):
        headings = [
            replace(one, chapter=style.outline[n * chapters // count].point[:-1] if chapters else "")
            for n, one in enumerate(style.outline[-count:])
        ]
        document = empty = as_document(Outline(style.name, tuple(headings)), style)
        assert [(one.number, one.title) for one in empty.articles] == [
            (str(n), one.title) for n, one in enumerate(headings, 1)
        ]
        for article in empty.articles:
            document = document.replacing(with_content(document, article, clauses.format(n=article.number)))
            assert units(parse(document.source, document.markup)) == units(document) == units(empty)
        assert all(one.children for one in document.articles)
