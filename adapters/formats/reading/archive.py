"""A DOCX as a ZIP archive. Light enough to refuse an oversized one before a child process is started."""

import zlib
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from adapters.formats.reading import limits
from core.texts import Refusal

ZIP_ERRORS = (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error)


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
