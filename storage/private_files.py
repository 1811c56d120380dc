"""Writing a file that only its owner can read, and that is there whole or not at all."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from core.texts import Refusal


@contextmanager
def private_file(path: Path, may_replace: Callable[[Path], bool] = lambda _: False) -> Iterator[IO[bytes]]:
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and not (target.is_file() and (not target.stat().st_size or may_replace(target))):
            raise Refusal("data-in-the-way", path=str(path))
        handle, partial = tempfile.mkstemp(".part", ".chancery-", target.parent)  # made 0600
        try:
            with os.fdopen(handle, "wb") as file:
                yield file
                file.flush()
                os.fsync(handle)
            Path(partial).replace(target)
        finally:
            Path(partial).unlink(missing_ok=True)
    except OSError as error:
        raise Refusal("console-file-failed", name=str(path), cause=error.strerror or str(error)) from error
    with suppress(OSError):  # not every system can sync a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
