"""How a run looks in chat."""

import re
from collections.abc import Sequence

from core.code.records import CodeRun, Verdict
from core.code.state import Picture, Spec
from core.code.workshop import Outcome, Report
from core.replies import Button, File, Reply
from core.review_loop import listed
from core.richtext import RichText, Style, excerpt
from core.services import Services
from core.texts import Phrase, Refusal

LONGEST_DIFF, LONGEST_OUTPUT, MOST_FLAGS = 2000, 900, 12  # a longer diff comes as a file


async def picture(services: Services, run: CodeRun, language: str) -> Reply:
    """All that a person needs for the decision."""
    if not (repository := services.workshop.repositories.get(run.repository)):
        raise Refusal("code-repository-gone", name=run.repository)
    async with services.store.reading() as records:
        shown = await records.code.paper(run, "picture", Picture) or Picture(Spec(request=run.task))
        report = await records.code.paper(run, run.commit, Report)
    diff = await repository.diff(run.base, run.commit)

    def say(name: str, /, **arguments: str | float) -> RichText:
        return Phrase(name, **arguments).rich(language)

    def under(heading: str, lines: Sequence[RichText]) -> RichText:
        return RichText.join("\n", [say(heading), *lines]) if lines else RichText()

    def items(lines: Sequence[str]) -> list[RichText]:
        return [say("list-item", text=line) for line in lines]

    is_approved, is_long = run.verdict is Verdict.APPROVED, len(diff.patch) > LONGEST_DIFF
    heading = say("code-approved" if is_approved else "code-escalated", label=run.label, name=run.repository)
    spec, flags = shown.spec, [*shown.flags[:MOST_FLAGS], *(["…"] if shown.flags[MOST_FLAGS:] else [])]
    paragraphs = [
        RichText.join("\n", [heading, *map(RichText.of, (*shown.troubles, *shown.notes))]),
        say("code-goal", goal=spec.goal or excerpt(run.task, 200)),
        under("code-acceptance", items(spec.acceptance)),
        under("code-api", [] if is_approved else items(spec.api)),
        under("code-cases", [] if is_approved else items(spec.tests)),
        under("code-flags", items(flags)),
        _tests(report, language) if report and diff.changes else RichText(),
        under("code-findings", listed(shown.findings, language, answer="code-answer")),
        under("code-answered", listed(shown.answered, language, len(shown.findings) + 1, "code-answer")),
        say("code-diff", count=len(diff.changes), paths=", ".join(one.path for one in diff.changes[:20])),
        RichText() if is_long else RichText.of(diff.patch.rstrip(), Style.PRE),
        summary(run, language),
        say("code-decide" if run.mergeable else "code-decide-red", label=run.label, target=repository.target),
    ]
    merge = [("button-code-merge", f"/code merge {run.label} {run.commit[:8]}")] if run.mergeable else []
    others = [("button-code-revise", f"/code revise {run.label}"), _reject(run)]
    file = File(f"{run.label}.diff", diff.patch.encode(errors="replace")) if is_long else None
    return Reply(RichText.join("\n\n", paragraphs), _buttons([*merge, *others], language), file)


def stopped(run: CodeRun, language: str) -> Reply:
    text = RichText.join(
        "\n\n", [Phrase("code-stopped", label=run.label).rich(language), summary(run, language)]
    )
    return Reply(text, _buttons([("button-continue", f"/code continue {run.label}"), _reject(run)], language))


def summary(run: CodeRun, language: str) -> RichText:
    total = Phrase("code-record", rounds=run.rounds, seconds=round(run.seconds), cost=money(run.cost))
    agents = (
        Phrase("code-usage", agent=agent, calls=usage.calls, tokens=usage.tokens)
        for agent, usage in run.usage.items()
    )
    return RichText.join(" ", (one.rich(language) for one in (total, *agents)))


def line(run: CodeRun, *, busy: bool) -> Phrase:
    state = "working" if busy else "stopped" if run.verdict is Verdict.WORKING else run.verdict.value
    return Phrase(
        "code-line", label=run.label, name=run.repository or "?", task=excerpt(run.task), state=state
    )


def money(cost: float) -> str:
    return f"{cost:.2f}" if cost >= 0.1 or not cost else f"{cost:.4f}"


def _tests(report: Report, language: str) -> RichText:
    counts = {name: len(getattr(report, name)) for name in ("passed", "failed", "skipped")}
    said = [Phrase("code-tests", outcome=report.outcome.name).rich(language)]
    if any(counts.values()):
        said.append(Phrase("code-test-counts", **counts).rich(language))
    output = "" if report.outcome is Outcome.GREEN else _failures(report.output)
    return RichText.join("\n", [RichText.join(" ", said), RichText.of(output, Style.PRE)])


def _failures(output: str) -> str:
    """Its last whole lines, from pytest's first heading if that is among them."""
    output = re.sub(r"(?s)\A.*?^=+ (?:FAILURES|ERRORS) =+\n", "", output, count=1, flags=re.MULTILINE).strip()
    end = output[-LONGEST_OUTPUT:]
    return end if end == output else "…\n" + (end.partition("\n")[2] or end)


def _reject(run: CodeRun) -> tuple[str, str]:
    return "button-code-reject", f"/code reject {run.label}"


def _buttons(buttons: Sequence[tuple[str, str]], language: str) -> tuple[Button, ...]:
    return tuple(Button(Phrase(label).plain(language), command) for label, command in buttons)
