"""Scores search by words, by vectors and by both, and times it after an edit.

Usage: python -m benchmarks.search QUESTIONS [--documents FOLDER] [--time]
"""

import argparse
import asyncio
import time
from dataclasses import replace
from pathlib import Path
from statistics import median
from unittest.mock import patch

from bots.evaluation.search import measure, read_cases
from bots.file_search import FileSearch, file_search
from core.documents.parsing import parse
from core.search import ranking
from core.search.service import Search


async def score(cases, finder):
    words = await measure(cases, FileSearch(Search()))
    with patch.multiple(ranking, _MEANING_SHARE=1, _EVERY_WORD=0):
        vectors = await measure(cases, finder)
    both = await measure(cases, finder)
    for by_words, by_vectors, figure in zip(words, vectors, both, strict=True):
        print(f"{figure.name}: {figure.value} (words {by_words.value}; vectors {by_vectors.value})")
        for detail in figure.details:
            print(f"  {detail}")


async def time_edits(case, finder):
    """Processor time. The longer text repeats the shorter, so it needs no new vectors."""
    for copies in (1, 10):
        document = parse(case.document.source * copies, case.document.markup)
        await finder.find(case.file, document, case.question)
        timings = []
        for article in document.articles[:9]:
            document = document.replacing(replace(article, body=f"{article.body}{time.time()}\n\n"))
            loaded = parse(document.source, document.markup)  # new objects, as from the database
            start = time.process_time()
            await finder.find(case.file, loaded, case.question)
            timings.append(time.process_time() - start)
        print(f"{len(document.source):,} characters: {median(timings) * 1000:.0f} ms after an edit")


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", type=Path)
    parser.add_argument("--documents", type=Path, help="Default: beside the questions.")
    parser.add_argument("--time", action="store_true", help="Time the first question instead.")
    arguments = parser.parse_args()
    cases = read_cases(arguments.questions, arguments.documents or arguments.questions.parent)
    async with file_search() as finder:
        await (time_edits(cases[0], finder) if arguments.time else score(cases, finder))


if __name__ == "__main__":
    asyncio.run(main())
