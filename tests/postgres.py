"""A real PostgreSQL with pgvector from conda-forge, installed once and started on loopback."""

import asyncio
import os
import shutil
import socket
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import psutil
import rattler
from filelock import FileLock

# Not in the user's cache: PostgreSQL refuses to run as root, and others cannot read root's home.
PREFIX = Path(tempfile.gettempdir()) / f"chancery-test-pgvector-{os.getuid()}"
USER = "nobody" if os.getuid() == 0 else None


async def _install():
    packages = await rattler.solve(
        ["conda-forge"], ["postgresql", "pgvector"], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(packages, PREFIX, cache_dir=PREFIX / "packages", show_progress=False)
    (PREFIX / "installed").touch()


def _run(program, *arguments):
    subprocess.run(
        [PREFIX / "bin" / program, *arguments], check=True, user=USER, cwd="/", stdout=subprocess.DEVNULL
    )


class PostgresServer:
    """Runs for the length of a `with` block. Its methods block: from a coroutine, call them in a thread.

    Commits survive `crash` without `fsync` too, since the operating system lives on. They only cost less.
    """

    def __init__(self, *, fsync=False, **settings):
        self._settings = {"fsync": "on" if fsync else "off", **settings}
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    def __enter__(self):
        with FileLock(f"{PREFIX}.lock"), ThreadPoolExecutor(1) as pool:
            if not (PREFIX / "installed").exists():
                pool.submit(asyncio.run, _install()).result()  # the caller may have a loop of its own
        self._folder = tempfile.TemporaryDirectory()
        self.data = Path(self._folder.name)
        if USER:
            shutil.chown(self.data, USER)
        _run("initdb", "-D", self.data, "-U", "test", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *exception):
        with self._folder:
            if self.running:
                self.crash()

    @property
    def running(self):
        return (self.data / "postmaster.pid").exists()

    @property
    def process(self):
        """The parent of all the server's processes."""
        return psutil.Process(int((self.data / "postmaster.pid").read_text().split()[0]))

    def create(self, name):
        """Makes a database, and returns its URL."""
        _run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "test", name)
        return f"postgresql://test@127.0.0.1:{self.port}/{name}"

    def start(self):
        """Returns when it takes connections, on the same port each time."""
        settings = " ".join(f"-c {name}={value}" for name, value in self._settings.items())
        options = f"-p {self.port} -h 127.0.0.1 -k {self.data} {settings}"
        _run("pg_ctl", "start", "-w", "-D", self.data, "-l", self.data / "log", "-o", options)

    def stop(self):
        """As an administrator would: sessions are told and ended, and a checkpoint is written."""
        _run("pg_ctl", "stop", "-D", self.data, "-m", "fast")

    def crash(self):
        """Every process quits where it stands. The next start recovers from the log."""
        _run("pg_ctl", "stop", "-D", self.data, "-m", "immediate")


@contextmanager
def postgres_server():
    """Yields a function that creates a database and returns its URL."""
    with PostgresServer() as server:
        yield server.create
