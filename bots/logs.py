"""The log and standard error: no secret reaches either, and a full disk stops neither the process."""

import io
import logging
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from core.secrecy import HIDDEN, Secrets

_URL_PASSWORD = re.compile(r"(://[^\s/:@]*:)[^\s/]+@")  # however short it is

# One for the process, as logging and standard error are.
_known: set[str] = set()
_secrets = Secrets()


def conceal(values: Iterable[str]) -> None:
    """From now on, `hide` knows these too."""
    global _secrets
    _known.update(values)
    _secrets = Secrets(_known)


def hide(text: str) -> str:
    return _URL_PASSWORD.sub(rf"\1{HIDDEN}@", _secrets.hide(text))


class _GuardedStream(io.TextIOWrapper):
    def __init__(self, stream: io.TextIOWrapper) -> None:
        super().__init__(stream.buffer, "utf-8", "replace", line_buffering=True)
        self._replaced = stream  # once collected, it would close the buffer

    def write(self, text: str) -> int:
        with suppress(OSError):  # there is nowhere left to report it
            super().write(hide(text))
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            super().flush()


def guard_stderr() -> None:
    """Tracebacks, warnings and libraries with handlers of their own all end up there."""
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr = _GuardedStream(sys.stderr)


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return hide(super().format(record))


class _LogFile(RotatingFileHandler):
    _complained = False

    def handleError(self, record: logging.LogRecord) -> None:
        if not isinstance(error := sys.exception(), OSError):
            super().handleError(record)
        elif not self._complained:  # the usual traceback for each record would bury everything else
            self._complained = True
            with suppress(OSError):
                print(f"{self.baseFilename}: {error.strerror or error}", file=sys.stderr)


def start_logging(home: Path, *, to_stderr: bool) -> None:
    file = _LogFile(
        home / "chancery.log", maxBytes=10**6, backupCount=2, encoding="utf-8", errors="replace", delay=True
    )
    handlers: list[logging.Handler] = [file, logging.StreamHandler(sys.stderr)] if to_stderr else [file]
    for handler in handlers:
        handler.setFormatter(_Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(handlers=handlers)
    logging.captureWarnings(True)

    def uncaught(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        logging.getLogger(__name__).critical("Chancery stops on an error", exc_info=error)
        if not to_stderr:
            sys.__excepthook__(kind, error, trace)

    sys.excepthook = uncaught
