"""Installs conda-forge's build of Ollama into a folder."""

import asyncio
import importlib
import logging
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from adapters.models.setup import Setup, require_room, size
from core.model.port import ModelDown, ModelFailure
from core.texts import Phrase

if TYPE_CHECKING:
    from rattler import RepoDataRecord
    from rattler.install import InstallerReporter

log = logging.getLogger(__name__)

OLDEST_VERSION = (0, 13)  # older servers cut an overlong prompt whatever they are told
_WANTED = f"ollama >={'.'.join(map(str, OLDEST_VERSION))}"
_ASK_ABOVE = 200 * 10**6
_UNPACKED = 4  # times the download


class Program:
    def __init__(self, folder: Path) -> None:
        self._prefix = folder / "program"
        self._cache = folder / "packages"
        self._mark = self._prefix / "installed-for"  # written last, so it proves a whole installation
        self.executable = self._prefix / "bin" / ("ollama.exe" if sys.platform == "win32" else "ollama")

    @property
    def installed(self) -> bool:
        return self._mark.exists() and self.executable.exists()

    async def ensure(self, build: str, setup: Setup) -> None:
        """Installs it, or replaces a CPU build on a machine that has gained a GPU."""
        if self.installed and build in ("cpu", self._mark.read_text()):
            return
        try:
            with setup.slow(Phrase("model-installing")):
                await self._install(build, setup)
        except ModelFailure:
            if not self.installed:
                raise
            setup.say(Phrase("model-no-gpu-build"))

    async def _install(self, build: str, setup: Setup) -> None:
        setup.respect_refusal("Ollama")
        rattler = await asyncio.to_thread(importlib.import_module, "rattler")
        errors = importlib.import_module("rattler.exceptions")
        try:
            records = await self._solve(build, setup)
            total = sum(record.size or 0 for record in records)
            require_room(self._cache, total * _UNPACKED, "Ollama")
            if total > _ASK_ABOVE:
                await setup.agree("Ollama", total)
            setup.say(Phrase("model-install", size=size(total), folder=str(self._prefix.parent)))
            self._mark.unlink(missing_ok=True)
            await asyncio.to_thread(shutil.rmtree, self._prefix, ignore_errors=True)
            with setup.download("Ollama", total) as advance:
                await rattler.install(
                    records, self._prefix, self._cache, show_progress=False, reporter=_reporter(advance)
                )
        except errors.SolverError as error:
            log.warning("No Ollama build for this machine: %s", error)
            raise ModelFailure("model-no-build") from error
        except (errors.GatewayError, errors.FetchRepoDataError, errors.InstallerError) as error:
            log.warning("Ollama was not installed: %s", error)
            raise ModelDown("model-install-failed") from error
        self._mark.write_text(build)
        await asyncio.to_thread(shutil.rmtree, self._cache, ignore_errors=True)

    async def _solve(self, build: str, setup: Setup) -> list["RepoDataRecord"]:
        from rattler import Gateway, VirtualPackage, solve
        from rattler.exceptions import SolverError

        gateway = Gateway(cache_dir=self._cache / "index")
        machine = await asyncio.to_thread(VirtualPackage.detect)

        async def packages(kind: str) -> list["RepoDataRecord"]:
            return await solve(["conda-forge"], [f"{_WANTED} {kind}*"], gateway, virtual_packages=machine)

        if build != "cpu":
            try:
                return await packages(build)
            except SolverError:
                setup.say(Phrase("model-no-gpu-build"))
        return await packages("cpu")


def _reporter(advance: Callable[[int], None]) -> "InstallerReporter":
    from rattler.install import InstallerReporter

    had: dict[int, int] = {}

    class Reporter(InstallerReporter):
        def on_populate_cache_start(self, operation: int, package_name: str) -> int:
            return operation

        def on_download_start(self, cache_entry: int) -> int:
            return cache_entry

        def on_download_progress(self, download_idx: int, progress: int, total: int | None) -> None:
            had[download_idx] = progress
            advance(sum(list(had.values())))

    return Reporter()  # type: ignore[abstract]  # the other callbacks do nothing by default
