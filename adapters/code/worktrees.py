"""The team's branches, each with a worktree in the data folder."""

import hashlib
import os
import re
import shutil
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from adapters.code.git import Git
from core.texts import Refusal

_WHOLE = {"core.sparseCheckout": "false", "core.bare": "false"}
_UNFINISHED = ("MERGE_HEAD", "REVERT_HEAD", "CHERRY_PICK_HEAD", "sequencer", "rebase-apply")


@dataclass(frozen=True)
class Checkout:
    path: Path
    is_busy: bool = False  # in the middle of a rebase, a merge or the like


class Worktrees:
    """The caller holds a branch's lock."""

    def __init__(self, git: Git, folder: Path, registered: Path) -> None:
        self._git, self._folder, self._registered = git, folder.resolve(), registered

    def path(self, branch: str) -> Path:
        digest = hashlib.sha256(f"{self._git.folder}\0{branch}".encode(errors="replace")).hexdigest()[:8]
        return self._folder / f"{re.sub('[^A-Za-z0-9]+', '-', branch)[:60]}-{digest}"

    def checkouts(self, branch: str) -> list[Checkout]:
        """Where else the branch is in use."""

        def text(file: Path) -> str:
            try:
                return os.fsdecode(file.read_bytes()).strip()
            except OSError:
                return ""

        common, ref, found = self._git.folder, f"refs/heads/{branch}", []
        places = {one: (one / text(one / "gitdir")).resolve().parent for one in common.glob("worktrees/*")}
        if self._git("config", "--bool", "--default", "false", "core.bare") == "false":
            elsewhere = self._git("config", "--default", "..", "core.worktree")  # as a submodule's is
            places[common] = (common / elsewhere).resolve()
            link = text(self._registered / ".git").removeprefix("gitdir: ")
            if link and (self._registered / link).resolve() == common.resolve():  # `--separate-git-dir`
                places[common] = self._registered.resolve()
        for record, place in places.items():
            pauses = ("rebase-merge/head-name", "rebase-apply/head-name", "BISECT_START")
            is_busy = any(text(record / name) in (ref, branch) for name in pauses)
            if place == self.path(branch) or not place.is_dir():
                continue
            head = self._git.using(GIT_DIR=str(record)).attempt("symbolic-ref", "--quiet", "HEAD").stdout
            if is_busy or os.fsdecode(head).strip() == ref:
                found.append(Checkout(place, is_busy or any((record / one).exists() for one in _UNFINISHED)))
        return found

    def put(self, branch: str, commit: str) -> None:
        """Moves the branch."""
        if others := self.checkouts(branch):
            raise Refusal("workshop-branch-in-use", branch=branch, path=str(others[0].path))
        self._unlock(branch)
        self._git("update-ref", "-m", "chancery", f"refs/heads/{branch}", commit)

    def fill(self, branch: str, commit: str) -> Git:
        """Exactly that commit's files, whatever tests or a crash left there."""
        path, record = self.path(branch), self._record(branch)
        if path.is_dir():
            path.chmod(0o700)  # tests may have taken our permissions away
        if (
            (path / ".git").is_file()
            and (record / "commondir").is_file()
            and not (record / "locked").exists()
        ):
            for entry in path.iterdir():
                if entry.name != ".git":
                    _erase(entry)
            for name in ("index", "index.lock", "HEAD.lock", "ORIG_HEAD.lock", "MERGE_HEAD", "MERGE_MSG"):
                (record / name).unlink(missing_ok=True)
        else:
            self._discard(branch)
            with FileLock(self._folder / "worktrees.lock"):  # git cannot add two at once
                self._git("worktree", "add", "--quiet", "--no-checkout", "--detach", str(path), commit)
        git = Git(path, {"GIT_DIR": str(record), "GIT_WORK_TREE": str(path)}, _WHOLE)
        git("symbolic-ref", "HEAD", f"refs/heads/{branch}")
        git = git.for_files()  # only now: a setting may depend on the branch
        git("read-tree", "--reset", "-u", commit)
        return git

    def remove(self, branch: str) -> None:
        self._discard(branch)
        if not self.checkouts(branch):
            self._unlock(branch)
            self._git("update-ref", "-d", f"refs/heads/{branch}")

    def _discard(self, branch: str) -> None:
        """Not `git worktree prune`, which would also forget the user's worktrees on an unplugged disk."""
        _erase(self.path(branch))
        with FileLock(self._folder / "worktrees.lock"):
            _erase(self._record(branch))

    def _record(self, branch: str) -> Path:
        return self._git.folder / "worktrees" / self.path(branch).name

    def _unlock(self, branch: str) -> None:
        """Nobody else writes this branch, so its lock can only be left from a crash."""
        with suppress(FileNotFoundError, NotADirectoryError):
            (self._git.folder / "refs" / "heads" / f"{branch}.lock").unlink()


def _erase(path: Path) -> None:
    if path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
        return
    try:
        shutil.rmtree(path)
    except (OSError, RecursionError):  # tests left folders without permissions, or nested without end
        for command in (("chmod", "-R", "u+rwx"), ("rm", "-rf")):
            done = subprocess.run([*command, "--", path], capture_output=True)
        if done.returncode:
            raise OSError(done.stderr.decode(errors="replace")[-300:]) from None
