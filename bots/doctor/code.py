"""The check of git, the sandbox and the code team's repositories."""

import asyncio
import os

from adapters.code.git import git_version
from bots.doctor.checking import Report
from bots.settings import Settings
from bots.settings.code import CHECKOUT
from bots.wiring.code import sandbox_of, workshop_for
from core.findings import Finding, Verdict
from core.texts import Phrase, Refusal


async def examine_code(settings: Settings, report: Report) -> None:
    try:
        report(Finding(Verdict.FINE, Phrase("doctor-git", version=await asyncio.to_thread(git_version))))
    except Refusal:
        report(Finding(Verdict.FAILURE, Phrase("doctor-no-git"), Phrase("doctor-fix-git")))
        return
    has_sandbox = True
    try:
        name = await sandbox_of(settings).name()
    except Refusal as refusal:
        has_sandbox = False
        what = Phrase("doctor-no-sandbox", cause=refusal.phrase.arguments["cause"])
        report(Finding(Verdict.FAILURE, what, Phrase("doctor-fix-sandbox")))
    else:
        report(Finding(Verdict.FINE, Phrase("doctor-sandbox", name=name)))
        if name == "bubblewrap" and os.getuid() == 0:
            report(Finding(Verdict.WARNING, Phrase("doctor-sandbox-root"), Phrase("doctor-fix-sandbox-root")))
    for path in settings.sandbox_read:
        if not path.exists():
            what = Phrase("doctor-sandbox-read", path=str(path))
            report(Finding(Verdict.WARNING, what, Phrase("doctor-fix-sandbox-read")))
    repositories = workshop_for(settings).repositories
    for repository in repositories.values():
        try:
            await (repository.ready() if has_sandbox else repository.tip())
        except Refusal as refusal:
            report(Finding(Verdict.FAILURE, refusal.phrase, Phrase("doctor-fix-repository")))
        else:
            what = Phrase("doctor-repository", name=repository.name, branch=repository.target)
            report(Finding(Verdict.FINE, what))
    if settings.self_change and not settings.operators:
        report(Finding(Verdict.WARNING, Phrase("doctor-no-operators"), Phrase("doctor-fix-operators")))
    if settings.self_change and CHECKOUT not in repositories:
        report(Finding(Verdict.WARNING, Phrase("doctor-no-checkout"), Phrase("doctor-fix-checkout")))
