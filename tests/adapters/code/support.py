"""Real git repositories for tests."""

import os
import subprocess
from pathlib import Path

from adapters.code.repository import GitRepository
from adapters.code.testing import Bench
from adapters.sandbox.choice import sandbox_for


def git(path, *arguments, check=True) -> str:
    """As the repository's own user would."""
    user = ("-c", "user.name=User", "-c", "user.email=user@example.com")
    env = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    done = subprocess.run(["git", *user, *arguments], cwd=path, env=env, capture_output=True)
    assert not (check and done.returncode), done.stderr
    return os.fsdecode(done.stdout).rstrip()


def write_files(path: Path, files) -> None:
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content.encode() if isinstance(content, str) else content)


def commit_files(path: Path, files, message="Work") -> str:
    write_files(path, files)
    git(path, "add", "--all")
    git(path, "commit", "--quiet", "--allow-empty", "--message", message)
    return git(path, "rev-parse", "HEAD")


def make_repository(path: Path, files, branch="main") -> Path:
    """With one commit of these files, checked out. For a bot: `CHANCERY_REPOS=f"shop={path}"`."""
    path.mkdir(parents=True, exist_ok=True)
    git(path, "init", "--quiet", "--template=", "--initial-branch", branch)
    commit_files(path, files, "Start")
    return path


def open_repository(path: Path, home: Path, branch="", **bench) -> GitRepository:
    return GitRepository(path.name, path, home, Bench(sandbox_for("bubblewrap"), **bench), branch)
