"""Reads and writes commits in git's own store, so that a patch never meets the file system."""

import os
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from adapters.code.git import LARGEST_TEXT, Git
from adapters.code.paths import check_path, check_places, printable
from core.code.workshop import Change, Diff
from core.texts import Refusal


@dataclass(frozen=True)
class Entry:
    mode: str
    blob: str
    size: int

    @property
    def is_file(self) -> bool:
        return self.mode.startswith("100")

    @property
    def may_be_text(self) -> bool:
        return self.is_file and self.size <= LARGEST_TEXT


class Objects:
    def __init__(self, git: Git) -> None:
        self._git = git

    def exact(self, commit: str) -> str:
        if not (found := self._git.commit_at(commit)):
            raise Refusal("workshop-no-commit", commit=commit)
        return found

    def entries(self, commit: str, *paths: str) -> dict[str, Entry]:
        listing = self._git("ls-tree", "-r", "-l", "-z", "--full-tree", self.exact(commit), "--", *paths)
        entries = {}
        for line in filter(None, listing.split("\0")):
            facts, path = line.split("\t", 1)
            mode, _, blob, size = facts.split()
            entries[path] = Entry(mode, blob, int(size) if size.isdigit() else 0)
        return entries

    def texts(self, entries: Iterable[Entry]) -> dict[str, str]:
        """By blob, of those that are UTF-8 text."""
        blobs = list({entry.blob for entry in entries if entry.may_be_text})
        if not blobs:
            return {}
        stream, texts, at = self._git.raw("cat-file", "--batch", given="\n".join(blobs).encode()), {}, 0
        for blob in blobs:
            start = stream.index(b"\n", at) + 1
            size = stream[at:start].split()[-1]
            if not size.isdigit():  # a partial clone lacks it
                at = start
                continue
            at = start + int(size) + 1
            try:
                if "\0" not in (text := stream[start : at - 1].decode()):
                    texts[blob] = text
            except UnicodeError:
                continue
        return texts

    def read(self, commit: str, path: str) -> str | None:
        try:
            check_path(path)
        except Refusal:
            return None
        entry = self.entries(commit, path).get(path)
        text = self.texts([entry]).get(entry.blob) if entry else None
        return text and _unix(text)

    def diff(self, old: str, new: str) -> Diff:
        def side(entry: Entry | None) -> str | None:
            return _unix(texts.get(entry.blob, "")) if entry else None

        before, after = self.entries(old), self.entries(new)
        paths = sorted(path for path in before.keys() | after.keys() if before.get(path) != after.get(path))
        texts = self.texts(tree[path] for tree in (before, after) for path in paths if path in tree)
        options = ("-r", "-p", "--no-ext-diff", "--no-textconv", "--no-renames")
        patch = self._git.raw("diff-tree", *options, self.exact(old), self.exact(new))
        changes = (
            Change(os.fsencode(path).decode(errors="replace"), side(before.get(path)), side(after.get(path)))
            for path in paths
        )
        return Diff(patch.decode(errors="replace"), tuple(changes))

    def write(self, parent: str, files: Mapping[str, str | None], message: str) -> str:
        """The parent itself if nothing differs."""
        for path in files:
            check_path(path)
        parent, entries = self.exact(parent), self.entries(parent)
        written = {path: text for path, text in files.items() if text is not None}
        gone = [path for path in files if path not in written and path in entries]
        for path in gone:
            if entries[path].mode == "160000":
                raise Refusal("workshop-path-link", path=path, link=path)
        check_places(list(written), {path: one.mode for path, one in entries.items() if path not in gone})
        old = self.texts(entries[path] for path in written if path in entries)
        lines = [f"0 {'0' * len(parent)}\t{path}\0" for path in gone]
        for path, text in written.items():
            entry = entries.get(path)
            data = _encoded(path, text, old.get(entry.blob) if entry else "")
            blob = self._git("hash-object", "-w", "--no-filters", "--stdin", given=data)
            mode = entry.mode if entry else "100755" if text.startswith("#!") else "100644"
            lines.append(f"{mode} {blob}\t{path}\0")
        with tempfile.TemporaryDirectory() as folder:
            git = self._git.using(GIT_INDEX_FILE=str(Path(folder, "index")))
            git("read-tree", parent)
            _check_unfiltered(git, list(written))
            git("update-index", "-z", "--index-info", given=os.fsencode("".join(lines)))
            tree = git("write-tree")
        if tree == self._git("rev-parse", f"{parent}^{{tree}}"):
            return parent
        return self.record(tree, [parent], message)

    def record(self, tree: str, parents: list[str], message: str) -> str:
        words = (message.replace("\0", "").strip() + "\n").encode(errors="replace")
        return self._git("commit-tree", tree, *(part for one in parents for part in ("-p", one)), given=words)


def _is_dos(text: str) -> bool:
    return 0 < text.count("\n") == text.count("\r\n")


def _unix(text: str) -> str:
    return text.replace("\r\n", "\n") if _is_dos(text) else text


def _encoded(path: str, text: str, old: str | None) -> bytes:
    """With the line endings that the file had."""
    if old is not None and _is_dos(old):
        text = text.replace("\r\n", "\n").replace("\n", "\r\n")
    data = text.encode(errors="replace")
    if old is None or b"\0" in data or len(data) > LARGEST_TEXT:
        raise Refusal("workshop-path-not-text", path=printable(path))
    return data


def _check_unfiltered(git: Git, paths: list[str]) -> None:
    """Git LFS or git-crypt would have stored something else than the text."""
    said = git("check-attr", "--cached", "-z", "--stdin", "filter", given=os.fsencode("\0".join(paths)))
    fields = said.split("\0")
    for path, name in zip(fields[::3], fields[2::3], strict=False):
        if name not in ("unspecified", "unset"):
            raise Refusal("workshop-path-filtered", path=path, filter=name)
