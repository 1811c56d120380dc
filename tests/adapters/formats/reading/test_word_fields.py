import pytest

from tests.adapters.formats.reading.word_files import field_mark, field_start, imported, lines, paragraph


@pytest.mark.parametrize(
    "field",
    [
        f"{field_mark('begin')}<w:r><w:instrText> LISTNUM Legal </w:instrText></w:r>{field_mark('end')}",
        field_start("AUTONUMLGL") + field_mark("end"),
        '<w:fldSimple w:instr=" AUTONUM "/>',
    ],
)
def test_number_that_the_file_does_not_store_is_noted(field):
    notes = imported(paragraph(field, "Fees are due.")).notes
    assert [(note.name, note.arguments["count"]) for note in notes] == [("read-dropped-numbers", 1)]


def test_stored_number_is_read():
    result = imported(paragraph(field_start("LISTNUM"), "(a)", field_mark("end"), " Fees are due."))
    assert (lines(result.document), result.notes) == (["(a) Fees are due."], ())
