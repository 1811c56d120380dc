"""Applies an approved change, starts the bot as its child, and undoes the change unless that is healthy.

The old bot becomes this program, under its own process id. It needs only the standard library, and is
in memory before anything changes. Each stage is in the journal before its work begins, so whoever comes
after a crash can undo it.
"""

import fcntl
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

APPROVED, APPLYING, ON_TRIAL, UNDOING, KEPT, UNDONE = "approved applying on-trial undoing kept undone".split()  # noqa: SIM905
UNSETTLED = (APPLYING, ON_TRIAL, UNDOING)
RESTART = 75  # a guarded bot's status when it has approved another change
GUARDIAN = "CHANCERY_GUARDIAN"  # the variable with this process's id
JOURNAL, HEALTHY = "journal.json", "healthy"
GLANCE_SECONDS, GIT_SECONDS = 0.05, 60


@dataclass
class Journal:
    name: str
    checkout: str
    branch: str
    old: str
    new: str
    paths: list[str]
    git: dict[str, str]  # the environment in which git starts no other program
    seconds: float  # until the bot must have proved healthy
    note: str = ""  # a file that sends the next start here before it imports anything else
    approver: dict[str, Any] | None = None
    stage: str = APPROVED
    cause: str = ""
    healthy: list[str] = field(default_factory=list)  # what worked before the change
    plugins: dict[str, str] = field(default_factory=dict, kw_only=True)  # the state of each, then
    files: dict[str, int] = field(default_factory=dict)  # those that existed, by their copy's name
    folders: dict[str, int | None] = field(default_factory=dict)  # their modes; None if there was none

    @classmethod
    def read(cls, folder: Path) -> "Journal | None":
        try:
            return cls(**json.loads((folder / JOURNAL).read_bytes()))
        except FileNotFoundError:
            return None

    def write(self, folder: Path, stage: str) -> None:
        self.stage = stage
        _write(folder / JOURNAL, json.dumps(asdict(self)).encode())


class Transaction:
    def __init__(self, folder: Path, journal: Journal) -> None:
        self._folder, self._journal = folder, journal
        self._root, self._snapshot = Path(journal.checkout), folder / "snapshot"
        self._ref = f"refs/heads/{journal.branch}"

    def apply(self) -> bool:
        journal = self._journal
        try:
            if not self._is_as_approved():
                self._close(UNDONE, "overtaken")
                return False
            self._take_snapshot()
            if journal.note:
                _write(Path(journal.note), os.fsencode(self._folder))
            journal.write(self._folder, APPLYING)
            self._git("merge", "--quiet", "--ff-only", "--no-overwrite-ignore", journal.new)
            self._forget_bytecode()
            self._flush()
            journal.write(self._folder, ON_TRIAL)
        except (OSError, subprocess.SubprocessError) as error:
            _complain(error)
            self.undo("unapplied")
            return False
        return True

    def keep(self) -> None:
        self._close(KEPT, "")

    def undo(self, cause: str) -> None:
        journal = self._journal
        if journal.stage == APPROVED:
            self._close(UNDONE, cause)
            return
        journal.cause = journal.cause or cause
        with suppress(OSError):  # a full disk must not stop it
            journal.write(self._folder, UNDOING)
        tip = self._git("rev-parse", self._ref)
        if tip not in (journal.old, journal.new):  # after a crash, someone has built on it by hand
            self._close(KEPT, "built-on")
            return
        if self._git("rev-parse", "--symbolic-full-name", "HEAD") == self._ref:
            self._restore_files()
            if self._git("diff-index", "--cached", "--name-only", journal.old, "--", *journal.paths):
                self._git("reset", "--quiet", journal.old, "--", *journal.paths)
        if tip == journal.new:
            self._git("update-ref", "-m", "chancery: roll back", self._ref, journal.old, journal.new)
        self._close(UNDONE, journal.cause)

    def free_locks(self) -> None:
        """Those that our own git can have left when it was killed, and no later ones."""
        began = (self._folder / JOURNAL).stat().st_mtime
        for name in ("index", "HEAD", "ORIG_HEAD", self._ref) if self._journal.stage != ON_TRIAL else ():
            lock = self._root / self._git("rev-parse", "--git-path", f"{name}.lock")
            if lock.exists() and 0 <= lock.stat().st_mtime - began < GIT_SECONDS:
                lock.unlink()

    def _is_as_approved(self) -> bool:
        journal = self._journal
        head = self._git("rev-parse", "HEAD", "--symbolic-full-name", "HEAD").split()
        edits = self._git("status", "--porcelain", "--ignored", "--untracked-files=all", "--", *journal.paths)
        return head == [journal.old, self._ref] and not edits

    def _take_snapshot(self) -> None:
        shutil.rmtree(self._snapshot, ignore_errors=True)
        self._snapshot.mkdir()
        for number, name in enumerate(self._journal.paths):
            if _is_file(self._root / name):
                _copy(self._root / name, self._snapshot / str(number))
                self._journal.files[name] = number
            for parent in Path(name).parents[:-1]:
                place = self._root / parent
                self._journal.folders[str(parent)] = place.stat().st_mode if _is_folder(place) else None
        _sync(self._snapshot)

    def _restore_files(self) -> None:
        journal, aside = self._journal, self._folder / "undone" / self._journal.new
        for name in journal.paths:
            if _is_file(path := self._root / name):
                with suppress(OSError):  # it may have been edited since; a copy is a courtesy
                    (aside / name).parent.mkdir(parents=True, exist_ok=True)
                    if not os.path.lexists(aside / name):
                        _copy(path, aside / name)
                path.unlink()
        for name, mode in sorted(journal.folders.items()):
            if mode is not None:
                (self._root / name).mkdir(exist_ok=True)
                (self._root / name).chmod(mode)
            elif _is_folder(self._root / name):
                with suppress(OSError):  # someone may have put files of their own there
                    shutil.copytree(self._root / name, aside / name, symlinks=True, dirs_exist_ok=True)
                shutil.rmtree(self._root / name)
        for name, number in journal.files.items():
            _copy(self._snapshot / str(number), self._root / name)
        self._forget_bytecode()
        self._flush()

    def _forget_bytecode(self) -> None:
        """Python would trust it for a source of the same size, written in the same second."""
        for path in (self._root / name for name in self._journal.paths if name.endswith(".py")):
            for compiled in (path.parent / "__pycache__").glob("*.pyc"):
                if compiled.name.startswith(f"{path.stem}."):
                    compiled.unlink(missing_ok=True)

    def _flush(self) -> None:
        for name in (*self._journal.paths, *self._journal.folders, "."):
            _sync(self._root / name)

    def _close(self, stage: str, cause: str) -> None:
        if stage == UNDONE and self._journal.stage != APPROVED:
            (self._folder / "undone" / self._journal.new).mkdir(parents=True, exist_ok=True)
        self._journal.cause = cause
        self._journal.write(self._folder, stage)
        if self._journal.note:
            Path(self._journal.note).unlink(missing_ok=True)

    def _git(self, *arguments: str) -> str:
        done = subprocess.run(
            ["git", "-c", "core.fsync=all", *arguments],
            cwd=self._root,
            env=self._journal.git,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            check=True,
            timeout=GIT_SECONDS,
            umask=~self._root.stat().st_mode & 0o077,
            start_new_session=True,
            preexec_fn=_die_with_parent,
        )
        return os.fsdecode(done.stdout).strip()


class Guardian:
    def __init__(self, folder: Path, command: list[str]) -> None:
        self._folder, self._command = folder, command
        self._bot: subprocess.Popen[bytes] | None = None
        self._is_stopped = False

    def run(self) -> int:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, self._stop)
        while bot := self._change():
            if (status := bot.wait()) != RESTART:
                return status if status >= 0 else 128 - status
        if not self._is_stopped:
            os.execv(self._command[0], self._command)
        return 0

    def _change(self) -> subprocess.Popen[bytes] | None:
        """The bot, if it is running on the new code."""
        with _alone(self._folder) as is_alone:
            journal = Journal.read(self._folder)
            if not is_alone or self._is_stopped or not journal or journal.stage != APPROVED:
                return None
            transaction = Transaction(self._folder, journal)
            try:
                if not transaction.apply():
                    return None
                if not (cause := self._trial(journal.seconds)):
                    transaction.keep()
                    return self._bot
                self._end_bot()
                transaction.undo(cause)
            except (OSError, subprocess.SubprocessError) as error:  # the next start goes on undoing it
                _complain(error)
                self._end_bot()
            return None

    def _trial(self, seconds: float) -> str:
        """What went wrong, if anything."""
        (self._folder / HEALTHY).unlink(missing_ok=True)
        environment = {**os.environ, GUARDIAN: str(os.getpid())}
        self._bot = subprocess.Popen(self._command, env=environment, preexec_fn=_die_with_parent)
        deadline = time.monotonic() + seconds
        while not self._is_stopped:
            if self._bot.poll() is not None:
                return "exited"
            if (self._folder / HEALTHY).exists():
                return ""
            if time.monotonic() > deadline:
                return "unhealthy"
            time.sleep(GLANCE_SECONDS)
        return "interrupted"

    def _stop(self, *_: object) -> None:
        self._is_stopped = True
        if self._bot:
            self._bot.terminate()

    def _end_bot(self) -> None:
        if self._bot:
            self._bot.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._bot.wait(5)
            self._bot.kill()
            self._bot.wait()


def recover(folder: Path) -> None:
    """Undoes a change that has lost its guardian."""
    with _alone(folder) as is_alone:
        if not is_alone or not (journal := Journal.read(folder)):
            return
        try:
            if journal.stage in UNSETTLED:
                transaction = Transaction(folder, journal)
                transaction.free_locks()
                transaction.undo("interrupted")
            elif journal.note:
                Path(journal.note).unlink(missing_ok=True)
        except (OSError, subprocess.SubprocessError) as error:
            _complain(error)


def recover_noted(note: str) -> None:
    with suppress(FileNotFoundError, PermissionError):  # settled meanwhile, or another user's
        recover(Path(os.fsdecode(Path(note).read_bytes())))


@contextmanager
def _alone(folder: Path) -> Iterator[bool]:
    with (folder / "guardian.lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            is_alone = False
        else:
            is_alone = True
        yield is_alone


def _die_with_parent() -> None:
    """Or it would go on beside whoever undoes the change."""
    if sys.platform == "linux":
        import ctypes

        set_parent_death_signal = 1
        ctypes.CDLL(None).prctl(set_parent_death_signal, signal.SIGKILL)


def _is_file(path: Path) -> bool:
    return path.is_symlink() or path.is_file()


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _copy(source: Path, target: Path) -> None:
    shutil.copy2(source, target, follow_symlinks=False)
    _sync(target)


def _write(path: Path, data: bytes) -> None:
    draft = path.with_name(f"{path.name}.new")
    draft.write_bytes(data)
    _sync(draft)
    draft.replace(path)
    _sync(path.parent)


def _sync(path: Path) -> None:
    if path.exists() and not path.is_symlink():
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _complain(error: Exception) -> None:
    print(f"chancery: self-change: {error}", file=sys.stderr)


if __name__ == "__main__":
    sys.exit(Guardian(Path(sys.argv[1]), sys.argv[2:]).run())
