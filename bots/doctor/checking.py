"""Running one check, and showing what it found. `chancery setup` does both too."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable

from adapters.messengers import declared
from bots.logs import hide
from core.delivery.platform import Platform
from core.findings import Finding, Verdict
from core.texts import Phrase

Report = Callable[[Finding], None]
Check = Callable[[Report], Awaitable[None]]


async def findings_of(check: Check, seconds: float, if_slow: str = "doctor-fix-slow") -> list[Finding]:
    """What it reported before running out of time, or breaking, still counts."""
    findings: list[Finding] = []
    try:
        async with asyncio.timeout(seconds):
            await check(findings.append)
    except TimeoutError:
        return [*findings, Finding(Verdict.FAILURE, Phrase("doctor-slow", seconds=seconds), Phrase(if_slow))]
    except Exception as error:  # noqa: BLE001 (one check must not hide the others)
        what = Phrase("doctor-broke", cause=hide(f"{type(error).__name__}: {error}")[:300])
        findings.append(Finding(Verdict.FAILURE, what, Phrase("doctor-fix-broke")))
    return findings


async def examine_platform(platform: Platform, report: Report) -> None:
    try:
        for finding in await platform.examine():
            report(finding)
    finally:
        await platform.close()


def has_failure(findings: Iterable[Finding]) -> bool:
    return any(finding.verdict is Verdict.FAILURE for finding in findings)


def heading(check: str, language: str) -> str:
    titles = {kind.name: kind.title for kind in declared()}
    return titles.get(check) or Phrase(f"doctor-check-{check}").plain(language)


def worded(phrase: Phrase, language: str) -> str:
    """Findings quote what servers said, which may hold a token or drive the terminal."""
    return "".join(
        letter for letter in hide(phrase.plain(language)) if letter.isprintable() or letter in "\n\xa0"
    )


def shown(finding: Finding, language: str) -> str:
    marks = {verdict: Phrase(f"doctor-{verdict}").plain(language) for verdict in Verdict}
    width = max(map(len, marks.values()))
    lines = [f"  {marks[finding.verdict]:<{width}}  {worded(finding.what, language)}"]
    if finding.fix:
        lines.append(f"  {'':<{width}}  {worded(Phrase('doctor-fix', fix=finding.fix), language)}")
    return "\n".join(lines)
