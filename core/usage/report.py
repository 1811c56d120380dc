"""The lines of `/usage`."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from core.richtext import RichText, Style
from core.texts import Phrase
from core.usage.records import Heading, Spent

Rows = Iterable[tuple[Heading, Spent]]


@dataclass
class Total:
    spent: Spent = field(default_factory=Spent)
    unpriced: set[str] = field(default_factory=set)  # models

    def add(self, heading: Heading, spent: Spent) -> None:
        self.spent += spent
        if heading.unpriced and spent.prompt_tokens + spent.answer_tokens:
            self.unpriced.add(heading.model)


def total_of(rows: Rows) -> Total:
    total = Total()
    for heading, spent in rows:
        total.add(heading, spent)
    return total


def totals_by(rows: Rows, part: Callable[[Heading], str]) -> dict[str, Total]:
    """The dearest first, and then the one with the most tokens."""
    totals: defaultdict[str, Total] = defaultdict(Total)
    for heading, spent in rows:
        totals[part(heading)].add(heading, spent)

    def weight(name: str) -> tuple[float, int, str]:
        spent = totals[name].spent
        return -spent.cost, -spent.prompt_tokens - spent.answer_tokens, name

    return {name: totals[name] for name in sorted(totals, key=weight)}


def section(
    title: str, totals: dict[str, Total], name: Callable[[str], Phrase | str], language: str
) -> RichText:
    lines = (Phrase("usage-line", name=name(key), figures=figures(one)) for key, one in totals.items())
    heading = RichText.of(Phrase(title).plain(language), Style.BOLD)
    return RichText.join("\n", [heading, *(line.rich(language) for line in lines)])


def figures(total: Total) -> Phrase:
    spent = total.spent
    return Phrase(
        "usage-figures",
        calls=spent.calls,
        about="≈" if spent.estimated else "",
        read=spent.prompt_tokens,
        written=spent.answer_tokens,
        time=_duration(spent.seconds),
        cost=_cost(total),
    )


def footnotes(total: Total) -> list[Phrase]:
    spent, notes = total.spent, []
    if spent.failed or spent.cancelled:
        notes.append(Phrase("usage-unfinished", failed=spent.failed, cancelled=spent.cancelled))
    if spent.estimated:
        notes.append(Phrase("usage-estimated", calls=spent.estimated))
    if total.unpriced:
        notes.append(Phrase("usage-unpriced", models=", ".join(sorted(total.unpriced))))
    return notes


def _cost(total: Total) -> Phrase:
    if not (cost := total.spent.cost):
        return Phrase("usage-cost-unknown" if total.unpriced else "usage-cost-none")
    amount = Phrase("usage-amount", cost=round(cost, 4) if cost >= 0.01 else max(round(cost, 6), 1e-6))
    return Phrase("usage-cost-at-least" if total.unpriced else "usage-cost", amount=amount)


def _duration(seconds: float) -> Phrase:
    if seconds < 59.95:
        return Phrase("usage-seconds", seconds=round(seconds, 1))
    minutes, rest = divmod(round(seconds), 60)
    if minutes < 60:
        return Phrase("usage-minutes", minutes=minutes, seconds=rest)
    return Phrase("usage-hours", hours=minutes // 60, minutes=minutes % 60)
