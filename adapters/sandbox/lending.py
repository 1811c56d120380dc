"""Lends a sandboxed command some of this machine's own folders, less whatever is secret in them."""

import asyncio
import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from adapters.sandbox.terms import Command, Limits, Result, Sandbox
from core.texts import Refusal

_KERNEL = (Path("/proc"), Path("/sys"), Path("/dev"))
_SECRET = re.compile(
    r"\.env\..+|.*\.env|\.(ssh|gnupg|aws|azure|kube|docker|envrc|netrc|pgpass|my\.cnf|htpasswd|git-credentials)"
    r"|\.(pypirc|npmrc|\w+_history)|id_(rsa|dsa|ecdsa|ed25519)|.+\.(pem|key|p12|pfx|kdbx)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Lender:
    sandbox: Sandbox
    limits: Limits
    scratch: Path  # may be lent, although it lies in something private
    private: Sequence[Path]  # never seen
    programs: Sequence[Path]  # never changed, since they run outside the sandbox

    async def run(
        self, arguments: Sequence[str], readable: Sequence[Path], writable: Sequence[Path]
    ) -> Result:
        """Each folder appears at its real path."""
        await self.sandbox.name()
        self.scratch.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.scratch, prefix=".", ignore_cleanup_errors=True) as work:
            command = await asyncio.to_thread(self._command, arguments, Path(work), readable, writable)
            return await self.sandbox.run(command)

    def _command(
        self, arguments: Sequence[str], work: Path, readable: Sequence[Path], writable: Sequence[Path]
    ) -> Command:
        read = [self._checked(Path(folder), to_write=False) for folder in readable]
        written = [self._checked(Path(folder), to_write=True) for folder in writable]
        private = [path.resolve() for path in self.private]
        hidden = [*private, *(one for folder in (*read, *written) for one in _secrets(folder, private))]
        shown = {str(folder): folder for folder in read}
        return Command(arguments, work, self.limits, readable=shown, hidden=hidden, writable=written)

    def _checked(self, given: Path, *, to_write: bool) -> Path:
        if not given.is_dir():
            raise Refusal("lend-missing", path=str(given))
        folder, private = given.resolve(), [path.resolve() for path in self.private]
        if folder.is_relative_to(self.scratch.resolve()):
            return folder
        is_secret = any(map(_SECRET.fullmatch, folder.parts)) or folder == folder.parent
        if is_secret or any(map(folder.is_relative_to, (*private, *_KERNEL))):
            raise Refusal("lend-private", path=str(given))
        # Hiding is not enough there: a command could rename what holds them, and read them the next time.
        kept = [*private, *(path.resolve() for path in self.programs)]
        if to_write and any(folder.is_relative_to(path) or path.is_relative_to(folder) for path in kept):
            raise Refusal("lend-own", path=str(given))
        return folder


def _secrets(folder: Path, private: Sequence[Path]) -> Iterator[Path]:
    """Sockets too: a read-only one can still be connected to."""
    folders, unentered = [str(folder)], set(map(str, private))
    while folders:
        with suppress(OSError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                if _SECRET.fullmatch(entry.name):
                    yield Path(entry.path)
                elif entry.is_dir(follow_symlinks=False):
                    folders += [] if entry.path in unentered else [entry.path]
                elif not (entry.is_symlink() or entry.is_file()):
                    yield Path(entry.path)
