"""Exports each document of a folder to DOCX and PDF, reads the files back and counts what changed.

Usage: python -m benchmarks.round_trip FOLDER [--form docx|pdf] [--keep FOLDER]
"""

import argparse
import time
from datetime import UTC, datetime
from pathlib import Path

from adapters.formats import read
from adapters.formats.writing import write
from core.documents.diff import word_diff
from core.documents.files import Export, Form
from core.documents.readable import readable
from core.documents.tree import Kind
from core.texts import Refusal

SUFFIXES = (".docx", ".md", ".pdf", ".txt")
SHOWN = 3  # differences for each file


def outline(document):
    return [f"{article.number}|{article.title}" for article in document.articles]


def units(document):
    """The words of everything above the clauses: the preamble, divisions, articles, closing and annexes."""
    for section in document.walk():
        if section.kind is not Kind.CLAUSE:
            is_division = section.kind in (Kind.PART, Kind.CHAPTER)
            source = section.head + section.body if is_division else section.source
            if words := " ".join(readable(source, document.markup).split()):
                # Cut out of a Markdown list written all "1.", an item no longer shows its number.
                is_item = section.number.isdigit() and words.startswith("1. ")
                yield section.number + words[1:] if is_item else words


def differences(old, new):
    pieces = word_diff("\n".join(old), "\n".join(new))
    return [f"{piece.old[:70]!r} became {piece.new[:70]!r}" for piece in pieces if not piece.same]


def round_trip(path, form, keep):
    """Prints how the file fared, and returns whether it came back the same."""
    document = read(path.name, path.read_bytes()).document
    start = time.process_time()
    content = write(Export(form, document, datetime.now(UTC)))
    seconds = time.process_time() - start
    name = f"{path.stem}.{form}"
    if keep:
        (keep / name).write_bytes(content)
    returned = read(name, content).document
    found = {"outline": differences(outline(document), outline(returned))}
    if form is Form.DOCX:
        found["words"] = differences(units(document), units(returned))
    counts = ", ".join(f"{len(changes)} changes of {what}" for what, changes in found.items())
    print(f"{path.name} as {form}: written in {seconds:.2f} s, {len(content) // 1024} KB, {counts}")
    for what, changes in found.items():
        for change in changes[:SHOWN]:
            print(f"  {what}: {change}")
    return not any(found.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--form", type=Form, choices=[Form.DOCX, Form.PDF])
    parser.add_argument("--keep", type=Path, help="a folder to leave the exports in")
    arguments = parser.parse_args()
    paths = sorted(path for path in arguments.folder.iterdir() if path.suffix in SUFFIXES)
    paths = [path for path in paths if path.stem not in ("README", "SOURCES")]
    missed = 0
    for form in [arguments.form] if arguments.form else [Form.DOCX, Form.PDF]:
        same = 0
        for path in paths:
            try:
                same += round_trip(path, form, arguments.keep)
            except Refusal as refusal:
                print(f"{path.name} as {form}: refused: {refusal}")
        print(f"{same} of {len(paths)} files come back the same from {form}")
        missed += len(paths) - same
    return missed > 0


if __name__ == "__main__":
    raise SystemExit(main())
