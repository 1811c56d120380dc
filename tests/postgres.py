"""A real PostgreSQL from conda-forge, installed once and started on loopback."""

import asyncio
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import rattler
from filelock import FileLock

# Not in the user's cache: PostgreSQL refuses to run as root, and others cannot read root's home.
PREFIX = Path(tempfile.gettempdir()) / f"chancery-test-postgres-{os.getuid()}"
USER = "nobody" if os.getuid() == 0 else None


async def _install():
    packages = await rattler.solve(
        ["conda-forge"], ["postgresql"], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(packages, PREFIX, cache_dir=PREFIX / "packages", show_progress=False)
    (PREFIX / "installed").touch()


def _run(program, *arguments):
    subprocess.run(
        [PREFIX / "bin" / program, *arguments], check=True, user=USER, cwd="/", stdout=subprocess.DEVNULL
    )


@contextmanager
def postgres_server():
    """Yields a function that creates a database and returns its URL."""
    with FileLock(f"{PREFIX}.lock"):
        if not (PREFIX / "installed").exists():
            asyncio.run(_install())
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])

    def create(name):
        _run("createdb", "-h", "127.0.0.1", "-p", port, "-U", "test", name)
        return f"postgresql://test@127.0.0.1:{port}/{name}"

    with tempfile.TemporaryDirectory() as data:
        if USER:
            shutil.chown(data, USER)
        _run("initdb", "-D", data, "-U", "test", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        options = f"-p {port} -h 127.0.0.1 -k {data} -F"
        _run("pg_ctl", "start", "-w", "-D", data, "-l", f"{data}/log", "-o", options)
        try:
            yield create
        finally:
            _run("pg_ctl", "stop", "-D", data, "-m", "immediate")
