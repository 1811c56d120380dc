"""Calls git so that it starts no other program: a hook or a filter could run what a model wrote."""

import os
import re
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from core.code.workshop import Transient
from core.texts import Refusal

LARGEST_TEXT = 2**20
SECONDS = 600

_SETTINGS = {
    "core.hooksPath": os.devnull,
    "core.fsmonitor": "false",
    "core.quotePath": "false",
    "core.splitIndex": "false",
    "core.bigFileThreshold": str(LARGEST_TEXT),
    "core.protectHFS": "true",
    "core.protectNTFS": "true",
    "commit.gpgSign": "false",
    "gc.auto": "0",
    "maintenance.auto": "false",
    "merge.autoStash": "false",
    "merge.verifySignatures": "false",
    "protocol.allow": "never",
    "rerere.enabled": "false",
    "submodule.recurse": "false",
}
# Programs under names of the user's choosing, and what stands in for each.
_NAMED = {
    r"(filter\..+)\.\w+": {"clean": "", "smudge": "", "process": "", "required": "false"},
    r"(merge\..+)\.driver": {"driver": "git merge-file -L ours -L base -L theirs %A %O %B"},
    r"(hook\..+)\.command": {"enabled": "false"},
    r"(branch\..+)\.mergeoptions": {"mergeoptions": ""},
}
_IDENTITY = {
    f"GIT_{who}_{what}": value
    for who in ("AUTHOR", "COMMITTER")
    for what, value in (("NAME", "Chancery"), ("EMAIL", "chancery@localhost"))
}
_INHERITED = ("PATH", "HOME", "XDG_CONFIG_HOME", "SYSTEMROOT", "USERPROFILE", "GIT_CONFIG_GLOBAL")


class GitFailed(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__("workshop-git-failed", cause=cause)
        self.cause = cause


@dataclass(frozen=True)
class Git:
    folder: Path
    variables: Mapping[str, str] = field(default_factory=dict)
    settings: Mapping[str, str] = field(default_factory=dict)

    def __call__(self, *arguments: str, given: bytes = b"") -> str:
        return os.fsdecode(self.raw(*arguments, given=given)).removesuffix("\n")

    def raw(self, *arguments: str, given: bytes = b"") -> bytes:
        done = self.attempt(*arguments, given=given)
        if done.returncode:
            cause = (done.stderr or done.stdout).decode(errors="replace").strip()[:600]
            raise Transient(cause) if ".lock': File exists" in cause else GitFailed(cause)
        return done.stdout

    def attempt(self, *arguments: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        try:
            return subprocess.run(
                ["git", *arguments],
                cwd=self.folder,
                env=self.environment,
                input=given,
                capture_output=True,
                timeout=SECONDS,
                umask=~self.folder.stat().st_mode & 0o077,  # ours would hide the files from their other users
                start_new_session=True,  # Ctrl-C must not leave a checkout half changed
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise GitFailed(str(error)) from error

    def commit_at(self, name: str) -> str | None:
        found = self.attempt("rev-parse", "--quiet", "--verify", "--end-of-options", f"{name}^{{commit}}")
        return found.stdout.decode().strip() or None

    def includes(self, commit: str, ancestor: str) -> bool:
        return self.attempt("merge-base", "--is-ancestor", ancestor, commit).returncode == 0

    def for_files(self) -> "Git":
        """For any command that reads or writes a working tree."""
        settings = dict(self.settings)
        for key in self("config", "--list", "--name-only", "-z").split("\0"):
            for pattern, harmless in _NAMED.items():
                if found := re.fullmatch(pattern, key):
                    settings |= {f"{found[1]}.{name}": value for name, value in harmless.items()}
        return replace(self, settings=settings)

    def using(self, **variables: str) -> "Git":
        return replace(self, variables={**self.variables, **variables})

    @property
    def environment(self) -> dict[str, str]:
        settings = {**_SETTINGS, **self.settings}
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ} | _IDENTITY
        for number, (key, value) in enumerate(settings.items()):
            environment |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
        return environment | {
            "GIT_CONFIG_COUNT": str(len(settings)),
            "GIT_CEILING_DIRECTORIES": str(self.folder.resolve().parent),  # never some repository above it
            "GIT_LITERAL_PATHSPECS": "1",
            "GIT_OPTIONAL_LOCKS": "0",
            "LC_ALL": "C",
            **self.variables,
        }


def git_version() -> str:
    """Refuses one that would ignore the settings above."""
    try:
        said = Git(Path(__file__).parent)("version")
    except GitFailed as error:
        raise Refusal("workshop-no-git") from error
    found = re.search(r"(\d+)\.(\d+)\S*", said)
    if not found or (int(found[1]), int(found[2])) < (2, 31):
        raise Refusal("workshop-no-git")
    return found[0]
