import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.documents.parsing import parse
from core.documents.references import article_references, references
from core.documents.tree import Markup

REGULATION = """Harbour Regulation

CHAPTER I
General

Article 1
Scope

1. This Regulation applies to harbours.

2. {}

Article 2
Dues

1. Dues are paid for: (a) mooring; (b) towing; (c) storage.

2. They are paid:

(a) on arrival;

(b) on departure.

CHAPTER II
Control

Article 3
Inspection

The master shall inspect vessels.

Article 4
Fines

The master may impose fines.

ANNEX I
Forms

1. The form of notice.
"""

LAW = """Водный кодекс Примерной Республики

Глава 1. Общие положения

Статья 1. Предмет

1. Настоящий Кодекс регулирует пользование водой.

2. {}

Статья 2. Права

1. Водопользователь вправе:

1) забирать воду;

2) сбрасывать воду:

а) в реки;

б) в озёра.

2. Права прекращаются по суду.

Статья 2.1. Льготы

Льготы устанавливает закон.

Глава 2. Надзор

Статья 3. Проверки

Проверки проводит инспекция.

Акт проверки вручается сразу.
"""

CONTRACT = """# Supply Agreement

## 1. Goods

1.1 This Agreement covers the goods.

1.2 {}

## 2. Price

2.1 The price is fixed.

2.2 Taxes are extra.

## 3. Liability

3.1 Liability is capped.
"""


def found(template, sentence):
    markup = Markup.MARKDOWN if template is CONTRACT else Markup.TEXT
    return references(parse(template.format(sentence), markup))


@pytest.mark.parametrize(
    ("template", "sentence", "cited"),
    [
        (REGULATION, "See Article 3.", ["3"]),
        (REGULATION, "See Articles 2, 3 and 4 of this Regulation.", ["2", "3", "4"]),
        (REGULATION, "See Articles 2 to 4.", ["2–4"]),
        (REGULATION, "See Article 2(1) or (2).", ["2(1)", "2(2)"]),
        (REGULATION, "See point (a) or (b) of Article 2(2).", ["2(2)(a)", "2(2)(b)"]),
        (REGULATION, "See Article 2(2), point (b).", ["2(2)(b)"]),
        (REGULATION, "See points (a) to (c) of Article 2(1).", ["2(1)(a)–2(1)(c)"]),
        (REGULATION, "See paragraph 1 of this Article.", ["1(1)"]),
        (REGULATION, "See paragraph 1 and Article 9 of that Directive.", ["1(1)"]),
        (REGULATION, "See Chapter II and Annex I.", ["II", "I"]),
        (REGULATION, "See Article\xa03 of the Harbour Regulation.", ["3"]),
        (REGULATION, "Nothing in this provision limits the powers given by\nArticle 3. They remain.", ["3"]),
        (REGULATION, "Under Article 3, 4 days are allowed.", ["3"]),
        (LAW, "См. статьи 2 - 3 настоящего Кодекса.", ["2–3"]),
        (LAW, "См. статьи 2-3.", ["2–3"]),
        (LAW, "Установлены статьей 2¹ настоящего Кодекса.", ["2.1"]),
        (LAW, 'Указано подпунктом "б" пункта 2 части 1 статьи 2.', ["2(1)(2)(б)"]),
        (LAW, "См. п. 1 ч. 1 ст. 2 и гл. 2.", ["2(1)(1)", "2"]),
        (LAW, "Указано пунктом 1 части 1 и частью 2 статьи 2.", ["2(1)(1)", "2(2)"]),
        (LAW, "Указано частью первой настоящей статьи.", ["1(1)"]),
        (LAW, "Указано абзацем вторым статьи 3.", ["3"]),
        (LAW, "Указано частью второй статьи 3.", ["3(2)"]),
        (LAW, "См. статьи 2 (кроме части 2) и 3.", ["2", "2(2)", "3"]),
        (LAW, "Указано статьей 3 Водного кодекса Примерной Республики.", ["3"]),
        (CONTRACT, "See [Section **2.1**](#price) and <span>§&nbsp;3</span>.", ["2.1", "3"]),
        (CONTRACT, "See Sections 2.1-2.2 of the Agreement.", ["2.1–2.2"]),
        (CONTRACT, "Give notice under Section 2 of Buyer's intent.", ["2"]),
        (CONTRACT, "See Sections ____ and 3.", ["3"]),
        (CONTRACT, "См. пп. 2.1., 2.2. и 3.1. настоящего Договора.", ["2.1", "2.2", "3.1"]),
        (CONTRACT, "См. п. 2.1. Положения о цене не меняются.", ["2.1"]),
        (CONTRACT, "The Standard Contractual Clauses apply, subject to Clause 2 above.", ["2"]),
        (REGULATION, "See Article 2, paragraph 2b.", ["2(2)(b)"]),
        (REGULATION, "See Article 2(2)(a) or (2)(b).", ["2(2)(a)", "2(2)(b)"]),
    ],
)
def test_internal_references_are_found(template, sentence, cited):
    assert [(one.cited, one.exact) for one in found(template, sentence)] == [(one, True) for one in cited]


@pytest.mark.parametrize(
    ("template", "sentence"),
    [
        (REGULATION, "See Articles 2, 3(1) and Article 4 of Directive 95/46/EC."),
        (REGULATION, "See Article 3 of that Directive, and Article 2 thereof."),
        (REGULATION, "See Article 3 TFEU."),
        (REGULATION, "Articles 3-4 [Reserved]"),
        (REGULATION, "See Article 3 of the Harbour Regulation 1996."),
        (REGULATION, "See Article 3(2A) to (2B) of Regulation (EU) 2017/625."),
        (REGULATION, "See Article 3 of Regulation (EU) No 182/2011."),
        (REGULATION, "The Port Act is amended as follows: in Article 3, “Article 2 of this Act” is omitted."),
        (CONTRACT, "See 15 U.S.C. § 2 and Civil Code section 3."),
        (CONTRACT, "See Section 2 (Fees) of the Master Agreement."),
        (CONTRACT, "The Standard Contractual Clauses apply, and Clause 3 is left out."),
        (CONTRACT, "See [Section 2] of the General Rules."),
        (CONTRACT, "See section 2 of, and paragraph 1 of Schedule 7 to, the Ports Act."),
        (CONTRACT, "It meets the terms of\nCode section 3."),
        (REGULATION, "After Article 3 insert—"),
        (REGULATION, "See Section 977."),
        (LAW, "См. статьи 2.1. и 3. Федерального закона от 01.02.2003 № 4."),
        (LAW, "См. ст. 2.1. ГК РФ."),
        (LAW, "Статьи 2, 3 исключить."),
        (LAW, "Опубликовано (Собрание, 2006,  N 31  (ч. I),  ст. 3)."),
        (LAW, "Учитывается показатель П.\nВ расчёт он не входит."),
        (CONTRACT, "See Exhibit A, which is signed separately."),
        (LAW, "Указано пунктом 1 статьи 2, статьями 2.1 и 3 Гражданского кодекса."),
        (LAW, "Указано статьей 2 указанного Федерального закона и ст. 3 ГК РФ."),
        (LAW, "Указано статьей 2 Кодекса Российской Федерации об административных правонарушениях."),
        (LAW, "Вода общая. (часть 2 введена Законом от 01.02.2003 N 4)"),
        (LAW, "Опубликовано (Ведомости, 1996, № 1, ст. 3)."),
        (LAW, 'Статью 2 изложить в следующей редакции: "См. статью 3 настоящего Кодекса".'),
    ],
)
def test_other_acts_numbers_are_left_alone(template, sentence):
    assert found(template, sentence) == []


@pytest.mark.parametrize(
    ("template", "sentence", "alive"),
    [
        (REGULATION, "See Article 9.", False),
        (REGULATION, "See Annex II.", False),
        (REGULATION, "See Article 2(7).", True),
        (REGULATION, "See point (d) of Article 2(1).", True),
        (LAW, "Указано статьей 1.2 настоящего Кодекса.", False),
        (LAW, "Указано частью 5 настоящей статьи.", True),
        (CONTRACT, "See Section 2.9.", False),
    ],
)
def test_broken_references_say_whether_the_article_exists(template, sentence, alive):
    [reference] = found(template, sentence)
    assert (reference.exact, bool(reference.targets)) == (False, alive)


def test_a_reference_knows_its_caption_and_where_its_numbers_are():
    document = parse(CONTRACT.format("See [Section 3](#x) (*Liability*)."), Markup.MARKDOWN)
    [reference] = references(document)
    holder = document.get(reference.section)
    source = holder.head + holder.body
    assert (holder.number, reference.text, reference.caption) == ("1.2", "Section 3 (Liability)", "Liability")
    assert [source[number.start : number.end] for number in reference.numbers] == ["3"]
    assert source[slice(*reference.caption_span)] == "Liability"


def test_an_article_lists_the_others_it_cites_once_each():
    document = parse(LAW.format("См. статью 3, статьи 2 - 3 и часть 1 настоящей статьи."), Markup.TEXT)
    assert list(article_references(document).values()) == [["3", "2", "2.1"], [], [], []]


def test_a_russian_text_of_points_has_no_articles():
    rules = "Правила\n\n1. Штраф дан в законе (статья 2), кроме пункта 2.\n\n2. Иначе прощают.\n"
    assert [one.text for one in references(parse(rules, Markup.TEXT))] == ["пункта 2"]


def test_contents_are_not_references():
    contents = "Contents\n\nArticle 1 Scope\nArticle 2 Dues\nArticle 3 Inspection\n\nCHAPTER I\n"
    assert found(REGULATION.replace("CHAPTER I\n", contents), "It is short.") == []


def test_a_volume_of_a_code_may_cite_the_other_volumes():
    volume = LAW.replace("Глава 1.", "(часть первая)\n\nГлава 1.")
    assert found(volume, "Указано статьей 854 настоящего Кодекса.") == []


PIECES = (
    "Article|статьи|пункт|Section|§|1|2|2.1|(a)|(1)|IV|____|of|this|настоящей|to|-|,|(|)|[|](x)|\n|İ|²|второй"
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.sampled_from([REGULATION, LAW, CONTRACT]), st.lists(st.sampled_from(PIECES.split("|")), max_size=12)
)
def test_any_words_give_references_that_lie_in_the_document(template, words):
    document = parse(template.format(" ".join(words)), Markup.MARKDOWN)
    for reference in references(document):
        holder = document.get(reference.section)
        assert all(0 <= one.start < one.end <= len(holder.head + holder.body) for one in reference.numbers)
        assert all(map(document.get, reference.targets))


def test_a_dotted_citation_may_name_a_clause_of_a_lettered_section():
    terms = (
        "# Terms\n\n## A. Use\n\n### 1. Care\n\nSee Section B.1.\n\n## B. End\n\n### 1. Notice\n\nGive it.\n"
    )
    [reference] = references(parse(terms, Markup.MARKDOWN))
    assert (reference.cited, reference.exact) == ("B(1)", True)
