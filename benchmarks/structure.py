"""Scores the parser against a folder of documents and its expected.json.

Usage: python -m benchmarks.structure FOLDER
"""

import argparse
import json
import time
from pathlib import Path

from adapters.formats import read
from core.documents.parsing import parse
from core.documents.readable import readable
from core.texts import Refusal


def mistakes(document, expected):
    numbers = [article.number for article in document.articles]
    if numbers != expected["numbers"]:
        yield f"expected the numbers {expected['numbers']}, found {numbers}"
    for probe in expected["probe"]:
        holders = [
            (article.number, article.title)
            for article in document.articles
            if probe["contains"] in " ".join(readable(article.source, document.markup).split())
        ]
        if holders != [(probe["number"], probe["title"] or "")]:
            yield f"expected {probe}, found it in {holders}"


def seconds_to_parse(text, markup):
    timings = []
    for _ in range(3):
        start = time.process_time()
        parse(text, markup)
        timings.append(time.process_time() - start)
    return min(timings)


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("folder", type=Path)
    folder = arguments.parse_args().folder
    labels = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    exact = 0
    for name, expected in labels.items():
        try:
            document = read(name, (folder / name).read_bytes()).document
        except Refusal as refusal:
            print(f"{name}: refused: {refusal}")
            continue
        found = list(mistakes(document, expected))
        exact += not found
        once, tenfold = (seconds_to_parse(document.source * times, document.markup) for times in (1, 10))
        print(f"{name}: {len(document.articles)} articles in {once:.3f} s, tenfold in {tenfold:.3f} s")
        for mistake in found:
            print(f"  {mistake}")
    print(f"{exact} of {len(labels)} files have exactly the expected numbers, titles and probes")
    return exact != len(labels)


if __name__ == "__main__":
    raise SystemExit(main())
