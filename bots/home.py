"""The data folder: private to its user, and served by one process at a time."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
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
def occupied(home: Path) -> Iterator[None]:
    """Two processes would both answer what waits in the inbox."""
    prepare(home)
    try:
        lock = FileLock(home / "chancery.lock", mode=0o600).acquire(blocking=False)
    except Timeout as error:
        raise Refusal("console-in-use", home=str(home)) from error
    except OSError as error:
        raise Refusal("console-home", home=str(home), cause=error.strerror or "") from error
    with lock:
        yield


def start_logging(home: Path, *, to_stderr: bool) -> None:
    file = RotatingFileHandler(home / "chancery.log", maxBytes=1_000_000, backupCount=2, encoding="utf-8")
    handlers: list[logging.Handler] = [file, logging.StreamHandler(sys.stderr)] if to_stderr else [file]
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s", handlers=handlers)
    logging.captureWarnings(True)
