"""Builds the code team's workshop from the settings. With no repository, nothing of it is imported."""

from pathlib import Path
from typing import TYPE_CHECKING

from bots.code_settings import CodeSettings
from core.code.workshop import Budget, Repository, Workshop

if TYPE_CHECKING:
    from adapters.sandbox.terms import Limits, Sandbox


def workshop_for(settings: CodeSettings) -> Workshop:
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


def _repositories(settings: CodeSettings) -> dict[str, Repository]:
    from adapters.code.repository import GitRepository
    from adapters.code.testing import Bench

    def bench(name: str) -> Bench:
        command, python = settings.repo_tests.get(name, ""), settings.repo_pythons.get(name)
        return Bench(sandbox, limits_of(settings), command, python, settings.sandbox_read)

    sandbox, branches = sandbox_of(settings), settings.repo_branches
    return {
        name: GitRepository(name, path, settings.home, bench(name), branches.get(name, ""))
        for name, path in settings.repos.items()
    }
