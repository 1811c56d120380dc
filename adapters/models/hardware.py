"""What this machine can run a model on."""

import platform
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import psutil

from core.texts import Phrase

GIB = 2**30
OLDEST_DRIVER = 531  # Ollama ignores NVIDIA cards under older ones

_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


@dataclass(frozen=True)
class Hardware:
    ram: int
    gpu: str = ""
    vram: int = 0
    driver: int = 0  # NVIDIA's major version
    apple: bool = False

    @property
    def build(self) -> Literal["cuda", "metal", "cpu"]:
        if self.apple:
            return "metal"
        return "cuda" if self.vram and self.driver >= OLDEST_DRIVER else "cpu"

    @property
    def gpu_memory(self) -> int:
        """Bytes a model can have on the GPU. macOS lends it about two thirds of the RAM."""
        return {"cuda": self.vram, "metal": self.ram * 2 // 3, "cpu": 0}[self.build]

    def describe(self) -> Phrase:
        ram = round(self.ram / GIB)
        if self.apple:
            return Phrase("model-hardware-apple", ram=ram)
        if self.build == "cuda":
            return Phrase("model-hardware-gpu", gpu=self.gpu, vram=round(self.vram / GIB))
        if self.gpu:
            driver, needed = str(self.driver), str(OLDEST_DRIVER)
            return Phrase("model-hardware-old-driver", gpu=self.gpu, driver=driver, needed=needed, ram=ram)
        return Phrase("model-hardware-cpu", ram=ram)


def detect() -> Hardware:
    """Blocks while nvidia-smi runs."""
    ram = min([psutil.virtual_memory().total, *_container_limits()])
    if (platform.system(), platform.machine()) == ("Darwin", "arm64"):
        return Hardware(ram, apple=True)
    query = ["nvidia-smi", "--query-gpu=name,memory.total,driver_version", "--format=csv,noheader,nounits"]
    try:
        report = subprocess.run(query, capture_output=True, text=True, timeout=10, check=True).stdout
    except (OSError, subprocess.SubprocessError):
        report = ""
    return from_nvidia_report(report, ram)


def from_nvidia_report(report: str, ram: int) -> Hardware:
    names, vram, driver = [], 0, 0
    for line in report.splitlines():
        fields = [field.strip() for field in line.rsplit(",", 2)]
        if len(fields) == 3 and (major := fields[2].partition(".")[0]).isdigit():
            names.append(fields[0])
            # Cards that share the machine's RAM report "[N/A]".
            vram += int(fields[1]) * 2**20 if fields[1].isdigit() else ram * 2 // 3
            driver = int(major)
    return Hardware(ram, " + ".join(names), vram, driver)


def _container_limits() -> list[int]:
    limits = [path.read_text().strip() for path in map(Path, _CONTAINER_LIMITS) if path.exists()]
    return [int(limit) for limit in limits if limit.isdigit()]
