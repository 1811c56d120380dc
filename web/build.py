"""Builds the page into `adapters/web/static`, unless that is up to date."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

WEB = Path(__file__).resolve().parent
STATIC = WEB.parent / "adapters" / "web" / "static"
PATIENCE = 600  # seconds


def build() -> str:
    """What went wrong, or nothing."""
    texts = WEB.parent.glob("adapters/web/*.ftl")
    own = [*WEB.glob("*.html"), *WEB.glob("*.js*"), *WEB.glob("public/*"), *WEB.glob("src/**/*.*")]
    stamp, sources = STATIC / ".sources", _digest([*texts, *own])
    if _reads(stamp, sources):
        return ""
    if trouble := install() or _npm("run", "build"):
        return trouble
    stamp.write_text(sources)
    return ""


def install() -> str:
    stamp, lock = WEB / "node_modules" / ".lock", _digest([WEB / "package-lock.json"])
    if _reads(stamp, lock):
        return ""
    # With too old a Node.js this fails at once, and names the version that is needed.
    if trouble := _npm("ci", "--engine-strict", "--include=dev", "--no-audit", "--no-fund"):
        return trouble
    stamp.write_text(lock)
    return ""


def _npm(*arguments: str) -> str:
    if not (npm := shutil.which("npm")):
        return "Node.js and npm are not installed."
    try:
        ran = subprocess.run([npm, *arguments], cwd=WEB, capture_output=True, timeout=PATIENCE)
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    said = (ran.stdout + ran.stderr).decode(errors="replace")[-2000:]
    return f"`npm {' '.join(arguments)}` failed:\n{said}" if ran.returncode else ""


def _digest(paths: list[Path]) -> str:
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in sorted(paths))).hexdigest()


def _reads(stamp: Path, text: str) -> bool:
    return stamp.is_file() and stamp.read_text() == text


if __name__ == "__main__":
    if trouble := install() if sys.argv[1:] == ["install"] else build():
        sys.exit(f"The web page was not built. {trouble}")
