"""All the checks, side by side, and the report."""

import asyncio
import json
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

import typer

from adapters.models.examination import ModelExaminer
from adapters.terminal.screen import Screen
from bots.doctor.checking import (
    Check,
    Report,
    examine_platform,
    findings_of,
    has_failure,
    heading,
    shown,
    worded,
)
from bots.doctor.code import examine_code
from bots.doctor.local import examine_folder, examine_settings
from bots.doctor.plugins import examine_plugins, plugins_tried
from bots.doctor.search import examine_embeddings
from bots.settings import Settings
from bots.settings.language import terminal_language
from bots.settings.reading import Unusable, usable_settings
from bots.wiring import messengers
from bots.wiring.models import model_settings
from core.commands.catalog import built_in
from core.findings import Finding, Verdict
from core.texts import Phrase, Refusal
from storage.examination import examine_database, model_chosen_for_all

Results = dict[str, list[Finding]]  # by the check's name


def consult(*, as_json: bool, seconds: float) -> bool:
    """Prints the report. False if anything failed."""
    try:
        settings, problems = usable_settings()
    except Refusal as refusal:  # any other check would be of the defaults, not of this installation
        fix = Phrase("doctor-fix-default" if isinstance(refusal, Unusable) else "doctor-fix-settings-file")
        results = {"settings": [Finding(Verdict.FAILURE, refusal.phrase, fix)]}
        language = terminal_language()
    else:
        language = settings.language or "en"
        if sys.stderr.isatty():
            typer.echo(Phrase("doctor-checking", seconds=seconds).plain(language), err=True)
        results = asyncio.run(examine(settings, problems, seconds))
    typer.echo(_json(results, language) if as_json else _text(results, language))
    return not any(map(has_failure, results.values()))


async def examine(settings: Settings, problems: Sequence[str], seconds: float) -> Results:
    platforms = messengers(settings, built_in())  # their imports must not count against the time limits
    toolbox = await plugins_tried(settings)
    plugged = [variable for plugin in toolbox.plugins.values() for variable in plugin.variables]

    async def model(report: Report) -> None:
        chosen, patience = None, min(seconds / 3, 10)
        with suppress(TimeoutError):  # the database's own check tells of that
            lookup = asyncio.to_thread(model_chosen_for_all, settings.database, patience)
            chosen = await asyncio.wait_for(lookup, patience)
        await models.examine(chosen, report)

    async with ModelExaminer(model_settings(settings), Screen(settings.language or "en")) as models:
        checks: dict[str, Check] = {
            "settings": partial(_in_thread, examine_settings(settings, problems, plugged)),
            "folder": partial(_in_thread, examine_folder(settings.home)),
            **{platform.name: partial(examine_platform, platform) for platform in platforms},
            "database": lambda report: asyncio.to_thread(
                examine_database,
                settings.database,
                report,
                seconds,
                vectors=settings.embeddings.lower() != "off",
            ),
            "model": model,
            "embeddings": partial(examine_embeddings, settings, models.ollama),
        }
        if settings.repos or settings.self_change:
            checks["code"] = partial(examine_code, settings)
        if plugins := list(examine_plugins(toolbox)):
            checks["plugins"] = partial(_in_thread, plugins)
        found = await asyncio.gather(
            *(
                findings_of(check, seconds, "doctor-fix-slow-model" if check is model else "doctor-fix-slow")
                for check in checks.values()
            )
        )
    return dict(zip(checks, found, strict=True))


async def _in_thread(findings: Iterable[Finding], report: Report) -> None:
    await asyncio.to_thread(lambda: list(map(report, findings)))


def _text(results: Results, language: str) -> str:
    lines = []
    for name, findings in results.items():
        lines += [heading(name, language), *(shown(one, language) for one in findings)]
    counts = Counter(one.verdict for findings in results.values() for one in findings)
    total = Phrase("doctor-total", failures=counts[Verdict.FAILURE], warnings=counts[Verdict.WARNING])
    return "\n".join([*lines, "", total.plain(language)])


def _json(results: Results, language: str) -> str:
    findings = [
        {
            "check": name,
            "verdict": one.verdict,
            "what": worded(one.what, language),
            "fix": one.fix and worded(one.fix, language),
        }
        for name, found in results.items()
        for one in found
    ]
    report = {"ok": not any(map(has_failure, results.values())), "findings": findings}
    return json.dumps(report, ensure_ascii=False, indent=2)
