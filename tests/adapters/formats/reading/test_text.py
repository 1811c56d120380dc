import random

import pytest

from adapters.formats import read
from core.documents.tree import Markup
from core.events import MAX_FILE_BYTES
from core.texts import LANGUAGES, Refusal

LAW = "Закон о садах\n\nСтатья 1. Цели\nСады нужно беречь.\n\nСтатья 2. Уход\nЗа садом следят.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1251"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_every_encoding_gives_the_same_document(encoding, newline):
    imported = read("law.txt", LAW.replace("\n", newline).encode(encoding))
    assert imported.document == read("law.txt", LAW.encode()).document
    assert imported.document.source == LAW
    assert (imported.newline, imported.bom) == (newline, encoding == "utf-8-sig")
    assert ["Windows-1251" in note.plain("ru") for note in imported.notes] == [True] * (encoding == "cp1251")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Статья 1. Цели\n", "cp1251"),
        ("ДОГОВОР № ___\n\n«__» __________ 20__ г. ____________________\n1. ПРЕДМЕТ\n", "cp1251"),
        ("1. Fees\nThe “Customer” pays £5 – no more.\n", "cp1252"),
        ("§ 1 Scope\n", "utf-8"),
    ],
)
def test_short_and_odd_texts_are_decoded(text, encoding):
    assert read("form.txt", text.encode(encoding)).document.source == text


def test_mixed_line_ends_are_left_as_they_are():
    imported = read("notes.txt", b"One.\r\nTwo.\n")
    assert (imported.document.source, imported.newline) == ("One.\r\nTwo.\n", "\n")


def test_stray_nul_is_dropped_and_reported():
    imported = read("law.txt", LAW.replace("беречь", "бе\0речь").encode())
    assert imported.document.source == LAW
    assert [note.name for note in imported.notes] == ["file-nul-dropped"]


def test_markdown_is_recognised_by_name_or_content():
    assert read("a.MD", b"Text.").document.markup is Markup.MARKDOWN
    assert read("upload", b"# Terms\n## Fees\nNone.\n").document.markup is Markup.MARKDOWN
    assert read("a.txt", b"Text.").document.markup is Markup.TEXT


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "file-empty"),
        ("a.txt", b"\xef\xbb\xbf \r\n", "file-empty"),
        ("a.txt", b"a" * (MAX_FILE_BYTES + 1), "file-too-large"),
        ("a.txt", random.Random(1).randbytes(4000), "file-binary"),
        ("a.txt", random.Random(2).randbytes(200), "file-binary"),
        ("a.txt", bytes(4000), "file-binary"),
        ("a.txt", b"{\\rtf1 Text}", "file-unsupported"),
        ("a.html", b"<html><p>Text</p></html>", "file-unsupported"),
        ("a.docx", b"Only text.", "file-corrupt"),
    ],
    ids=lambda value: value if isinstance(value, str) else len(value),
)
def test_refusal_names_the_file_and_the_cause(name, content, cause):
    with pytest.raises(Refusal) as refused:
        read(name, content)
    assert refused.value.phrase.name == cause
    assert all(name in refused.value.phrase.plain(language) for language in LANGUAGES)


def test_utf8_with_a_few_chinese_characters():
    text = "# Supply Agreement 菲拷骨顶\n\n" + "The Buyer shall pay for the goods within ten days.\n" * 150
    assert read("a.md", text.encode()).document.source == text
