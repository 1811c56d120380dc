"""A git repository as the code team sees it."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from adapters.code.git import Git, GitFailed, git_version
from adapters.code.objects import Objects
from adapters.code.outlines import Mapper
from adapters.code.paths import printable
from adapters.code.testing import Bench, Tester
from adapters.code.worktrees import Worktrees
from adapters.locking import locked
from core.code.workshop import Approver, Combined, Diff, Moved, Outline, Report, Transient
from core.texts import Phrase, Refusal

T = TypeVar("T")


class GitRepository:
    is_self = False

    def __init__(self, name: str, path: Path, home: Path, bench: Bench, branch: str = "") -> None:
        self.name, self.path = name, path
        self._folder, self._target = home / "worktrees" / name, branch
        self._tester, self._mapper = Tester(bench, name, path), Mapper()

    @property
    def target(self) -> str:
        with suppress(Refusal):  # `ready` says what is wrong
            self._target = self._target or self._usual_branch()
        return self._target or "main"

    async def ready(self) -> None:
        await self.tip()
        await self._tester.ready()

    async def tip(self) -> str:
        return await finished(self._tip)

    async def map(self, commit: str) -> list[Outline]:
        return await asyncio.to_thread(lambda: self._mapper.map(self._objects, commit))

    async def read(self, commit: str, path: str) -> str | None:
        return await asyncio.to_thread(lambda: self._objects.read(commit, path))

    async def diff(self, old: str, new: str) -> Diff:
        return await asyncio.to_thread(lambda: self._objects.diff(old, new))

    async def commit(self, branch: str, parent: str, files: Mapping[str, str | None], message: str) -> str:
        def write() -> str:
            commit = self._objects.write(parent, files, message)
            self._check_change(commit)
            self._worktrees.put(branch, commit)
            self._worktrees.fill(branch, commit)
            return commit

        async with self._holding(branch):
            return await finished(write)

    async def test(self, branch: str, commit: str, extra: Mapping[str, str] | None = None) -> Report:
        def lay_out() -> Path:
            if not self._git.commit_at(ref):
                self._worktrees.put(branch, self._objects.exact(commit))
            tested = self._objects.write(commit, extra, "Add tests") if extra else self._objects.exact(commit)
            return self._worktrees.fill(branch, tested).folder

        ref = f"refs/heads/{branch}"
        await self._tester.ready()
        async with self._holding(branch):
            folder = await finished(lay_out)
            try:
                return await self._tester.run(folder, strictly=self.is_self)
            finally:
                await finished(lambda: self._worktrees.fill(branch, ref))

    async def combine(self, branch: str, ours: str, theirs: str, message: str) -> Combined:
        def merge() -> Combined:
            parents = [self._objects.exact(ours), self._objects.exact(theirs)]
            combined = Combined(parents[0])
            self._worktrees.put(branch, parents[0])
            if self._git.includes(parents[1], parents[0]):
                combined = Combined(parents[1])
            elif not self._git.includes(parents[0], parents[1]):
                tree, conflicts = _merged(self._worktrees.fill(branch, parents[0]), parents[1])
                combined = Combined(self._objects.record(tree, parents, message), conflicts)
            self._worktrees.put(branch, combined.commit)
            self._worktrees.fill(branch, combined.commit)
            return combined

        async with self._holding(branch):
            return await finished(merge)

    async def land(self, commit: str, approver: Approver | None = None) -> Sequence[Phrase]:
        def advance() -> list[Phrase]:
            with FileLock(self._folder / "landing.lock"):
                tip, new = self._tip(), self._objects.exact(commit)
                if self._git.includes(tip, new):
                    return []
                if not self._git.includes(new, tip):
                    raise Moved
                return self._advance(tip, new, approver)

        return await finished(advance)

    async def remove(self, branch: str) -> None:
        async with self._holding(branch):
            await finished(lambda: self._worktrees.remove(branch))

    def _check_change(self, commit: str) -> None:
        """A repository may forbid more than bad paths."""

    def _advance(self, tip: str, new: str, approver: Approver | None) -> list[Phrase]:
        checkouts = self._worktrees.checkouts(self.target)
        if not checkouts:
            try:
                self._git("update-ref", "-m", "chancery: merge", f"refs/heads/{self.target}", new, tip)
            except GitFailed as error:
                if self._tip() != tip:
                    raise Moved from error
                raise
            return []
        place = checkouts[0].path
        if len(checkouts) > 1 or checkouts[0].is_busy:
            raise Refusal("workshop-checkout-busy", branch=self.target, path=str(place))
        git = Git(place).for_files()
        self._check_untouched(git, self._changed(tip, new))
        try:
            git("merge", "--quiet", "--ff-only", "--no-overwrite-ignore", new)
        except GitFailed as error:
            if self._tip() != tip:
                raise Moved from error
            if files := [line.strip() for line in error.cause.splitlines() if line.startswith("\t")]:
                raise Refusal("workshop-checkout-dirty", path=str(place), files=", ".join(files)) from error
            raise Refusal("workshop-checkout-refused", path=str(place), cause=error.cause) from error
        return [Phrase("workshop-checkout-advanced", branch=self.target, path=str(place))]

    def _check_untouched(self, git: Git, paths: list[str]) -> None:
        """Git's own check would bring back a file that its user has deleted, and overwrites ORIG_HEAD."""
        options = ("--porcelain", "-z", "--no-renames", "--ignored", "--untracked-files=all")
        if paths and (edits := git("status", *options, "--", *paths)):
            files = ", ".join(printable(line[3:]) for line in edits.split("\0")[:-1][:10])
            raise Refusal("workshop-checkout-dirty", path=str(git.folder), files=files)

    def _changed(self, old: str, new: str) -> list[str]:
        return self._git("diff-tree", "-r", "-z", "--name-only", "--no-renames", old, new).split("\0")[:-1]

    def _tip(self) -> str:
        if not (tip := self._git.commit_at(f"refs/heads/{self.target}")):
            raise Refusal("workshop-no-branch", name=self.name, branch=self.target)
        return tip

    def _usual_branch(self) -> str:
        """Not simply the current one, which changes as its user works."""
        for name in ("main", "master"):
            if self._git.commit_at(f"refs/heads/{name}"):
                return name
        head = self._git("symbolic-ref", "HEAD")
        return head.removeprefix("refs/heads/") if self._git.commit_at(head) else ""

    @cached_property
    def _git(self) -> Git:
        """In the store that all the worktrees share."""
        git_version()
        try:
            common = Path(Git(self.path)("rev-parse", "--path-format=absolute", "--git-common-dir"))
        except GitFailed as error:
            raise Refusal(
                "workshop-no-repository", name=self.name, path=str(self.path), cause=error.cause
            ) from error
        return Git(common, {"GIT_DIR": str(common)})

    @property
    def _objects(self) -> Objects:
        return Objects(self._git)

    @property
    def _worktrees(self) -> Worktrees:
        return Worktrees(self._git, self._folder, self.path)

    @asynccontextmanager
    async def _holding(self, branch: str) -> AsyncIterator[None]:
        """Against other tasks and other workers."""

        def lock_for() -> Path:
            if (
                branch == self.target
                or self._git.attempt("check-ref-format", f"refs/heads/{branch}").returncode
            ):
                raise Refusal("workshop-bad-branch", branch=branch)
            return self._folder / "locks" / self._worktrees.path(branch).name

        async with locked(await finished(lock_for)):
            yield


def _merged(git: Git, theirs: str) -> tuple[str, tuple[str, ...]]:
    """The tree, with conflicts marked in its files, and their paths."""
    options = ("--no-commit", "--no-ff", "--strategy=recursive")
    git = Git(git.folder, git.variables, {**git.settings, "merge.conflictStyle": "merge"})
    tried = git.attempt("merge", *options, theirs)
    unmerged = [
        line.partition(b"\t")[2] for line in git.raw("ls-files", "--unmerged", "-z").split(b"\0") if line
    ]
    if tried.returncode and not unmerged:
        cause = tried.stderr.decode(errors="replace").strip()
        raise Transient(cause) if ".lock" in cause else GitFailed(cause)
    git("update-index", "--add", "--remove", "--replace", "-z", "--stdin", given=b"\0".join(set(unmerged)))
    return git("write-tree"), tuple(sorted({path.decode(errors="replace") for path in unmerged}))


async def finished(work: Callable[[], T]) -> T:
    """In a thread. Even a cancelled caller waits for it, or a lock would be let go while git still writes."""
    running = asyncio.ensure_future(asyncio.to_thread(work))
    try:
        return await asyncio.shield(running)
    except asyncio.CancelledError:
        await asyncio.gather(running, return_exceptions=True)
        raise
    except OSError as error:
        raise Refusal("workshop-disk", cause=str(error)) from error
