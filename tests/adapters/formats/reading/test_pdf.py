import pytest

from adapters.formats import read
from tests.adapters.formats.reading.pdf_files import annotated, pdf
from tests.adapters.formats.reading.word_files import lines

DUTY = (
    "The Supplier shall deliver the goods to the Buyer within ten days of each order, and shall bear "
    "the risk of their loss until the Buyer has signed for them at its own warehouse."
)
RUSSIAN_DUTY = (
    "Поставщик обязуется передать товар Покупателю в течение десяти рабочих дней после получения заявки "
    "и несёт ответственность за его сохранность до подписания товарной накладной."
)


def imported(source):
    return read("a.pdf", pdf(source))


def outline(document):
    return [(article.number, article.title) for article in document.articles]


def test_hanging_numbers_and_run_in_headings():
    document = imported(f"+ *Delivery.* {DUTY}\n+ *Passing of risk.* {DUTY}").document
    assert outline(document) == [("1", "Delivery"), ("2", "Passing of risk")]
    assert lines(document) == [f"1. Delivery. {DUTY}", f"2. Passing of risk. {DUTY}"]


def test_large_type_makes_headings():
    document = imported(f"= Supply Terms\n== Delivery\n{DUTY}\n== Risk\n{DUTY}").document
    assert (document.title, outline(document)) == ("Supply Terms", [("", "Delivery"), ("", "Risk")])


def test_paragraph_runs_on_past_headers_footers_and_footnotes():
    page = '#set page(header: [Supply Terms], numbering: "1 of 1")\n'
    result = imported(f"{page}Goods#footnote[As listed.] are sold. {f'{DUTY} ' * 30}")
    assert lines(result.document) == ["Goods[^1] are sold." + f" {DUTY}" * 30, "[^1]: As listed."]
    assert [note.plain() for note in result.notes] == ["Headers and footers are left out: “Supply Terms”."]


def test_heading_at_the_top_of_every_page_is_not_a_header():
    source = "#pagebreak()\n".join(f"Article {number}\n\n{DUTY}\n" for number in (1, 2, 3))
    assert [article.number for article in imported(source).document.articles] == ["1", "2", "3"]


def test_reference_wrapped_onto_a_new_line_is_not_a_clause():
    source = "1\\. The Buyer shall pay as set out in Section \\\n2\\. Nothing else is due.\n\n2\\. In cash."
    assert lines(imported(source).document) == [
        "1. The Buyer shall pay as set out in Section 2. Nothing else is due.",
        "2. In cash.",
    ]


def test_hyphens_and_ligatures_follow_the_spelling_elsewhere():
    source = "The first official licence is royalty-free for an offi-\\\ncial and royalty-\\\nfree for all."
    assert lines(imported(source).document) == [
        "The first official licence is royalty-free for an official and royalty-free for all."
    ]


def test_two_hyphenated_russian_columns():
    setup = '#set page(columns: 2)\n#set text(9pt, lang: "ru")\n#set par(justify: true)\n'
    articles = "".join(f"*Статья {number}. Поставка*\n\n{RUSSIAN_DUTY}\n\n" for number in range(1, 16))
    assert lines(imported(setup + articles).document) == [
        line for number in range(1, 16) for line in (f"Статья {number}. Поставка", RUSSIAN_DUTY)
    ]


def test_translation_beside_the_text_is_not_numbered_again():
    rows = "".join(f"[{n}\\. {RUSSIAN_DUTY}], [{n}\\. {DUTY}]," for n in (1, 2))
    document = imported(f"#table(columns: (1fr, 1fr), {rows})").document
    assert [(article.number, DUTY in article.source) for article in document.articles] == [
        ("1", True),
        ("2", True),
    ]


@pytest.mark.parametrize("own_glyph", ["true", "false"])
def test_raised_index_is_never_flattened(own_glyph):
    index = f"#super(typographic: {own_glyph})[1]"
    source = f"Статья 12. Цели\n\n{RUSSIAN_DUTY}\n\nСтатья 12{index}. Срок\n\n{RUSSIAN_DUTY}"
    assert outline(imported(source).document) == [("12", "Цели"), ("12.1", "Срок")]


def test_ruled_table_runs_over_pages_with_one_header():
    rows = "".join(f"[Lot {number}], [Tea], [{number}]," for number in range(40))
    total = "table.cell(colspan: 2)[Total], [780]"
    source = imported(f"#table(columns: 3, table.header[Lot][Item][Price], {rows} {total})").document.source
    assert source.splitlines() == [
        "| Lot | Item | Price |",
        "| --- | --- | --- |",
        *(f"| Lot {number} | Tea | {number} |" for number in range(40)),
        "| Total |  | 780 |",
    ]


def test_table_with_only_its_rows_ruled():
    layout = "columns: (3cm, 1fr), align: horizon, stroke: (x: none)"
    source = imported(f"#table({layout}, [Delivery], [{DUTY}], [Risk], [{DUTY}])").document.source
    assert source.splitlines() == [f"| Delivery | {DUTY} |", "| --- | --- |", f"| Risk | {DUTY} |"]


def test_details_side_by_side_are_not_mixed():
    cells = "[Buyer], [Seller], [Tax no. 1], [Tax no. 2], [Leeds], [York], [Director], [Manager]"
    source = imported(f"{DUTY}\n\n#grid(columns: (1fr, 1fr), row-gutter: 8pt, {cells})").document.source
    assert "| Tax no. 1 | Tax no. 2 |\n| Leeds | York |" in source


def test_contents_are_dropped():
    result = imported(f'#set heading(numbering: "1.")\n#outline()\n= Delivery\n{DUTY}\n= Risk\n{DUTY}')
    assert lines(result.document) == ["1. Delivery", DUTY, "2. Risk", DUTY]
    assert [note.name for note in result.notes] == ["read-dropped-contents"]


def test_watermark_is_left_out_and_a_turned_page_is_read():
    mark = "#set page(background: rotate(-40deg, text(40pt)[DRAFT]))\n"
    result = imported(f"{mark}#rotate(-90deg, reflow: true, box(width: 10cm)[{DUTY}])")
    assert lines(result.document) == [DUTY]
    assert "DRAFT" in result.notes[0].plain()


def test_pages_without_text_are_named():
    result = imported(f"{DUTY}#pagebreak()#rect()#pagebreak()Signed.")
    assert [note.plain("ru") for note in result.notes] == [
        "На странице 2 нет текста, она пропущена. Возможно, это скан."
    ]


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [("2011/7/", "EU", "2011/7/EU"), ("and/", "or", "and/or"), ("yes /", "no", "yes / no")],
)
def test_line_broken_after_a_slash(end, start, joined):
    words = "The Buyer shall pay interest on late sums as is set out in"
    document = imported(f'#"{words} {end}"#linebreak(justify: true)#"{start} allows."').document
    assert lines(document) == [f"{words} {joined} allows."]


def test_annotations_and_form_values_are_noted():
    field = "/Subtype/Widget/FT/Tx"
    marks = ["/Subtype/Text/Contents(Too long)", "/Subtype/Highlight", "/Subtype/Link"]
    result = read("a.pdf", annotated(*marks, f"{field}/T(name)/V(Acme Ltd)", f"{field}/T(date)"))
    assert [note.plain() for note in result.notes] == [
        "Comments and other marks on the pages left out: 2.",
        "They say: “Too long”.",
        "Filled-in form fields left out: 1 (“Acme Ltd”). Print the form to a new PDF to keep them.",
    ]
