"""Turns an uploaded file into a document, or refuses it with the cause."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePath
from pkgutil import resolve_name

from adapters.formats.reading import limits
from adapters.formats.reading.archive import refuse_oversized
from core.documents.files import Imported
from core.events import MAX_FILE_BYTES
from core.texts import Refusal


@dataclass(frozen=True)
class Format:
    name: str
    signature: bytes
    mark: bytes = b""  # tells apart the formats that share a container
    reader: str = ""  # named and not imported, to keep its libraries out of the bot's process
    refusal: str = "file-unsupported"  # for a format that has no reader


_ZIP = b"PK\x03\x04"
_OLE = b"\xd0\xcf\x11\xe0"
_DOCX = Format("DOCX", _ZIP, b"word/document", "word:read_docx")
_PDF = Format("PDF", b"%PDF-", reader="pdf:read_pdf")
TEXT = Format("text", b"", reader="text:read_text")

# The content decides, since names lie. A file that matches none of these is read as text.
FORMATS = (
    _DOCX,
    _PDF,
    Format("ODT", _ZIP, b"opendocument.text"),
    Format("XLSX", _ZIP, b"xl/workbook"),
    Format("PPTX", _ZIP, b"ppt/presentation"),
    Format("ZIP", _ZIP),
    Format("DOCX", _OLE, "EncryptedPackage".encode("utf-16-le"), refusal="read-encrypted"),
    Format("DOC", _OLE),
    Format("RTF", b"{\\rtf"),
    Format("PNG", b"\x89PNG"),
    Format("JPEG", b"\xff\xd8\xff"),
)
_UNREAD_TEXT_SUFFIXES = (".csv", ".htm", ".html", ".json", ".xml")


def read(name: str, content: bytes) -> Imported:
    """Blocks while it parses. The bot calls it through `worker.FormatWorker`."""
    reader: Callable[[str, bytes], Imported] = resolve_name(
        f"{__name__}.reading.{identify(name, content).reader}"
    )
    return reader(name, content)


def identify(name: str, content: bytes) -> Format:
    """A format that can be read, or the refusals that need no parsing."""
    if len(content) > MAX_FILE_BYTES:
        raise Refusal("file-too-large", file=name, megabytes=MAX_FILE_BYTES // 2**20)
    if not content:
        raise Refusal("file-empty", file=name)
    found = _format(name, content)
    if found is _DOCX:
        refuse_oversized(name, content)
    elif found is TEXT:
        _refuse_long_text(name, content)
    return found


def _refuse_long_text(name: str, content: bytes) -> None:
    """The exact counts need the encoding, which is slow to find. These hold for any but UTF-16."""
    if max(content.count(b"\n"), content.count(b"\r")) > 3 * limits.LINES:  # which allows for blank lines
        raise Refusal("read-too-many-lines", file=name, count=limits.LINES)
    if b"\0" in content:
        return
    if sum(map(bool, content.splitlines())) > limits.LINES:
        raise Refusal("read-too-many-lines", file=name, count=limits.LINES)
    if len(content.decode("utf-8-sig", "replace")) - content.count(b"\r\n") > limits.CHARACTERS:
        raise Refusal("read-too-long", file=name, count=limits.CHARACTERS)


def _format(name: str, content: bytes) -> Format:
    suffix = PurePath(name).suffix.lower()
    for candidate in FORMATS:
        if content.startswith(candidate.signature) and candidate.mark in content:
            if candidate.name == "ZIP" and suffix == ".docx":
                return _DOCX  # cut short before its main part, or that part has another name
            if not candidate.reader:
                raise Refusal(candidate.refusal, file=name, format=candidate.name)
            return candidate
    if suffix == ".pdf" and _PDF.signature in content[:1024]:
        return _PDF
    if suffix in (".docx", ".pdf"):
        raise Refusal("file-corrupt", file=name, format=suffix[1:].upper())
    if suffix in _UNREAD_TEXT_SUFFIXES:
        raise Refusal("file-unsupported", file=name, format=suffix[1:].upper())
    return TEXT
