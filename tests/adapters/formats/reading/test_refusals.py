from io import BytesIO

import pypdfium2
import pytest

from adapters.formats import identify, read
from adapters.formats.reading import limits
from core.texts import LANGUAGES, Refusal
from tests.adapters.formats.reading.pdf_files import pdf
from tests.adapters.formats.reading.word_files import NAMESPACES, docx, paragraph, table, zipped

OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(512)


def nested_tables(depth):
    return table([nested_tables(depth - 1)]) if depth else paragraph("Text.")


def blank_pages(count):
    document, content = pypdfium2.PdfDocument.new(), BytesIO()
    for _ in range(count):
        document.new_page(200, 200)
    document.save(content)
    return content.getvalue()


def locked_pdf():
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(" + b"o" * 32 + b")/U(" + b"u" * 32 + b")>>/Root"
    return blank_pages(1).replace(b"/Root", lock)


def with_entity():
    body = "<w:body><w:p><w:r><w:t>&word;</w:t></w:r></w:p></w:body>"
    return zipped({"word/document.xml": f'<!DOCTYPE d [<!ENTITY word "x">]><w:d {NAMESPACES}>{body}</w:d>'})


def scan():
    return pdf('#image(bytes((0,) * 16), format: (encoding: "luma8", width: 4, height: 4))')


CASES = {
    "no text.docx": (lambda: docx(paragraph()), "file-empty"),
    "cut.docx": (lambda: docx(paragraph("Text."))[:-40], "file-corrupt"),
    "stub.docx": (lambda: docx(paragraph("Text."))[:20], "file-corrupt"),
    "bad xml.docx": (lambda: docx("<w:p>"), "file-corrupt"),
    "entity.docx": (with_entity, "file-corrupt"),
    "locked.docx": (lambda: OLE + "EncryptedPackage".encode("utf-16-le"), "read-encrypted"),
    "old.docx": (lambda: OLE, "file-unsupported"),
    "sheet.docx": (lambda: zipped({"xl/workbook.xml": "<a/>"}), "file-unsupported"),
    "scan.docx": (lambda: docx(paragraph("<w:r><w:drawing><a:blip/></w:drawing></w:r>")), "read-scanned"),
    "huge.docx": (lambda: docx("", {"a": bytes(limits.UNZIPPED_BYTES)}), "read-unzips-too-large"),
    "tags.docx": (lambda: docx("<w:r/>" * limits.XML_TAGS), "read-too-complex"),
    "parts.docx": (
        lambda: docx("", dict.fromkeys(map(str, range(limits.ZIP_ENTRIES)), "")),
        "read-too-complex",
    ),
    "wordy.docx": (lambda: docx(paragraph("a" * 1000) * (limits.CHARACTERS // 1000 + 1)), "read-too-long"),
    "long.docx": (lambda: docx("<w:p/>" * (limits.LINES + 1)), "read-too-many-lines"),
    "deep xml.docx": (lambda: docx("<w:sdt>" * 5000 + "</w:sdt>" * 5000), "read-too-deep"),
    "deep tables.docx": (lambda: docx(nested_tables(limits.NESTING + 1)), "read-too-deep"),
    "blank.pdf": (lambda: blank_pages(1), "file-empty"),
    "cut.pdf": (lambda: pdf("Text.")[:-400], "file-corrupt"),
    "junk.pdf": (lambda: b"%PDF-1.7 junk", "file-corrupt"),
    "locked.pdf": (locked_pdf, "read-encrypted"),
    "scan.pdf": (scan, "read-scanned"),
    "garbled.pdf": (lambda: pdf("Ïîñòàâùèê îáÿçóåòñÿ ïåðåäàòü òîâàð"), "read-garbled"),
    "glyphs.pdf": (lambda: pdf("`" + r"Lj_[h\Zgby aZsbl_ bgnhjfZpbb " * 5 + "`"), "read-garbled"),
    "long.pdf": (lambda: blank_pages(limits.PAGES + 1), "read-too-many-pages"),
    "lines.txt": (lambda: b"1. a\n" * (limits.LINES + 1), "read-too-many-lines"),
    "long.txt": (lambda: b"word " * (limits.CHARACTERS // 5 + 1), "read-too-long"),
}


@pytest.mark.parametrize("name", CASES)
def test_refusal_names_the_file_and_the_cause(name):
    build, cause = CASES[name]
    with pytest.raises(Refusal) as refused:
        read(name, build())
    assert refused.value.phrase.name == cause
    assert all(name in refused.value.phrase.plain(language) for language in LANGUAGES)


def test_nesting_within_the_limit_is_read():
    assert read("a.docx", docx(nested_tables(limits.NESTING))).document.source == "Text.\n"


@pytest.mark.parametrize("name", ["tags.docx", "wordy.docx", "long.docx", "lines.txt", "long.txt"])
def test_oversized_file_is_refused_without_a_reader(name):
    build, cause = CASES[name]
    with pytest.raises(Refusal) as refused:
        identify(name, build())
    assert refused.value.phrase.name == cause
