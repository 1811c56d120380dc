"""`python -m benchmarks.faults`. Exits 1 on a violation."""

import argparse
import asyncio
import sys
import tempfile
from contextlib import nullcontext
from pathlib import Path

from benchmarks.faults.plan import FEWEST
from benchmarks.faults.run import fault_run

parser = argparse.ArgumentParser(prog="python -m benchmarks.faults")
parser.add_argument("--messages", type=int, default=2000)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--keep", type=Path, help="a new folder for the database, the log and the transcripts")
options = parser.parse_args()
if options.messages < FEWEST:
    parser.error(f"every kind of message and fault takes at least {FEWEST} messages")
if options.keep and options.keep.exists():
    parser.error(f"{options.keep} exists")

with nullcontext(options.keep) if options.keep else tempfile.TemporaryDirectory() as folder:
    report = asyncio.run(fault_run(Path(folder).absolute(), options.messages, options.seed))
print(report)
sys.exit(bool(report.verdict.violations))
