from hypothesis import given
from hypothesis import strategies as st

from core.documents.tree import Kind
from tests.adapters.formats.reading.word_files import (
    definition,
    field_mark,
    field_start,
    imported,
    level,
    lines,
    paragraph,
    run,
    style,
    table,
)

STYLES = style("t", "Title") + style("1", "Заголовок 1") + style("own", "Own", '<w:outlineLvl w:val="1"/>')
LOOKS = ["", "<w:b/>", "<w:i/>", "<w:b/><w:i/>", '<w:u w:val="single"/>', "<w:strike/>"]
DUTY = "The Supplier shall deliver the goods to the Buyer within ten days of each order."


def test_headings_come_from_style_names_and_outline_levels():
    body = paragraph("Rules", style="t"), paragraph("Scope", style="1"), paragraph("Staff", style="own")
    assert imported(*body, styles=STYLES).document.source == "# Rules\n\n## Scope\n\n### Staff\n"


def test_clause_in_a_heading_style_is_text():
    body = paragraph("Delivery", style="1", number=(1, 0)), paragraph(DUTY, style="own", number=(1, 1))
    numbering = definition(1, level(0, "%1."), level(1, "%1.%2"))
    source = imported(*body, styles=STYLES, numbering=numbering).document.source
    assert source == f"# 1. Delivery\n\n1.1 {DUTY}\n"


def test_emphasis_spans_runs_and_leaves_spaces_outside():
    body = paragraph(run("Net ", "<w:b/>"), run("fees ", "<w:b/>"), "are", run(" due", "<w:i/>"), ".")
    assert imported(body).document.source == "**Net fees** are *due*.\n"


@given(st.lists(st.tuples(st.text("ab1 *_`[]()<>&;#~+\\!|", max_size=6), st.sampled_from(LOOKS)), max_size=6))
def test_words_stay_literal_whatever_they_look_like(runs):
    document = imported(paragraph("Say ", *(run(text, look) for text, look in runs))).document
    assert lines(document) == [" ".join(("Say " + "".join(text for text, _ in runs)).split())]


def test_blanks_are_not_escaped():
    text = "«__» ________ 20__ г., [name], R&D"
    assert imported(paragraph(text)).document.source == f"{text}\n"


def test_wrappers_are_looked_through_and_fields_show_their_result():
    body = paragraph(
        f"<w:smartTag>{run('See ')}</w:smartTag>",
        field_start("REF fees \\r") + run("4.2") + field_mark("end"),
        "<w:r><w:tab/></w:r>",
        f'<w:hyperlink r:id="web">{run("online")}</w:hyperlink>',
        "<w:r><w:br/></w:r>",
        f"<w:sdt><w:sdtContent>{run('Now')}</w:sdtContent></w:sdt>",
    )
    source = imported(f"<w:sdt><w:sdtContent>{body}</w:sdtContent></w:sdt>").document.source
    assert source == "See 4.2 [online](https://example.org/a)  \nNow\n"


def test_contents_field_is_dropped_with_its_heading():
    result = imported(
        paragraph("Содержание"),
        paragraph(field_start("TOC \\o"), "1. Цели", field_start("PAGEREF a"), "2", field_mark("end")),
        paragraph("2. Срок"),
        paragraph(field_mark("end"), "1. Цели"),
    )
    assert lines(result.document) == ["1. Цели"]
    assert [note.name for note in result.notes] == ["read-dropped-contents"]


def test_contents_control_is_dropped():
    gallery = '<w:sdtPr><w:docPartObj><w:docPartGallery w:val="Table of Contents"/></w:docPartObj></w:sdtPr>'
    control = f"<w:sdt>{gallery}<w:sdtContent>{paragraph('Fees 2')}</w:sdtContent></w:sdt>"
    assert lines(imported(paragraph("Contents"), control, paragraph(DUTY)).document) == [DUTY]


def test_field_that_never_ends_swallows_nothing():
    assert lines(imported(paragraph(field_start("TOC")), paragraph(DUTY)).document) == [DUTY]


def test_footnotes_and_endnotes_are_kept():
    marks = '<w:r><w:footnoteReference w:id="5"/></w:r><w:r><w:endnoteReference w:id="5"/></w:r>'
    document = imported(
        paragraph("Pay 12", marks),
        footnotes=f'<w:footnote w:id="5">{paragraph("Net.")}</w:footnote>',
        endnotes=f'<w:endnote w:id="5">{paragraph("Yearly.")}</w:endnote>',
    ).document
    assert document.source == "Pay 12[^1][^i]\n\n[^1]: Net.\n\n[^i]: Yearly.\n"


def test_text_box_is_read_once():
    box = f"<w:txbxContent>{paragraph('Draft.')}</w:txbxContent>"
    forms = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    both = f"<mc:AlternateContent>{forms}</mc:AlternateContent>"
    assert lines(imported(paragraph(DUTY, f"<w:r>{both}</w:r>")).document) == [DUTY, "Draft."]


def test_all_that_is_left_out_is_reported():
    result = imported(
        paragraph(
            DUTY,
            run("secret", "<w:vanish/>"),
            "<w:r><w:drawing><a:blip/></w:drawing><w:object><a:blip/><o:OLEObject/></w:object></w:r>",
            "<m:oMath/>",
        ),
        header=paragraph("Confidential"),
    )
    assert lines(result.document) == [DUTY]
    assert [note.plain() for note in result.notes] == [
        "Pictures left out: 1.",
        "Equations left out: 1.",
        "Embedded objects left out: 1.",
        "Hidden text is left out.",
        "Headers and footers are left out: “Confidential”.",
    ]
    assert all(note.plain("ru") != note.plain() for note in result.notes)


def test_merged_and_nested_cells_keep_their_columns():
    wide = '<w:tcPr><w:gridSpan w:val="2"/></w:tcPr>' + paragraph("Total")
    source = imported(
        table(["№", "Item", "Price"], ["1.", table(["a|b", "c"], ["d", "e"]), "5"], [wide, "5"])
    )
    assert source.document.source.splitlines() == [
        "| № | Item | Price |",
        "| --- | --- | --- |",
        "| 1. | a\\|b; c<br>d; e | 5 |",
        "| Total |  | 5 |",
    ]


def test_clauses_laid_out_in_a_table_become_sections():
    rows = ["1", "Delivery"], ["1.1", DUTY * 2], ["2", "Price"], ["2.1", DUTY * 2]
    articles = imported(table(*rows)).document.articles
    assert [(a.number, a.title, a.children[0].number) for a in articles] == [
        ("1", "Delivery", "1.1"),
        ("2", "Price", "2.1"),
    ]


def test_translation_stays_under_its_clause():
    duty = "Поставщик передаёт товар Покупателю в течение десяти дней."
    rows = ["1. Поставка", "1. Delivery"], [f"1.1. {duty}", f"1.1. {DUTY}"], ["2. Цена", "2. Price"]
    document = imported(table(*rows, [f"2.1. {duty}", f"2.1. {DUTY}"])).document
    assert [article.title for article in document.articles] == ["Поставка", "Цена"]
    assert [DUTY in section.body for section in document.walk() if section.kind is Kind.CLAUSE] == [True] * 2


def test_title_may_have_a_blank_for_its_number():
    body = paragraph(run("ДОГОВОР ПОСТАВКИ № ____", "<w:b/>")), paragraph("1. Предмет"), paragraph(DUTY)
    assert imported(*body).document.title == "ДОГОВОР ПОСТАВКИ № ____"


def test_footnote_is_no_part_of_a_title():
    heading = paragraph("1. Fees", '<w:r><w:footnoteReference w:id="5"/></w:r>', style="1")
    assert imported(heading, paragraph(DUTY), styles=STYLES).document.articles[0].title == "Fees"


def test_identifier_is_the_origin():
    core = '<c xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:identifier>mark</dc:identifier></c>'
    assert imported(paragraph(DUTY), extra={"docProps/core.xml": core}).origin == "mark"
