"""Files and commands. Only the sandbox opens a file, so a link leads nowhere that was not lent to it."""

import asyncio
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from adapters.connectors.reading import Part, part_of, text_of
from adapters.plugins.api import Api
from adapters.sandbox.terms import Result
from core.events import MAX_FILE_BYTES
from core.richtext import excerpt
from core.texts import Refusal

MOST_OUTPUT = 6000  # characters of a search or a command

_NOT_FOUND = "Nothing was found in text files. PDF and DOCX files are not searched: read them."
_NO_FILE = 3
_COPY_OUT = f'[ -f "$1" ] || exit {_NO_FILE}; tail -c {MAX_FILE_BYTES} -- "$1" > "$2"'
# Through a copy, so that the file keeps its mode and is never half written.
_REPLACE = f"""set -e; umask 022; [ -f "$1" ] || [ ! -e "$1" ] || exit {_NO_FILE}
mkdir -p -- "${{1%/*}}"; new="${{1%/*}}/.chancery-new"; rm -f -- "$new"; trap 'rm -f -- "$new"' EXIT
[ ! -e "$1" ] || cp -p -- "$1" "$new"; cat -- "$2" > "$new"; mv -f -- "$new" "$1"
"""


class Folders:
    def __init__(self, api: Api, folders: Sequence[Path], *, writable: bool) -> None:
        self._api, self._given, self._is_writable = api, folders, writable
        self._writing = asyncio.Lock()

    async def check(self) -> None:
        """So that the owner hears at the start of a missing sandbox, or a folder that cannot be lent."""
        writable = self._given if self._is_writable else ()
        _output(await self._api.sandboxed(["true"], readable=self._given, writable=writable))

    async def list_folder(self, path: str = "", part: Part = 1) -> str:
        if not path.strip():
            return "\n".join(map(str, self._folders))
        folder, place = self._placed(path)
        listed = await self._api.sandboxed(["ls", "-Aghop", "--", str(place)], readable=[folder])
        return part_of(_output(listed), part)

    async def read(self, path: str, part: Part = 1) -> str:
        folder, place = self._placed(path)
        with tempfile.TemporaryDirectory(dir=self._api.folder.resolve()) as scratch:
            copy = Path(scratch, "copy")
            script = _shell(_COPY_OUT, place, copy)
            _output(await self._api.sandboxed(script, readable=[folder], writable=[copy.parent]), place)
            content = await asyncio.to_thread(copy.read_bytes)
        note = ""
        if len(content) == MAX_FILE_BYTES:
            note, content = f"[Only its last {MAX_FILE_BYTES // 2**20} MB]\n", content.partition(b"\n")[2]
        return note + (part_of(await text_of(self._api, place.name, content), part) or "It is empty.")

    async def search(self, phrase: str, path: Annotated[str, "default: all the folders"] = "") -> str:
        if not phrase.strip() or "\0" in phrase:
            raise Refusal("host-no-phrase")
        pairs = [self._placed(path)] if path.strip() else [(folder, folder) for folder in self._folders]
        grep = ["grep", "-rsiIFHn", "-m5", "-e", phrase.strip(), "--", *(str(place) for _, place in pairs)]
        found = await self._api.sandboxed(grep, readable=[folder for folder, _ in pairs])
        lines = "\n".join(excerpt(line, 300) for line in found.output.splitlines())
        if len(lines) > MOST_OUTPUT:
            return "[There are more: narrow the search]\n" + lines[:MOST_OUTPUT].rpartition("\n")[0]
        return lines or (_NOT_FOUND if found.status == 1 else _output(found))

    async def write(self, path: str, text: str) -> str:
        folder, place = self._placed(path)
        with tempfile.TemporaryDirectory(dir=self._api.folder.resolve()) as scratch:
            new = Path(scratch, "new")
            await asyncio.to_thread(new.write_bytes, text.encode(errors="replace"))
            async with self._writing:
                script = _shell(_REPLACE, place, new)
                _output(await self._api.sandboxed(script, readable=[new.parent], writable=[folder]), place)
        return f"{place} is written."

    async def run(self, command: str) -> str:
        script = _shell('cd -- "$1" && exec sh -c "$2"', self._folders[0], command.replace("\0", ""))
        result = await self._api.sandboxed(script, writable=self._given)
        end = (
            f"Stopped at the limit on {result.exceeded}"
            if result.exceeded
            else f"Exit status {result.status}"
        )
        output, half = result.output, MOST_OUTPUT // 2
        return f"{end}\n" + (output if len(output) <= 2 * half else f"{output[:half]}\n[…]\n{output[-half:]}")

    @property
    def _folders(self) -> list[Path]:
        return [folder.resolve() for folder in self._given]

    def _placed(self, path: str) -> tuple[Path, Path]:
        """Its folder and its real path. A relative one starts from the first folder."""
        folders = self._folders
        place = Path(os.path.realpath(folders[0] / path.strip().replace("\0", "")))
        if folder := next(filter(place.is_relative_to, folders), None):
            return folder, place
        raise Refusal("host-outside", path=path, folders=", ".join(map(str, folders)))


def _shell(script: str, *arguments: Path | str) -> list[str]:
    return ["sh", "-c", script, "sh", *map(str, arguments)]


def _output(result: Result, file: Path | None = None) -> str:
    if file and result.status == _NO_FILE:
        raise Refusal("host-no-file", path=str(file))
    if result.status or result.exceeded:
        raise Refusal(
            "host-failed", cause=excerpt(result.output, 300) or str(result.exceeded or result.status)
        )
    return result.output
