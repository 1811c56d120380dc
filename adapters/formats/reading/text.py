"""Markdown and plain text files."""

import codecs
import re
from pathlib import PurePath

from charset_normalizer import from_bytes

from adapters.formats.reading.parsed import parsed
from core.documents.files import Imported
from core.documents.tree import Markup
from core.texts import Phrase, Refusal

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1251", "cp1252", "koi8_r", "cp866"]
_MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mdx")
_MARKDOWN_LINE = re.compile(r"^(?:#{1,6} \S|\*\*\w)", re.MULTILINE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SAMPLE = 65536


def read_text(name: str, content: bytes) -> Imported:
    text, encoding = decoded(name, content)
    notes = (
        []
        if encoding.startswith("utf")
        else [Phrase("file-encoding", encoding=encoding.replace("cp125", "Windows-125"))]
    )
    if "\0" in text:
        notes.append(Phrase("file-nul-dropped"))
    text = text.replace("\0", "").removeprefix("\ufeff")
    if not text.strip():
        raise Refusal("file-empty", file=name)
    newline = "\r\n" if 0 < text.count("\r\n") == text.count("\n") else "\n"
    text = text.replace(newline if "\n" in text else "\r", "\n")
    suffix = PurePath(name).suffix.lower()
    is_markdown = suffix in _MARKDOWN_SUFFIXES or len(_MARKDOWN_LINE.findall(text[:_SAMPLE])) > 1
    document = parsed(name, text, Markup.MARKDOWN if is_markdown else Markup.TEXT)
    return Imported(document, tuple(notes), newline, bom=content.startswith(codecs.BOM_UTF8))


def decoded(name: str, content: bytes) -> tuple[str, str]:
    # Forms full of blanks and rules look like noise to the detector, hence the lenient threshold.
    matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False)
    # No other text is valid UTF-8 by chance, but the detector may like an English one with 中文 less.
    valid = (one for one in matches if one.encoding == "utf_8" and b"\0" not in content)
    match = next(valid, None) or matches.best()
    text = str(match)
    sample = text[:_SAMPLE]
    if match is None or len(_CONTROL.findall(sample)) > 2 + len(sample) // 100:
        raise Refusal("file-binary", file=name)
    return text, match.encoding
