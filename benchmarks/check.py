"""Times parsing and checking a Markdown or text document, and ten times its text.

Usage: python -m benchmarks.check FILE
"""

import argparse
import time
from collections import Counter
from pathlib import Path
from statistics import mean, median

from adapters.formats import read
from core.documents.checking import check
from core.documents.parsing import parse

LIMIT = 0.5  # seconds, for a text the size of the GDPR
GROWTH_LIMIT = 12


def seconds(text, markup, runs):
    """Processor time to parse and to check, in the quickest run."""
    timings = []
    for _ in range(runs):
        start = time.process_time()
        document = parse(text, markup)
        parsed = time.process_time()
        check(document)
        timings.append((parsed - start, time.process_time() - parsed))
    return min(timings, key=sum)


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("file", type=Path)
    path = arguments.parse_args().file
    document = read(path.name, path.read_bytes()).document
    once = seconds(document.source, document.markup, runs=5)
    # A short run can fall in a quiet moment and a long one cannot, so growth compares equal loads.
    rounds = [
        (
            sum(seconds(document.source * 10, document.markup, runs=1)),
            mean(sum(seconds(document.source, document.markup, runs=1)) for _ in range(10)),
        )
        for _ in range(3)
    ]
    tenfold = min(long for long, _ in rounds)
    growth = median(long / short for long, short in rounds)
    print(f"{path.name}: {len(document.source):,} characters")
    print(f"parsed in {once[0]:.3f} s, checked in {once[1]:.3f} s: {sum(once):.3f} s (limit {LIMIT})")
    print(f"tenfold in {tenfold:.3f} s: {growth:.1f} times as long (limit {GROWTH_LIMIT})")
    for rule, count in Counter(finding.rule for finding in check(document)).most_common():
        print(f"  {rule}: {count}")
    return sum(once) >= LIMIT or growth >= GROWTH_LIMIT


if __name__ == "__main__":
    raise SystemExit(main())
