"""Scores the finding of references against a folder of documents and its expected.json.

Usage: python -m benchmarks.references FOLDER
"""

import argparse
import json
import re
import time
from pathlib import Path

from adapters.formats import read
from core.documents.passages import Passage
from core.documents.references import references
from core.texts import Refusal


def overlapping(document, found, label):
    """The references that have a number inside the labelled wording, in the labelled article."""
    wording = r"\s+".join(map(re.escape, label["text"].split()))
    for article in document.articles:
        for section in article.walk() if article.number == label["from"] else ():
            passage = Passage(section, document.markup)
            for match in re.finditer(wording, passage.text):
                start, end = passage.span(*match.span())
                for reference in found:
                    inside = any(start <= number.start < end for number in reference.numbers)
                    if reference.section == section.id and inside:
                        yield reference


def is_found(document, found, label):
    homes = {inner.id: article.number for article in document.articles for inner in article.walk()}
    targets = [target for reference in overlapping(document, found, label) for target in reference.targets]
    return label["to"] in map(homes.get, targets)


def seconds_to_find(document):
    timings = []
    for _ in range(5):
        start = time.process_time()
        references(document)
        timings.append(time.process_time() - start)
    return min(timings)


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("folder", type=Path)
    folder = arguments.parse_args().folder
    labels = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    internal = external = missed = mistaken = 0
    for name, expected in labels.items():
        internal += len(expected["references"])
        try:
            document = read(name, (folder / name).read_bytes()).document
        except Refusal as refusal:
            print(f"{name}: refused: {refusal}")
            missed += len(expected["references"])
            continue
        external += len(expected["external"])
        found = references(document)
        broken = sum(not reference.exact for reference in found)
        print(f"{name}: {len(found)} references, {broken} broken, in {seconds_to_find(document):.3f} s")
        for label in expected["references"]:
            if not is_found(document, found, label):
                missed += 1
                print(f"  missed {label}")
        for label in expected["external"]:
            if any(overlapping(document, found, label)):
                mistaken += 1
                print(f"  taken as internal {label}")
    print(f"{internal - missed} of {internal} labelled references found")
    print(f"{mistaken} of {external} references to other acts taken as internal")
    return mistaken > 0 or missed > 0.05 * internal


if __name__ == "__main__":
    raise SystemExit(main())
