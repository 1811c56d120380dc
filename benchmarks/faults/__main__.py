"""`python -m benchmarks.faults`. Exits 1 on a violation."""

import argparse
import asyncio
import signal
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.faults.cluster import Cluster
from benchmarks.faults.plan import FEWEST
from benchmarks.faults.run import fault_run
from tests.postgres import PostgresServer

parser = argparse.ArgumentParser(prog="python -m benchmarks.faults")
parser.add_argument("--messages", type=int, default=2000)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--keep", type=Path, help="a new folder for the database, the log and the transcripts")
parser.add_argument("--workers", type=int, default=0, help="so many on PostgreSQL; default: SQLite and none")
parser.add_argument("--runs", type=int, choices=(1, 2), default=2, help="with workers, a second stands by")
options = parser.parse_args()
if options.messages < FEWEST:
    parser.error(f"every kind of message and fault takes at least {FEWEST} messages")
if options.workers < 0:
    parser.error("--workers cannot be negative")
if options.keep and options.keep.exists():
    parser.error(f"{options.keep} exists")

signal.signal(signal.SIGTERM, signal.default_int_handler)  # or PostgreSQL would be left running
with ExitStack() as stack:
    folder, host = Path(options.keep or stack.enter_context(tempfile.TemporaryDirectory())).absolute(), None
    if options.workers:
        server = stack.enter_context(PostgresServer(fsync=True))
        host = Cluster(folder, server, options.seed, options.workers, options.runs)
    report = asyncio.run(fault_run(folder, options.messages, options.seed, host))
print(report)
sys.exit(bool(report.verdict.violations))
