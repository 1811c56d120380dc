"""The sandbox as Linux namespaces, made by bubblewrap."""

import asyncio
import os
import shutil
import signal
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

from adapters.sandbox.terms import ENVIRONMENT, WORK, Command, Limit, Limits, Result
from adapters.sandbox.watching import watch
from core.texts import Refusal

_SYSTEM = [Path("/", name) for name in ("usr", "bin", "sbin", "lib", "lib32", "lib64")]
_HARMLESS = (
    "alternatives",
    "fonts",
    "group",
    "ld.so.cache",
    "localtime",
    "mime.types",
    "passwd",
    "ssl/certs",
)
_PATH = "/usr/local/bin:/usr/bin:/bin"
_HOSTS = Path(__file__).with_name("hosts")
# The kernel's limits are per process and count threads and untouched memory, so they only back up the watch.
_DATA_SLACK, _THREADS = 4, 16


class Bubblewrap:
    def __init__(self, hidden: Sequence[Path] = ()) -> None:
        self._hidden = hidden
        self._program, self._help = "", ""
        self._works = False

    async def name(self) -> str:
        if not self._works:
            if not (program := shutil.which("bwrap")):
                raise Refusal("sandbox-absent", program="bwrap")
            asked = await asyncio.create_subprocess_exec(program, "--help", stdout=asyncio.subprocess.PIPE)
            self._program, self._help = program, (await asked.communicate())[0].decode(errors="replace")
            with tempfile.TemporaryDirectory() as folder:
                tried = await self._run(Command(["true"], Path(folder), Limits(seconds=30)))
            if tried.status:
                raise Refusal("sandbox-broken", program="bwrap", cause=tried.output.strip()[-300:])
            self._works = True
        return "bubblewrap"

    async def run(self, command: Command) -> Result:
        await self.name()
        return await self._run(command)

    async def _run(self, command: Command) -> Result:
        arguments = [self._program, *map(str, self._arguments(command))]
        # Its own environment can be read from inside, so it gets none of ours.
        return await watch(arguments, ENVIRONMENT, command, _kill, partial(_excess, command.limits))

    def _arguments(self, command: Command) -> Iterator[object]:
        limits = command.limits
        yield from ("--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL")
        yield from ("--hostname", "localhost", "--proc", "/proc", "--dev", "/dev")
        for scratch in ("/tmp", "/dev/shm"):
            yield from ("--size", limits.disk) if "--size" in self._help else ()  # since 0.7
            yield from ("--tmpfs", scratch)
        yield from ("--ro-bind", _HOSTS, "/etc/hosts", "--bind", command.folder, WORK)
        for name in command.frozen:
            yield from ("--ro-bind", command.folder / name, f"{WORK}/{name}")
        yield from self._views(command)
        # Root needs no capability to write to /proc/sys.
        for place in ("/", "/dev", *(["/proc"] if os.getuid() == 0 else [])):
            yield from ("--remount-ro", place)
        path = f"{command.python.parent}:{_PATH}" if command.python else _PATH
        for name, value in {**ENVIRONMENT, "PATH": path, **command.environment}.items():
            yield from ("--setenv", name, value)
        yield from ("--chdir", WORK, "--", "prlimit", "--core=0", f"--fsize={limits.disk}")
        yield from (f"--data={limits.memory * _DATA_SLACK}", f"--nproc={limits.processes * _THREADS}", "--")
        yield from command.arguments

    def _views(self, command: Command) -> Iterator[object]:
        """Outer places first, so that what is hidden can lie in what is readable, and the other way round."""
        links = [path for path in _SYSTEM if path.is_symlink()]
        own = [path for path in _SYSTEM if path not in links] + [Path("/etc", name) for name in _HARMLESS]
        if command.python:
            own += [part for part in _installation(command.python) if Path(*part.parts[:2]) not in links]
        shown = {path: path for path in own} | {Path(place): path for place, path in command.readable.items()}
        shown = {place: path.resolve() for place, path in shown.items() if path.exists()}
        mounts: dict[Path, tuple[object, ...]] = {place: ("--ro-bind", path) for place, path in shown.items()}
        shown |= {path: path.resolve() for path in command.writable}
        mounts |= {path: ("--bind", path) for path in command.writable}
        mounts |= {link: ("--symlink", link.readlink()) for link in links}
        covers = []
        for secret in (path.resolve() for path in (*self._hidden, *command.hidden) if path.exists()):
            for place, path in shown.items():
                if secret.is_relative_to(path):
                    seen = place / secret.relative_to(path)
                    mounts[seen] = ("--tmpfs",) if secret.is_dir() else ("--ro-bind", "/dev/null")
                    covers += [seen] if secret.is_dir() else []
        for place in sorted(mounts):
            yield from (*mounts[place], place)
        for cover in covers:
            yield from ("--remount-ro", cover)


def _installation(python: Path) -> list[Path]:
    """Found without running it, which would run its packages' start-up code outside the sandbox."""
    programs = [python]
    while programs[-1].is_symlink() and programs[-1].exists():
        programs.append(Path(os.path.normpath(programs[-1].parent / programs[-1].readlink())))
    prefixes = {program.parent.parent for program in (*programs, python.resolve())}
    with suppress(OSError, UnicodeError):
        for line in (python.parent.parent / "pyvenv.cfg").read_text().splitlines():
            key, _, value = line.partition("=")
            if key.strip() == "home":
                prefixes.add(Path(value.strip()).parent)
    # Never a whole prefix: that may be ~/.local.
    return [prefix / part for prefix in prefixes for part in ("bin", "lib", "lib64", "pyvenv.cfg")]


def _excess(limits: Limits, pid: int) -> Limit | None:
    def memory(measure: str, kind: str) -> int:
        total = 0
        for process in processes:
            with suppress(psutil.Error):
                total += getattr(getattr(process, measure)(), kind)
        return total

    try:
        processes = psutil.Process(pid).children(recursive=True)
    except psutil.Error:
        return None
    if len(processes) > limits.processes:
        return Limit.PROCESSES
    # The quick count has shared pages many times over.
    if memory("memory_info", "rss") > limits.memory and memory("memory_full_info", "pss") > limits.memory:
        return Limit.MEMORY
    return None


async def _kill(pid: int) -> None:
    """The death of a namespace's first process ends all the others."""
    with suppress(psutil.Error):
        for first in psutil.Process(pid).children():
            first.kill()
    with suppress(ProcessLookupError):
        os.killpg(pid, signal.SIGKILL)
