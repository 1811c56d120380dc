"""The sandbox as a container."""

import asyncio
import math
import os
import shutil
import uuid
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import psutil

from adapters.sandbox.terms import ENVIRONMENT, WORK, Command, Limit, Result
from adapters.sandbox.watching import watch
from core.texts import Refusal

ANSWER_SECONDS = 30
KILLED = 137
_THREADS = 4  # for each process: Docker counts them too


class Docker:
    def __init__(self, image: str, hidden: Sequence[Path] = ()) -> None:
        self._image, self._hidden = image, hidden
        self._works = False

    async def name(self) -> str:
        if not self._works:
            if not shutil.which("docker"):
                raise Refusal("sandbox-absent", program="docker")
            if not self._image:
                raise Refusal("sandbox-no-image")
            if complaint := await _docker("image", "inspect", "--", self._image):
                raise Refusal("sandbox-broken", program="docker", cause=complaint)
            self._works = True
        return "Docker"

    async def run(self, command: Command) -> Result:
        await self.name()
        container = f"chancery-{uuid.uuid4().hex}"

        async def kill(pid: int) -> None:
            with suppress(psutil.Error):
                psutil.Process(pid).kill()  # only the client, so that it starts nothing more
            await _docker("rm", "--force", container)

        arguments = ["docker", "run", "--name", container, *self._arguments(command)]
        result = await watch(arguments, os.environ, command, kill)  # the client passes none of it on
        if result.status == KILLED and not result.exceeded:  # by the kernel, then
            return replace(result, exceeded=Limit.MEMORY)
        return result

    def _arguments(self, command: Command) -> Iterator[str]:
        limits = command.limits
        yield from ("--rm", "--init", "--pull=never", "--network=none", "--read-only", "--log-driver=none")
        yield from ("--cap-drop=ALL", "--security-opt=no-new-privileges")
        if hasattr(os, "getuid"):
            yield f"--user={os.getuid()}:{os.getgid()}"
        yield from (f"--memory={limits.memory}", f"--memory-swap={limits.memory}")
        yield f"--pids-limit={limits.processes * _THREADS}"
        yield from (f"--ulimit=fsize={limits.disk}", "--ulimit=core=0")
        yield f"--tmpfs=/tmp:exec,mode=1777,size={limits.disk}"
        yield _mount(command.folder, WORK)
        for name in command.frozen:
            yield _mount(command.folder / name, f"{WORK}/{name}", "readonly")
        secrets = [path.resolve() for path in (*self._hidden, *command.hidden) if path.exists()]
        writable = {str(path): path for path in command.writable}
        for place, path in {**command.readable, **writable}.items():
            if not path.exists():
                continue
            yield _mount(path, place) if place in writable else _mount(path, place, "readonly")
            for secret in secrets:
                if secret.is_relative_to(path.resolve()):
                    seen = str(place / secret.relative_to(path.resolve()))
                    yield (
                        f"--tmpfs={seen}:ro"
                        if secret.is_dir()
                        else _mount(Path(os.devnull), seen, "readonly")
                    )
        # The client would copy in the proxies of its own configuration, passwords and all.
        proxies = [f"{kind}_proxy" for kind in ("http", "https", "ftp", "all")]
        blank = dict.fromkeys([*proxies, *map(str.upper, proxies)], "")
        for name, value in {**blank, **ENVIRONMENT, **command.environment}.items():
            yield f"--env={name}={value}"
        # A container outlives its client, so it also ends itself in case we are killed.
        yield from (f"--workdir={WORK}", "--entrypoint=timeout", self._image)
        yield from ("-s", "KILL", str(math.ceil(limits.seconds) + ANSWER_SECONDS), *command.arguments)


def _mount(source: Path, target: str, *options: str) -> str:
    fields = ("type=bind", f"source={source}", f"target={target}", *options)
    return "--mount=" + ",".join(
        '"' + field.replace('"', '""') + '"' for field in fields
    )  # it is read as CSV


async def _docker(*arguments: str) -> str:
    """Its complaint, if it fails."""
    process = await asyncio.create_subprocess_exec(
        "docker", *arguments, stdout=asyncio.subprocess.DEVNULL, stderr=asyncio.subprocess.PIPE
    )
    try:
        _, said = await asyncio.wait_for(process.communicate(), ANSWER_SECONDS)
    except TimeoutError:
        process.kill()
        said = b"timed out"
    return (said.decode(errors="replace").strip()[-300:] or "failed") if await process.wait() else ""
