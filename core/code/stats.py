"""What the runs have cost, and where they go wrong."""

from collections import Counter
from collections.abc import Sequence

from core.code.records import OPEN, CodeRun, Verdict
from core.code.views import money
from core.texts import Phrase


def figures(runs: Sequence[CodeRun]) -> list[Phrase]:
    """A success is a merged change, and it bears the cost of the runs that failed."""
    verdicts = Counter(run.verdict for run in runs)
    merged, rejected = (
        verdicts[Verdict.MERGED],
        sum(run.verdict not in (*OPEN, Verdict.MERGED) for run in runs),
    )
    cost, tokens = sum(run.cost for run in runs), sum(run.tokens for run in runs)
    seconds, shown = sum(run.seconds for run in runs), [run for run in runs if run.showings]
    lines = [
        Phrase(
            "code-stats", runs=len(runs), merged=merged, rejected=rejected, open=len(runs) - merged - rejected
        ),
        Phrase("code-stats-total", cost=money(cost), tokens=tokens, seconds=round(seconds)),
        Phrase(
            "code-stats-success",
            cost=money(cost / merged),
            tokens=tokens // merged,
            seconds=round(seconds / merged),
        )
        if merged
        else Phrase("code-stats-no-success"),
    ]
    if shown:
        escalated, rounds = sum(run.escalated for run in shown), sum(run.rounds for run in shown)
        share, mean = round(100 * escalated / len(shown)), round(rounds / len(shown), 1)
        lines.append(Phrase("code-stats-escalated", count=escalated, of=len(shown), share=share, rounds=mean))
    for agent in dict.fromkeys(agent for run in runs for agent in run.usage):
        used = [run.usage[agent] for run in runs if agent in run.usage]
        calls = sum(one.calls for one in used)
        lines.append(Phrase("code-usage", agent=agent, calls=calls, tokens=sum(one.tokens for one in used)))
    rounds_held = [one for run in runs for one in run.history.values()]
    repeated = Counter(source for one in rounds_held for source in one.repeated)
    lines.append(
        Phrase("code-stats-repeated", count=repeated.total(), of=sum(len(one.found) for one in rounds_held))
    )
    return lines + [
        Phrase("code-stats-source", source=source, count=count) for source, count in repeated.most_common()
    ]
