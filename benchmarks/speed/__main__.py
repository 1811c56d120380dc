"""Prints Chancery's speed beside the floor's, and the ratios. Exits 1 on a missed target."""

import argparse
import asyncio
import statistics
from dataclasses import astuple

from benchmarks.speed.driver import DEFAULTS, FLOOR, RUN, Figures, measure
from bots.settings import Settings

# The figure, its title, the factor to its unit, and the range in which its ratio to the floor must lie.
ROWS = (
    ("latency", "Added latency, p50, ms", 1e3, (0, 5)),
    ("rate", "Turns a second", 1, (1 / 6, None)),
    ("memory", "Memory after that load, MB", 1e-6, (0, 1.6)),
    ("start", "Start to first answer, s", 1, (0, 1.5)),
    ("cpu", "CPU per turn, ms", 1e3, None),
    ("start_cpu", "CPU to first answer, s", 1, None),
    ("own_cpu", "Stand-ins' CPU per turn, ms", 1e3, None),
)


def median(runs):
    return Figures(*map(statistics.median, zip(*map(astuple, runs), strict=True)))


def report(floor, ours, usual):
    """Whether every target is met."""
    met = True
    print("| | Floor | Chancery | Ratio | Target | Default settings | Ratio |\n" + "|---" * 7 + "|")
    for name, title, factor, bounds in ROWS:
        base = getattr(floor, name)

        def cells(figures, name=name, factor=factor, base=base):
            value = getattr(figures, name, None)
            return "|" if value is None else f"{value * factor:.1f} | {value / base:.2f}"

        target = ""
        if bounds:
            (least, most), ratio = bounds, getattr(ours, name) / base
            holds = ratio <= most if most else ratio >= least
            target = (f"≤ {most}" if most else f"≥ {least:.2f}") + ("" if holds else ", missed")
            met &= holds
        print(f"| {title} | {base * factor:.1f} | {cells(ours)} | {target} | {cells(usual)} |")
    return met


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chats", type=int, default=50)
    parser.add_argument("--turns", type=int, default=20, help="in each chat")
    parser.add_argument("--samples", type=int, default=100, help="messages sent one at a time, for latency")
    parser.add_argument("--rounds", type=int, default=3, help="the two take turns, and medians are printed")
    parser.add_argument("--no-defaults", action="store_true", help="skip the run with default settings")
    given = parser.parse_args()
    size = {"chats": given.chats, "turns": given.turns, "samples": given.samples}
    runs = [(await measure(FLOOR, **size), await measure(RUN, **size)) for _ in range(given.rounds)]
    usual = None
    if not given.no_defaults:
        # Nobody may go over the limit for one person: they would be told so instead of answered.
        limit = Settings.model_fields["messages_per_minute"].default
        samples = min(given.samples, 2 * given.chats)
        usual = await measure(
            RUN, chats=given.chats, turns=min(given.turns, limit - 3), samples=samples, **DEFAULTS
        )
    print(f"{given.chats} chats, {given.turns} turns each; the median of {given.rounds} rounds\n")
    return report(*map(median, zip(*runs, strict=True)), usual)


raise SystemExit(not asyncio.run(main()))
