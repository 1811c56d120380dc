"""A DOCX as a ZIP archive. Light enough to refuse an oversized one before a child process is started."""

import re
import zlib
from collections.abc import Iterator
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from adapters.formats.reading import limits
from core.texts import Refusal

ZIP_ERRORS = (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error)

_CHUNK = 2**20
_TEXT = re.compile(r"<w:t(?: [^<>]{0,40}+)?>([^<&]++)")


def open_archive(name: str, content: bytes) -> ZipFile:
    if content.count(b"PK\x01\x02") > limits.ZIP_ENTRIES:  # the signature of an entry in the directory
        raise Refusal("read-too-complex", file=name)
    try:
        archive = ZipFile(BytesIO(content))
    except ZIP_ERRORS as error:
        raise Refusal("file-corrupt", file=name, format="DOCX") from error
    if sum(entry.file_size for entry in archive.filelist) > limits.UNZIPPED_BYTES:
        raise Refusal("read-unzips-too-large", file=name, megabytes=limits.UNZIPPED_BYTES // 2**20)
    if any(
        entry.filename.endswith(".xml") and entry.file_size > limits.XML_BYTES for entry in archive.filelist
    ):
        raise Refusal("read-too-complex", file=name)
    return archive


def unzipped(name: str, archive: ZipFile, entry: ZipInfo) -> Iterator[bytes]:
    """By chunks, since the size that an archive declares may be false."""
    if entry.flag_bits & 1:
        raise Refusal("read-encrypted", file=name)
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Refusal("file-corrupt", file=name, format="DOCX")
    try:
        with archive.open(entry) as stream:
            while chunk := stream.read(_CHUNK):
                yield chunk
    except ZIP_ERRORS as error:
        raise Refusal("file-corrupt", file=name, format="DOCX") from error


def refuse_oversized(name: str, content: bytes) -> None:
    """Counts in the raw XML, which can only count too few. The reader makes the exact counts."""
    with open_archive(name, content) as archive:
        entry = archive.NameToInfo.get("word/document.xml")
        if entry is None:
            return
        tags = paragraphs = characters = 0
        pending = b""
        for chunk in unzipped(name, archive, entry):
            tags += chunk.count(b"<")
            paragraphs += chunk.count(b"</w:p>") + chunk.count(b"<w:p/>")
            if entry.file_size > limits.CHARACTERS:
                # The last tag's text may go on in the next chunk.
                whole, bracket, tail = (pending + chunk).rpartition(b"<")
                pending = bracket + tail[:_CHUNK]
                characters += sum(map(len, _TEXT.findall(whole.decode(errors="ignore"))))
            if tags > limits.XML_TAGS:
                raise Refusal("read-too-complex", file=name)
            if paragraphs > limits.LINES:
                raise Refusal("read-too-many-lines", file=name, count=limits.LINES)
            if characters > limits.CHARACTERS:
                raise Refusal("read-too-long", file=name, count=limits.CHARACTERS)
