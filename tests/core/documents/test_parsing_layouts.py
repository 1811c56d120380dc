"""Layouts of particular publishers and converters."""

import pytest

from core.documents.readable import readable
from core.documents.tree import Markup
from tests.core.documents.test_parsing import clauses, numbers, outline, parsed

DUTY = "The Buyer shall pay for the goods within ten days of their delivery."


@pytest.mark.parametrize("letter", "Aa")
def test_lettered_clause_stands_beside_the_one_it_follows(letter):
    labels = ["1.1", "1.1.1", f"1.1{letter}", f"1.1{letter}.1", "1.2"]
    text = "1. Fees\n" + "".join(f"{label} {DUTY}\n" for label in labels) + f"2. Term\n{DUTY}"
    first, inserted, last = parsed(text).articles[0].children
    assert [one.number for top in (first, inserted, last) for one in top.walk()] == labels
    assert inserted.number == f"1.1{letter}"


def headed(*heads):
    return "".join(f"{head}\n\n{DUTY}\n\n" for head in heads)


def titles(document):
    return [article.title for article in document.articles]


def test_headings_inside_list_items():
    text = f"1. ## Fees\n   1. ### Price\n      1. {DUTY}\n   2. ### Tax\n2. ## Term\n   1. ### Start\n"
    document = parsed(text, Markup.MARKDOWN)
    assert outline(document) == ["article 1 Fees", "article 2 Term"]
    assert readable(document.articles[1].head, Markup.MARKDOWN) == "2. Term"


def test_centred_titles_on_two_lines():
    text = """
                  1. Общие положения

        1.1. Сад поливают.

           2. Порядок осмотра деревьев и кустов, растущих
                    в городском саду

        2.1. Сад осматривают.
        """
    assert titles(parsed(text)) == [
        "Общие положения",
        "Порядок осмотра деревьев и кустов, растущих в городском саду",
    ]


@pytest.mark.parametrize("label", ["1^1", "1^1^", "1(1)"])
def test_typed_superscript(label):
    text = f"Статья 1. Сад\nТекст.\nСтатья {label}. Полив\nТекст.\nСтатья 2. Уход\nТекст.\n"
    assert numbers(parsed(text)) == ["1", "1.1", "2"]


def test_numbers_that_touch_their_words():
    document = parsed(f"1Payment\n(1){DUTY}\n(2){DUTY}\n2Short title\n(1){DUTY}\n(2){DUTY}\n")
    assert outline(document) == ["article 1 Payment", "article 2 Short title"]
    assert clauses(document) == ["1(1)", "1(2)", "2(1)", "2(2)"]


def test_lone_numbers_under_headings_and_schedules():
    text = headed("### Fees\n\n1", "### Term\n\n2") + "Schedule 1 to that Act is amended.\n\n7\n\n"
    text += headed("### Extent\n\n3", "## SCHEDULES\n\n### Staff\n\n1")
    document = parsed(text, Markup.MARKDOWN)
    assert numbers(document) == ["1", "2", "3"]
    assert outline(document)[-1] == "annex  SCHEDULES"


def test_label_split_before_its_number():
    document = parsed(headed("ARTICLE\nI\n\nFEES", "ARTICLE\nII\n\nTERM"))
    assert outline(document) == ["article I FEES", "article II TERM"]


@pytest.mark.parametrize(
    "head", ["1. Time to Pay - ", "1. Time to Pay: ", "1. Time to\nPay. ", "1.\n\nTime to Pay. "]
)
def test_run_in_title(head):
    first, _ = parsed(f"{head}{DUTY}\n\n2. Term. {DUTY}\n").articles
    assert (first.title, first.body.strip()) == ("Time to Pay", DUTY)


def test_words_that_lead_into_a_list_are_no_title():
    english = f"Article 1\nThe Aims of the Union are:\n(a) peace.\nArticle 2\n{DUTY}\n"
    russian = "1. Утвердить:\n\nправила полива.\n\n2. Контроль за поливом оставляю за собой.\n"
    assert titles(parsed(english)) == titles(parsed(russian)) == ["", ""]


def test_mistyped_number_is_kept():
    assert numbers(parsed(headed("1. FEES", "2. TAX", "7. RISK", "4. TERM", "5. LAW"))) == list("12745")


def test_sublist_set_like_the_list_around_it():
    heads = ["1. Fees", "2. Licence", "1. Use", "2. Copies", "3. Manuals", "4. Support", "3. Term", "4. Law"]
    assert titles(parsed(headed(*heads))) == ["Fees", "Licence", "Term", "Law"]


def test_addresses_and_a_later_list_are_not_articles():
    heads = [f"{number}. Duty" for number in range(1, 13)]
    text = headed("12 East Street", *heads, "12 East Street") + "3. Acme\n\n4. Apex\n\n5. Arco\n"
    assert titles(parsed(text)) == ["Duty"] * 12


def test_bracketed_numbers_run_through_captions():
    text = "".join(
        f"{caption}\n\n({2 * place + 1}) {DUTY}\n\n({2 * place + 2}) {DUTY}\n\n"
        for place, caption in enumerate(["Use of the Goods", "Sale of the Goods", "General Terms"])
    )
    assert numbers(parsed(f"Goods Licence\n\n{text}")) == list("123456")


def test_articles_outrank_the_captions_of_attached_terms():
    terms = "".join(f"{caption}\n\n" + f"{DUTY}\n\n" * 30 for caption in ["WARRANTY", "LAW", "RISK"])
    text = "AGREEMENT\n\n" + headed("Section 1. Fees", "Section 2. Tax", "Section 3. Term") + terms
    assert numbers(parsed(text)) == ["1", "2", "3"]


def test_cover_that_only_adopts_the_attached_articles():
    text = "1. The board has met.\n\n2. The text is attached.\n\n# Exhibit A\n\n"
    text += headed("## ARTICLE I: NAME", "## ARTICLE II: OFFICE", "## ARTICLE III: SHARES")
    assert numbers(parsed(text, Markup.MARKDOWN)) == ["I", "II", "III"]


def test_wrapped_list_of_schedules_opens_no_annex():
    listed = "SCHEDULE I: Fees, Taxes and\n   other charges.\nSCHEDULE II: Places\n"
    document = parsed(f"1. {DUTY}\n\n2. These are attached:\n\n{listed}\n3. {DUTY}\n")
    assert outline(document) == ["article 1", "article 2", "article 3"]


def test_appendix_of_a_subpart_in_the_contents_and_in_the_text():
    contents = "§ 9.1 [Scope.](#a)\n\n# Appendix to Subpart A\n\n§ 9.101 [Fees.](#b)\n\n"
    heads = ["# Subpart A—Use", "## § 9.1 Scope.", "## § 9.2 Terms.", "## Appendix to Subpart A"]
    text = contents + headed(*heads, "# Subpart B—Sale", "## § 9.101 Fees.")
    assert outline(parsed(text, Markup.MARKDOWN)) == [
        "preamble", "chapter A Use", "article 9.1 Scope", "article 9.2 Terms", "annex  to Subpart A",
        "chapter B Sale", "article 9.101 Fees",
    ]  # fmt: skip


def test_contents_with_an_entry_unlike_its_heading():
    heads = ["I. AIMS", "II. MEMBERS;\nVOTES", "III. FEES", "IV. CLAIMS", "V. LAW"]
    text = "".join(f"{head}\n\n" for head in heads) + headed(*heads).replace(";\n", " AND ")
    assert numbers(parsed(text)) == ["I", "II", "III", "IV", "V"]


@pytest.mark.parametrize(
    "front",
    ["Exhibit 10.3\n\nSupply Rules\n\n", "Title: Supply Rules\n\n", "# No. 8\n\n# Supply Rules\n\n"],
)
def test_title_after_a_filing_mark(front):
    assert parsed(front + headed("1. Fees", "2. Term"), Markup.MARKDOWN).title == "Supply Rules"


def test_lone_cited_article_among_numbered_headings():
    text = headed("# 1 Fees", "# 2 Tax", "# 3 Term", "Article 33") + f"{DUTY}\n\n" * 40
    assert numbers(parsed(text, Markup.MARKDOWN)) == ["1", "2", "3"]


def test_decimals_nest_under_unnumbered_headings():
    document = parsed("".join(f"{label} {DUTY}\n\n" for label in ["1.1", "1.2", "1.2.1", "1.2.2", "2.1"]))
    assert (numbers(document), clauses(document)) == (["1.1", "1.2", "2.1"], ["1.2.1", "1.2.2"])


def test_exhibit_lettered_in_quotation_marks():
    text = headed("1. Fees", "Annex A (Prices) of the Lease is hereby further", "2. Term", "EXHIBIT “A”")
    assert outline(parsed(text)) == ["article 1 Fees", "article 2 Term", "annex A"]


def test_first_word_of_the_text_is_no_part_of_the_title():
    assert titles(parsed(f"1. Fees.  The\n{DUTY[4:]}\n\n2. Term. {DUTY}\n")) == ["Fees", "Term"]


def test_amendment_to_an_article_is_no_annex():
    text = headed("1. Fees", "2. Changes", "Amendment to Article 3")
    assert outline(parsed(text)) == ["article 1 Fees", "article 2 Changes"]


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("Уплата неустоек, предусмотренных пп. 5.1–5.3, не освобождает от исполнения.", ""),
        ("В соответствии со ст. 431.2 ГК РФ Поставщик даёт заверения.", ""),
        ("Согласно п. 1.1. Договора Поставщик передаёт товар.", ""),
        ("Место поставки: г. Москва.", ""),
        ("Адрес склада: ул. Мира, д. 3. Покупатель вывозит товар сам.", ""),
        ("Штраф 5 000 руб. Покупатель уплачивает сразу.", ""),
        ("Директор И.И. Иванов подписывает акт.", ""),
        ("Acme Inc. (the Seller) shall deliver the goods.", ""),
        ("Mr. Smith shall sign for the goods.", ""),
        ("Costs, e.g. Freight, are paid by the Buyer.", ""),
        ("Under s. 12 of the Act the Buyer may cancel.", ""),
        ("Weighing approx. 10 tonnes, the goods go by rail.", ""),
        ("Birch Mfrs. shall deliver the goods.", ""),
        ("Срок аренды. 11 месяцев с даты передачи.", "Срок аренды"),
        ("Уплата НДС. Покупатель платит налог.", "Уплата НДС"),
        (f"Prior Art. {DUTY}", "Prior Art"),
        (f"Taxes, etc. {DUTY}", "Taxes, etc"),
        (f"U.S. Government Rights. {DUTY}", "U.S. Government Rights"),
        (f"Payments to Acme Inc. and Affiliates. {DUTY}", "Payments to Acme Inc. and Affiliates"),
    ],
)
def test_an_abbreviation_ends_no_title(words, title):
    document = parsed(f"1. Fees\n\n1.1. {words}\n\n1.2. Tax. {DUTY}\n\n2. Term\n\n{DUTY}")
    assert [clause.title for clause in document.articles[0].children] == [title, "Tax"]
