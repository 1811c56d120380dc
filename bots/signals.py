"""Ending on a signal. What is cut short is in the inbox or the outbox, and the next start takes it up."""

import asyncio
import logging
import os
import signal
import threading
from contextlib import suppress

log = logging.getLogger(__name__)

LAST_SECONDS = 15.0


def exit_on_signals() -> None:
    """For the seconds of importing, when nothing is open yet. An import could swallow an exception."""
    for number in _endings():
        signal.signal(number, lambda *_: os._exit(0))


def ending_on_signals() -> asyncio.Event:
    ending = asyncio.Event()

    def end() -> None:
        if not ending.is_set():
            ending.set()
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # a second Ctrl-C does not wait
            limit = threading.Timer(LAST_SECONDS, _give_up)
            limit.daemon = True
            limit.start()

    loop = asyncio.get_running_loop()
    for number in _endings():
        with suppress(NotImplementedError):  # Windows has no loop handlers
            loop.add_signal_handler(number, end)
    return ending


def _endings() -> list[int]:
    hang_up = getattr(signal, "SIGHUP", None)
    heeded = hang_up and signal.getsignal(hang_up) != signal.SIG_IGN  # `nohup` ignores it
    return [signal.SIGINT, signal.SIGTERM, *([hang_up] if hang_up and heeded else [])]


def _give_up() -> None:
    """A thread cannot be cancelled, and may be stuck in a name look-up or on a dead disk."""
    log.warning("Still not stopped after %.0f s; leaving the rest for the next start", LAST_SECONDS)
    os._exit(0)
