"""How reminders' times are read, on model-labelled phrases: `python -m benchmarks.time_phrases [--held-out]`.

A line is `words | expected | text`. Expected is the local time; several parted by " or " where the person
should be asked; "ask" for a bare question; "refuse"; or "talk". A repetition's second time follows "then".
"""

import sys
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from core.organizer.plain import is_about_time
from core.organizer.requests import request_in
from core.organizer.spoken import reminder_in
from core.organizer.when.finding import find_time
from core.organizer.when.resolving import resolve
from core.recurrence import next_run
from core.texts import Refusal

ZONE = "Europe/Berlin"
PHRASES, HELD_OUT = (Path(__file__).with_name(f"time_phrases{part}.txt") for part in ("", "_held_out"))


def cases(path: Path) -> Iterator[tuple[datetime, str, str, str | None]]:
    """A line `@ TIME` says when the following ones are said."""
    for line in filter(None, path.read_text("utf-8").splitlines()):
        if line.startswith("@ "):
            now = datetime.fromisoformat(line[2:]).replace(tzinfo=ZoneInfo(ZONE)).astimezone(UTC)
        else:
            words, expected, *text = line.split(" | ")
            yield now, words, expected, text[0] if text else None


def read(words: str, now: datetime) -> tuple[str, str]:
    """The outcome in the labels' form, and the reminder's text."""

    def written(at: datetime) -> str:
        local = f"{at.astimezone(ZoneInfo(ZONE)):%Y-%m-%d %H:%M:%S}"
        return local.removeprefix(f"{now.year}-").removesuffix(":00")

    try:
        if words.startswith("/remind "):
            found = find_time(words.removeprefix("/remind "))
        else:
            request = request_in(words, is_about_time)
            is_ours = request and request.command == "remind"
            found = reminder_in(request.words, words) if is_ours else None
        if not found:
            return "talk", ""
        options = resolve(found.whens, now, ZONE, russian=not words.isascii())
    except Refusal:
        return "refuse", ""
    times = " or ".join(written(one.due) for one in options)
    if len(options) == 1 and (only := options[0]).rule:
        times += f" then {written(next_run(only.rule, only.zone, only.due))}"
    return times or "ask", found.text


def verdict(outcome: str, expected: str) -> str:
    if outcome == expected:
        return "right"
    if outcome == "talk":
        return "missed"
    if expected == "talk":
        return "taken from talk"
    return (
        "asked or refused needlessly"
        if outcome in ("ask", "refuse") or " or " in outcome
        else "silently wrong"
    )


def main() -> None:
    tally = Counter[str]()
    for now, words, expected, text in cases(HELD_OUT if "--held-out" in sys.argv else PHRASES):
        outcome, kept = read(words, now)
        result = verdict(outcome, expected)
        result = "right time, other text" if result == "right" and text not in (None, kept) else result
        tally[result] += 1
        if result != "right":
            print(f"{result}: {words} → {outcome} ({kept}), not {expected}")
    print(f"{tally.total()} phrases:", ", ".join(f"{name} {count}" for name, count in tally.most_common()))


if __name__ == "__main__":
    main()
