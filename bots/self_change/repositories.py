"""Chancery's own checkout and plugins. Landing only writes the journal; the guardian does the rest."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from filelock import FileLock

from adapters.code.git import Git
from adapters.code.repository import GitRepository, finished
from adapters.code.testing import Bench
from bots.self_change.guardian import APPROVED, UNSETTLED, Journal
from bots.self_change.rules import check_change
from bots.settings import Settings
from core.code.workshop import Approver, Outcome, Report
from core.texts import Phrase, Refusal


class OwnRepository(GitRepository):
    is_self = True

    def __init__(self, name: str, path: Path, settings: Settings, bench: Bench) -> None:
        super().__init__(name, path, settings.home, bench, settings.repo_branches.get(name, ""))
        self._settings, self._test_command = settings, bench.command
        self._journals = settings.self_change_folder

    async def ready(self) -> None:
        self._check_allowed()
        await super().ready()

    async def test(self, branch: str, commit: str, extra: Mapping[str, str] | None = None) -> Report:
        await finished(lambda: self._check_change(commit))
        report = await super().test(branch, commit, extra)
        if report.outcome is Outcome.GREEN and not extra:
            await finished(lambda: self._proof(commit).mkdir(parents=True, exist_ok=True))
        return report

    async def land(self, commit: str, approver: Approver | None = None) -> Sequence[Phrase]:
        self._check_allowed()
        return await super().land(commit, approver)

    def _check_allowed(self) -> None:
        if not self._settings.self_change:
            raise Refusal("self-change-off", name=self.name)
        if self._settings.has_postgres:
            raise Refusal("self-change-workers")

    def _check_change(self, commit: str) -> None:
        commit = self._objects.exact(commit)
        base = self._git("merge-base", self._tip(), commit)
        check_change(self._changed(base, commit), self._objects.entries(base), self._test_command)

    def _advance(self, tip: str, new: str, approver: Approver | None) -> list[Phrase]:
        with FileLock(self._journals / "approving.lock"):
            if not (journal := Journal.read(self._journals)):
                self._approved(tip, new, approver).write(self._journals, APPROVED)
            elif journal.new != new or journal.stage not in (APPROVED, *UNSETTLED):
                raise Refusal("self-change-busy")
        return [Phrase("self-change-restarting")]

    def _approved(self, tip: str, new: str, approver: Approver | None) -> Journal:
        self._check_change(new)
        if (self._journals / "undone" / new).exists():  # or a repeated turn would restart the bot for ever
            raise Refusal("self-change-undone-before")
        if not self._proof(new).exists():
            raise Refusal("self-change-untested")
        git, paths, settings = Git(self.path).for_files(), self._changed(tip, new), self._settings
        if git("rev-parse", "--symbolic-full-name", "HEAD") != f"refs/heads/{self.target}":
            raise Refusal("self-change-other-branch", branch=self.target, path=str(self.path))
        if edits := git("status", "--porcelain", "--ignored", "--untracked-files=all", "--", *paths):
            files = ", ".join(line[3:] for line in edits.splitlines())
            raise Refusal("workshop-checkout-dirty", path=str(self.path), files=files)
        return Journal(
            self.name,
            str(self.path),
            self.target,
            tip,
            new,
            paths,
            git.environment,
            settings.self_start_seconds + settings.self_watch_seconds,
            note=str(self.path / "bots" / ".unsettled") if (self.path / "bots/__init__.py").exists() else "",
            approver=asdict(approver) if approver else None,
        )

    def _tip(self) -> str:
        """Nothing is built on a change that may yet be undone."""
        journal = Journal.read(self._journals)
        is_on_trial = journal and journal.checkout == str(self.path) and journal.stage in UNSETTLED
        return journal.old if journal and is_on_trial else super()._tip()

    def _usual_branch(self) -> str:
        """The one that is running."""
        return self._git.using(GIT_DIR=str(self.path / ".git"))("symbolic-ref", "--short", "HEAD")

    def _changed(self, old: str, new: str) -> list[str]:
        return self._git("diff-tree", "-r", "-z", "--name-only", "--no-renames", old, new).split("\0")[:-1]

    def _proof(self, commit: str) -> Path:
        return self._journals / "green" / self._objects.exact(commit)


class Plugins(OwnRepository):
    """People just put files there, so unless they have made it a repository we do, and commit for them."""

    def _tip(self) -> str:
        git, ours = Git(self.path), self.path / ".git" / "chancery"
        with FileLock(self._journals / "plugins.lock"):
            if not os.path.lexists(self.path / ".git"):
                ours.mkdir(parents=True)
            if ours.exists() and not Journal.read(self._journals):
                git("init", "--quiet", "--template=", f"--initial-branch={self._target or 'main'}")
                (self.path / ".git" / "info").mkdir(exist_ok=True)
                (self.path / ".git" / "info" / "exclude").write_text("__pycache__/\n.env\n.venv/\n")
                git = git.for_files()
                if git("status", "--porcelain") or not git.commit_at("HEAD"):
                    git("add", "--all")
                    git("commit", "--quiet", "--allow-empty", "--message", "Record the plugins as they are")
        return super()._tip()
