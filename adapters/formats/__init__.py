"""Turns an uploaded file into a document, or refuses it with the cause."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePath

from adapters.formats.text import read_text
from core.documents.files import Imported
from core.events import MAX_FILE_BYTES
from core.texts import Refusal


@dataclass(frozen=True)
class Format:
    name: str
    signature: bytes
    mark: bytes = b""  # tells apart the formats that share a container
    reader: Callable[[str, bytes], Imported] | None = None


# The content decides, since names lie. A file that matches none of these is read as text.
FORMATS = (
    Format("DOCX", b"PK\x03\x04", b"word/document"),
    Format("PDF", b"%PDF-"),
    Format("ODT", b"PK\x03\x04", b"opendocument.text"),
    Format("ZIP", b"PK\x03\x04"),
    Format("DOC", b"\xd0\xcf\x11\xe0"),
    Format("RTF", b"{\\rtf"),
    Format("PNG", b"\x89PNG"),
    Format("JPEG", b"\xff\xd8\xff"),
)
_BINARY_SUFFIXES = (".docx", ".pdf")
_UNREAD_TEXT_SUFFIXES = (".csv", ".htm", ".html", ".json", ".xml")


def read(name: str, content: bytes) -> Imported:
    """Blocks while it parses, so call it in a thread."""
    if len(content) > MAX_FILE_BYTES:
        raise Refusal("file-too-large", file=name, megabytes=MAX_FILE_BYTES // 2**20)
    if not content:
        raise Refusal("file-empty", file=name)
    for candidate in FORMATS:
        if content.startswith(candidate.signature) and candidate.mark in content:
            if candidate.reader is None:
                raise Refusal("file-unsupported", file=name, format=candidate.name)
            return candidate.reader(name, content)
    suffix = PurePath(name).suffix.lower()
    if suffix in _BINARY_SUFFIXES:
        raise Refusal("file-corrupt", file=name, format=suffix[1:].upper())
    if suffix in _UNREAD_TEXT_SUFFIXES:
        raise Refusal("file-unsupported", file=name, format=suffix[1:].upper())
    return read_text(name, content)
