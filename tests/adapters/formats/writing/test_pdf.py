from io import BytesIO

import pdfplumber
import pytest

from adapters.formats import read
from core.documents.files import Form, MarginNote
from tests.adapters.formats.writing.support import CONTRACT, LAW, exported, lengthened, markdown, text


def opened(document, **options):
    return pdfplumber.open(BytesIO(exported(Form.PDF, document, **options)))


@pytest.mark.parametrize("document", [markdown(lengthened(CONTRACT)), text(LAW)])
def test_an_export_comes_back_with_the_same_articles(document):
    returned = read("back.pdf", exported(Form.PDF, document)).document
    before, after = ([(one.number, one.title) for one in side.articles] for side in (document, returned))
    assert after == before


def test_russian_is_in_the_text_layer_with_a_page_number():
    with opened(text(LAW)) as file:
        assert file.pages[0].extract_text().split() == [*LAW.split(), "1"]


def test_contents_have_page_numbers_and_headings_bookmarks():
    with opened(markdown(lengthened(CONTRACT))) as file:
        entry = next(line for line in file.pages[0].extract_text().splitlines() if "Annex 1" in line)
        assert entry.endswith("2")
        assert file.pages[1].extract_text().startswith("Annex 1. Drawings")
        bookmarks = [title for _, title, *_ in file.doc.get_outlines()]
        assert bookmarks == ["1. Goods", "2. Price", "3. Notices", "Annex 1. Drawings"]


def test_words_are_never_typst_code():
    source = 'Pay #panic("no") $x$ @ref <label> \\ ] // and "quotes" -- as typed.'
    with opened(text(source), comments=(MarginNote("#author", "#panic()", "$x$"),)) as file:
        assert source in file.pages[0].extract_text()
        assert file.pages[-1].extract_text().split() == ["Comments", "#author", "$x$", "#panic()", "2"]


def test_a_long_rule_stays_on_the_page():
    with opened(text("Signed " + "_" * 300)) as file:
        page = file.pages[0]
        assert page.extract_text().count("_") == 300
        assert max(character["x1"] for character in page.chars) < page.width - 50


def test_an_empty_document_is_one_page():
    with opened(text("")) as file:
        assert len(file.pages) == 1


def test_signatures_share_a_page_with_each_other_and_with_the_last_clause():
    clauses = "".join(f"1.{number} The Buyer shall pay for lot {number}.\n\n" for number in range(1, 33))
    signatures = (
        "Signed for the Seller: ______\n\nDate: ______\n\nSigned for the Buyer: ______\n\nDate: ______"
    )
    with opened(markdown(f"## 1. Price\n\n{clauses}{signatures}\n")) as file:
        _, last = (page.extract_text() for page in file.pages)
        assert last.startswith("1.32 The Buyer") and last.count("Signed") == 2
