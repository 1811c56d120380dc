"""The Ollama server in the data folder: started, shared between processes, adopted and stopped."""

import asyncio
import json
import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
from pydantic import BaseModel, ValidationError

from adapters.locking import locked
from adapters.models.ollama.api import OllamaApi
from adapters.models.ollama.install import Program
from core.model.port import ModelDown

# What the server needs to find a GPU, a proxy and certificates. Tokens and keys stay with us.
_INHERITED = re.compile(
    r"PATH|LANG|TZ|SYSTEMROOT|LD_LIBRARY_PATH|SSL_CERT_\w+|\w+_PROXY|(CUDA|NVIDIA|GGML)_\w+"
    r"|OLLAMA_(NUM_PARALLEL|FLASH_ATTENTION|KV_CACHE_TYPE|GPU_OVERHEAD|MAX_LOADED_MODELS|LOAD_TIMEOUT|DEBUG)",
    re.IGNORECASE,
)
_START_LIMIT = 90  # seconds; finding the GPUs can be slow


class Identity(BaseModel):
    """A process id alone may have passed to a stranger."""

    pid: int
    started: float

    @classmethod
    def of(cls, pid: int) -> "Identity":
        return cls(pid=pid, started=psutil.Process(pid).create_time())

    def process(self) -> psutil.Process | None:
        with suppress(psutil.Error, ValueError):
            process = psutil.Process(self.pid)
            if abs(process.create_time() - self.started) < 2 and _alive(process):
                return process
        return None


class Record(BaseModel):
    server: Identity
    port: int
    users: list[Identity] = []  # the last one to leave stops the server


class PrivateOllama:
    def __init__(self, home: Path) -> None:
        self.folder = home.absolute() / "ollama"
        self.models = self.folder / "models"
        self.program = Program(self.folder)
        self._record = self.folder / "server.json"
        self._lock = self.folder / "server.lock"
        self._log = self.folder / "server.log"
        self._child: subprocess.Popen[bytes] | None = None
        self._joined = False

    def running(self) -> bool:
        record = self._read()
        return record is not None and self._server(record) is not None

    async def start(self) -> str:
        """Adopts the recorded server if it is ours and answers, or starts one. Returns its URL."""
        async with locked(self._lock):
            record = self._read()
            if record and self._server(record):
                self._join(record)
                if await self._comes_up(record, 15):
                    return _url(record)
            if record:
                await asyncio.to_thread(self._end, record)
            record = self._spawn(record.users if record else [])
            if await self._comes_up(record, _START_LIMIT):
                return _url(record)
            await asyncio.to_thread(self._end, record)
            raise ModelDown("model-start-failed", log=str(self._log))

    async def stop(self) -> None:
        if not self._joined and not self.running():
            return
        async with locked(self._lock):
            if record := self._read():
                record.users = [user for user in record.users if user.process()]
                if self._joined and (own := next((u for u in record.users if u.pid == os.getpid()), None)):
                    record.users.remove(own)
                if record.users:
                    self._write(record)
                else:
                    await asyncio.to_thread(self._end, record)
                    self._record.unlink(missing_ok=True)
            self._joined = False

    def sweep(self) -> None:
        """Deletes what imports leave behind: the original weights, and their unquantised conversion."""
        manifests = [path for path in (self.models / "manifests").rglob("*") if path.is_file()]
        used = {digest for path in manifests for digest in re.findall(r"[0-9a-f]{64}", path.read_text())}
        for blob in (self.models / "blobs").iterdir():
            if "partial" not in blob.name and blob.name.removeprefix("sha256-") not in used:
                blob.unlink(missing_ok=True)
        for scratch in self.models.glob("ollama-safetensors*"):
            shutil.rmtree(scratch, ignore_errors=True)

    def _spawn(self, users: list[Identity]) -> Record:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        home = self.folder / "home"
        home.mkdir(mode=0o700, exist_ok=True)
        environment = {name: value for name, value in os.environ.items() if _INHERITED.fullmatch(name)} | {
            "HOME": str(home),
            "USERPROFILE": str(home),
            "OLLAMA_HOST": f"127.0.0.1:{port}",
            "OLLAMA_MODELS": str(self.models),
            "OLLAMA_NO_CLOUD": "1",
            "OLLAMA_NOPRUNE": "1",  # or it deletes an interrupted download as it starts
        }
        with self._log.open("wb") as log:
            self._child = subprocess.Popen(
                [self.program.executable, "serve"],
                env=environment,
                cwd=home,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,  # Ctrl-C in the terminal is for us alone
            )
        record = Record(server=Identity.of(self._child.pid), port=port, users=users)
        self._join(record)
        return record

    def _join(self, record: Record) -> None:
        record.users = [user for user in record.users if user.process()]
        if not self._joined or all(user.pid != os.getpid() for user in record.users):
            record.users.append(Identity.of(os.getpid()))
        self._joined = True
        self._write(record)

    async def _comes_up(self, record: Record, seconds: float) -> bool:
        api = OllamaApi(_url(record))
        try:
            async with asyncio.timeout(seconds):
                while record.server.process():
                    if await api.answers():
                        return True
                    await asyncio.sleep(0.05)
        except TimeoutError:
            return False
        finally:
            await api.close()
        return False

    def _server(self, record: Record) -> psutil.Process | None:
        process = record.server.process()
        return process if process and self._is_our_program(process) else None

    def _is_our_program(self, process: psutil.Process) -> bool:
        try:
            return Path(process.exe()) == self.program.executable.resolve()
        except psutil.Error:
            return False

    def _end(self, record: Record) -> None:
        server = self._server(record)
        doomed = [server, *server.children(recursive=True)] if server else self._orphans(record)
        for process in doomed:
            with suppress(psutil.Error):
                process.terminate()
        for _ in range(40):
            if not any(map(_alive, doomed)):
                break
            psutil.wait_procs(doomed, timeout=0.05)
        for process in filter(_alive, doomed):
            with suppress(psutil.Error):
                process.kill()
        if self._child:
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(1)

    def _orphans(self, record: Record) -> list[psutil.Process]:
        """The model runners of a server that was killed: they keep its session, and the GPU's memory."""
        if sys.platform == "win32":
            return []
        found = []
        for process in psutil.process_iter():
            with suppress(OSError):
                left_behind = process.pid != record.server.pid == os.getsid(process.pid)
                if left_behind and self._is_our_program(process):
                    found.append(process)
        return found

    def _read(self) -> Record | None:
        try:
            return Record.model_validate_json(self._record.read_bytes())
        except (OSError, ValidationError):
            return None

    def _write(self, record: Record) -> None:
        draft = self._record.with_suffix(".new")
        draft.write_text(json.dumps(record.model_dump()))
        draft.replace(self._record)


def _alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def _url(record: Record) -> str:
    return f"http://127.0.0.1:{record.port}"
