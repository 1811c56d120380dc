from dataclasses import replace
from io import BytesIO

import docx
import pytest

from adapters.formats import read
from core.documents.files import Form, MarginNote
from core.documents.readable import readable
from tests.adapters.formats.writing.support import (
    CONTRACT,
    LAW,
    W,
    commented,
    exported,
    lengthened,
    markdown,
    parts,
    text,
    words,
    xml,
)


def opened(document, **options):
    return docx.Document(BytesIO(exported(Form.DOCX, document, **options)))


def outline(document):
    return [(section.kind, section.number, section.title) for section in document.walk()]


@pytest.mark.parametrize("document", [markdown(CONTRACT), markdown(lengthened(CONTRACT)), text(LAW)])
def test_an_export_comes_back_with_the_same_outline_and_words(document):
    returned = read("back.docx", exported(Form.DOCX, document, origin="mark"))
    assert outline(returned.document) == outline(document)
    before, after = (readable(one.source, one.markup).split() for one in (document, returned.document))
    assert after == before
    assert returned.origin == "mark"


def test_paragraphs_have_named_styles_on_an_a4_page():
    file = opened(markdown(CONTRACT))
    names = [paragraph.style.name for paragraph in file.paragraphs]
    assert names[:5] == ["Title", "Body Text", "Heading 1", "Clause 1", "Clause 2"]
    assert file.styles["Clause 2"].paragraph_format.first_line_indent < 0
    assert (round(file.sections[0].page_width.mm), round(file.sections[0].page_height.mm)) == (210, 297)
    assert [cell.text for cell in file.tables[0].columns[0].cells] == ["Item", "Bolts", "Nuts"]


@pytest.mark.parametrize(("document", "locale"), [(markdown(CONTRACT), "en-US"), (text(LAW), "ru-RU")])
def test_the_proofing_language_is_the_documents(document, locale):
    assert xml(exported(Form.DOCX, document), "styles").find(f".//{W}lang").get(f"{W}val") == locale


def test_regular_lists_are_counted_by_word_and_others_typed():
    body = xml(exported(Form.DOCX, text(LAW)))
    counted = [words(one) for one in body.iter(f"{W}p") if one.find(f"{W}pPr/{W}numPr") is not None]
    assert counted == [
        "Общие положения",
        "Настоящий Закон охраняет покой граждан.",
        "Нарушением признаются:",
        "крики;",
        "ремонт в ночное время.",
        "Ответственность",
    ]


def test_a_clauses_number_follows_its_sections():
    numbering = xml(exported(Form.DOCX, markdown(CONTRACT)), "numbering")
    templates = [[one.get(f"{W}val") for one in definition.iter(f"{W}lvlText")] for definition in numbering]
    assert ["%1.", "%1.%2", "(%3)"] in templates


def test_contents_are_a_field_whose_entries_lead_to_the_headings():
    body = xml(exported(Form.DOCX, markdown(lengthened(CONTRACT))))
    contents = body.find(f".//{W}sdt")
    marked = {mark.get(f"{W}name"): words(mark.getparent()) for mark in body.iter(f"{W}bookmarkStart")}
    assert contents.findtext(f".//{W}instrText").split()[0] == "TOC"
    assert [(words(link), marked[link.get(f"{W}anchor")]) for link in contents.iter(f"{W}hyperlink")] == [
        ("1. Goods", "Goods"),
        ("2. Price", "Price"),
        ("3. Notices", "Notices"),
        ("Annex 1. Drawings", "Drawings"),
    ]


def test_a_blank_is_highlighted():
    body = xml(exported(Form.DOCX, markdown(CONTRACT)))
    assert [words(mark.getparent().getparent()) for mark in body.iter(f"{W}highlight")] == ["[____]"]


def test_a_title_that_the_text_lacks_stands_above_the_first_page():
    file = opened(replace(markdown("## 1. Aim\n\nTo agree.\n\n## 2. Term\n\nA year.\n"), title="Memorandum"))
    assert file.sections[0].first_page_header.paragraphs[-1].text == "Memorandum"
    assert [paragraph.text for paragraph in file.paragraphs] == ["Aim", "To agree.", "Term", "A year."]


@pytest.mark.parametrize("form", [Form.DOCX, Form.REDLINE])
def test_comments_sit_on_their_quote_or_section(form):
    document = markdown(CONTRACT)
    price = document.articles[1].id
    notes = (
        MarginNote("Lawyer", "Too short.\nAsk for thirty.", "pay within  ten days", price),
        MarginNote("Lawyer", "Which?", "goods; and (b) the man"),
        MarginNote("Expert", "No currency.", "words that are gone", price),
        MarginNote("Expert", "Check.", "Nuts"),
    )
    content = exported(form, document, comments=notes, base=markdown(CONTRACT.replace("pay", "settle")))
    comments = docx.Document(BytesIO(content)).comments
    assert [(one.author, one.text) for one in comments] == [(note.author, note.text) for note in notes]
    quotes = [commented(xml(content), number).replace("(b)", "") for number in range(4)]
    assert quotes == ["pay within ten days", "goods; and the man", "Price", "Nuts"]


def test_without_comments_there_is_no_trace_of_any():
    assert "comment" not in str(parts(exported(Form.DOCX, markdown(CONTRACT)))).lower()


@pytest.mark.parametrize(("source", "expected"), [("", ""), ("a\x01b <c> & \ufffe d", "a b <c> & d")])
def test_any_text_gives_a_file_that_opens(source, expected):
    assert " ".join(opened(text(source)).paragraphs[0].text.split()) == expected
