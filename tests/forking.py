"""Starts `chancery` as a real process in a fraction of a second, by forking a parent that has imported it."""

import asyncio
import atexit
import gc
import importlib
import json
import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[1]
LATE_IMPORTS = ("httpcore", "langchain_core.tracers.context")  # libraries import these at first use
SLOW_IMPORTS = {
    "TELEGRAM_BOT_TOKEN": "adapters.telegram.platform",
    "SLACK_BOT_TOKEN": "adapters.slack.platform",
}


class Forked:
    """Has the interface of asyncio's Process, with all three streams piped."""

    def __init__(self, pid, stdin, stdout, stderr, status):
        self.pid, self.stdin, self.stdout, self.stderr = pid, stdin, stdout, stderr
        self._status = asyncio.create_task(status)

    @property
    def returncode(self):
        return self._status.result() if self._status.done() else None

    async def wait(self):
        return await asyncio.shield(self._status)

    def send_signal(self, number):
        if not self._status.done():
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    async def communicate(self, lines=None):
        if lines is not None:
            self.stdin.write(lines)
            self.stdin.close()
        out, err, _ = await asyncio.gather(self.stdout.read(), self.stderr.read(), self.wait())
        self.stdin.close()
        return out, err


async def fork(arguments, env, cwd):
    ours, theirs = socket.socketpair()
    (their_in, stdin), (stdout, their_out), (stderr, their_err) = os.pipe(), os.pipe(), os.pipe()
    handed = [theirs.detach(), their_in, their_out, their_err]
    socket.send_fds(_parent(), [b"."], handed)
    for descriptor in handed:
        os.close(descriptor)
    news, line = await asyncio.open_connection(sock=ours)
    order = {"arguments": list(map(str, arguments)), "env": env, "cwd": str(cwd)}
    line.write(json.dumps(order).encode() + b"\n")
    pid = await news.readline()
    assert pid, "The warm parent has died; its traceback is on standard error"

    async def status():
        try:
            return int(await news.readline())
        finally:
            line.close()

    return Forked(int(pid), await _writer(stdin), await _reader(stdout), await _reader(stderr), status())


async def _reader(descriptor):
    reader = asyncio.StreamReader()
    protocol = asyncio.StreamReaderProtocol(reader)
    await asyncio.get_running_loop().connect_read_pipe(lambda: protocol, os.fdopen(descriptor, "rb", 0))
    return reader


async def _writer(descriptor):
    loop, protocol = asyncio.get_running_loop(), asyncio.StreamReaderProtocol(asyncio.StreamReader())
    transport, _ = await loop.connect_write_pipe(lambda: protocol, os.fdopen(descriptor, "wb", 0))
    return asyncio.StreamWriter(transport, protocol, None, loop)


@cache
def _parent():
    """The socket on which it takes orders. It ends when that is closed."""
    ours, theirs = socket.socketpair()
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=theirs,
            stdout=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": str(ROOT)},
        )
    atexit.register(process.wait)
    atexit.register(ours.close)
    return ours


def _take_orders():
    """Returns only in a process that is to become `chancery`."""
    gc.disable()
    for module in ("bots.cli", "bots.serving", *LATE_IMPORTS):
        importlib.import_module(module)
    for language in ("en", "ru"):
        importlib.import_module("core.texts").Phrase("request-kept").plain(language)  # parses the texts
    importlib.import_module("core.routing").read_request("напиши вторую статью")  # loads the dictionary
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    orders = socket.socket(fileno=0)
    while handed := socket.recv_fds(orders, 1, 4)[1]:
        with socket.socket(fileno=handed[0]) as line, line.makefile("rb") as reader:
            order = json.loads(reader.readline())
            for variable, module in SLOW_IMPORTS.items():
                if order["env"].get(variable):
                    importlib.import_module(module)
            gc.freeze()
            if not os.fork():
                orders.detach()
                _fork_and_watch(line, handed[1:])
                return order, handed[1:]
        for descriptor in handed[1:]:
            os.close(descriptor)
    os._exit(0)


def _fork_and_watch(line, streams):
    """Only a parent can learn an exit status, so each process gets one of its own."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    if not (pid := os.fork()):
        return

    def end_if_abandoned():
        with suppress(OSError):
            line.recv(1)
        if not reaped:
            os.kill(pid, signal.SIGKILL)

    reaped = False
    try:
        for descriptor in streams:
            os.close(descriptor)
        threading.Thread(target=end_if_abandoned, daemon=True).start()
        line.sendall(b"%d\n" % pid)
        status, reaped = os.waitpid(pid, 0)[1], True
        line.sendall(b"%d\n" % os.waitstatus_to_exitcode(status))
    finally:
        os._exit(0)


def _become_chancery(order, streams):
    for number, descriptor in enumerate(streams):
        os.dup2(descriptor, number)
        os.close(descriptor)
    sys.stdin = sys.__stdin__ = os.fdopen(0, "r", errors="surrogateescape", closefd=False)
    sys.stdout = sys.__stdout__ = os.fdopen(1, "w", closefd=False)
    sys.stderr = sys.__stderr__ = os.fdopen(2, "w", buffering=1, closefd=False)
    os.environ.clear()
    os.environ.update(order["env"])
    os.chdir(order["cwd"])
    sys.argv = ["chancery", *order["arguments"]]
    sys.modules["__main__"].__package__ = None  # or the usage line says `python -m`
    gc.enable()
    sys.modules["bots.cli"].main()


if __name__ == "__main__":
    _become_chancery(*_take_orders())
