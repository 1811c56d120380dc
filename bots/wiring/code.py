"""Builds the code team's workshop from the settings. With no repository, nothing of it is imported."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from bots.settings import Settings
from bots.settings.code import CHECKOUT, PLUGINS, CodeSettings
from core.code.workshop import Budget, Repository, Workshop

if TYPE_CHECKING:
    from adapters.sandbox.terms import Limits, Sandbox

ROOT = Path(__file__).resolve().parents[2]


def workshop_for(settings: Settings) -> Workshop:
    budget = Budget(settings.code_tokens, settings.code_seconds, settings.code_money, settings.prices)
    if not settings.repos and not settings.self_change:
        return Workshop(budget=budget)
    operators = frozenset(settings.operators if settings.self_change else ())
    return Workshop(_repositories(settings), budget, operators)


def sandbox_of(settings: CodeSettings) -> "Sandbox":
    from adapters.sandbox.choice import sandbox_for

    return sandbox_for(settings.sandbox, settings.sandbox_image, [settings.home, Path(".env").absolute()])


def limits_of(settings: CodeSettings) -> "Limits":
    from adapters.sandbox.terms import MEGABYTE, Limits

    return Limits(
        seconds=settings.sandbox_seconds,
        memory=settings.sandbox_memory_mb * MEGABYTE,
        output=settings.sandbox_output_mb * MEGABYTE,
        processes=settings.sandbox_processes,
        disk=settings.sandbox_disk_mb * MEGABYTE,
    )


def _repositories(settings: Settings) -> dict[str, Repository]:
    from adapters.code.repository import GitRepository
    from adapters.code.testing import Bench

    sandbox, plugins = sandbox_of(settings), settings.home / PLUGINS
    paths, repositories = dict(settings.repos), dict[str, Repository]()
    if settings.self_change:
        paths |= {CHECKOUT: ROOT} if (ROOT / ".git").exists() else {}
        paths |= {PLUGINS: plugins}
    for name, path in paths.items():
        command, python = settings.repo_tests.get(name, ""), settings.repo_pythons.get(name)
        bench = Bench(sandbox, limits_of(settings), command, python, settings.sandbox_read)
        # By place rather than name, or CHANCERY_REPOS would be a way round the operators.
        if (place := path.resolve()) in (ROOT, plugins.resolve()):
            from bots.self_change.repositories import OwnRepository, Plugins

            bench = replace(bench, limits=replace(bench.limits, seconds=settings.self_test_seconds))
            repositories[name] = (OwnRepository if place == ROOT else Plugins)(name, place, settings, bench)
        else:
            branch = settings.repo_branches.get(name, "")
            repositories[name] = GitRepository(name, path, settings.home, bench, branch)
    return repositories
