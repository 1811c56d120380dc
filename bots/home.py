"""The data folder: private to its user, and served by one process at a time."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from core.texts import Refusal


def prepare(home: Path) -> None:
    os.umask(0o077)
    try:
        home.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal("console-home", home=str(home), cause=error.strerror or "") from error
    with suppress(PermissionError):  # a mounted volume may belong to someone else
        home.chmod(0o700)


@contextmanager
def occupied(home: Path, database: str = "") -> Iterator[None]:
    """Two processes would both answer what waits in the inbox. `database` is its URL."""
    prepare(home)
    with ExitStack() as locks:
        try:
            locks.enter_context(_lock(home / "chancery.lock"))
        except Timeout as error:
            raise Refusal("console-in-use", home=str(home)) from error
        except OSError as error:
            raise Refusal("console-home", home=str(home), cause=error.strerror or "") from error
        if database:
            from storage.location import sqlite_file

            # Two folders may name one file. If its own folder is missing, opening it will say so.
            if (file := sqlite_file(database)) and os.access(file.parent, os.W_OK):
                try:
                    locks.enter_context(_lock(file.with_name(f"{file.name}.serving")))
                except Timeout as error:
                    raise Refusal("console-database-in-use", path=str(file)) from error
                except OSError as error:
                    raise Refusal("console-database", cause=str(error)) from error
        yield


def _lock(path: Path) -> FileLock:
    return FileLock(path, mode=0o600, blocking=False)
