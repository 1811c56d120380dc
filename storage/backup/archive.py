"""The file: `manifest.json`, and `tables/NAME.jsonl` with a JSON array for each row."""

import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from core.texts import Phrase, Refusal

VERSION = 1
MANIFEST = "manifest.json"
_LONGEST_MANIFEST = 2**20

Kind = Literal["text", "json", "integer", "float", "boolean", "time", "bytes"]
Values = tuple[Any, ...]
_Count = Annotated[int, Field(ge=0, lt=2**63)]

_TYPES: dict[Kind, Any] = {
    "text": str,
    "json": str,  # as it is stored, which keeps JSON's null apart from SQL's
    "integer": Annotated[int, Field(ge=-(2**63), lt=2**63)],
    "float": float,
    "boolean": bool,
    "time": AwareDatetime,
    "bytes": bytes,
}
# What zipfile raises for bad bytes. RuntimeError covers a password and an unknown method.
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


class Heading(BaseModel):
    """The part of the manifest that no later version may change."""

    format: Literal["chancery-backup"]
    version: int


class Contents(BaseModel):
    columns: list[tuple[str, Kind]]  # not an object, whose order a tool may change
    rows: _Count
    last_id: _Count = 0  # the highest ever given out, if the table numbers its rows


class Manifest(Heading):
    created: datetime
    revision: str
    tables: dict[str, Contents]

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())


def write_rows(archive: zipfile.ZipFile, table: str, kinds: Iterable[Kind], rows: Iterable[Values]) -> int:
    codec, count = _codec(kinds), 0
    with archive.open(_member(table), "w", force_zip64=True) as member:
        for row in rows:
            member.write(codec.dump_json(row, warnings="error") + b"\n")
            count += 1
    return count


def write_manifest(archive: zipfile.ZipFile, manifest: Manifest) -> None:
    archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))


class Backup:
    """An open file whose manifest has been read. Damage further on shows as its rows are read."""

    def __init__(self, archive: zipfile.ZipFile, path: Path) -> None:
        self._archive, self.path = archive, path
        # One that was unpacked and packed again may have gained a folder.
        found = [name for name in archive.namelist() if name.rpartition("/")[2] == MANIFEST]
        if len(found) != 1:
            raise Refusal("restore-foreign", path=str(path))
        self._folder = found[0].removesuffix(MANIFEST)
        with self._reading(MANIFEST), archive.open(found[0]) as member:
            stored = member.read(_LONGEST_MANIFEST)
        try:
            heading = Heading.model_validate_json(stored)
        except ValidationError as error:
            raise Refusal("restore-foreign", path=str(path)) from error
        if heading.version > VERSION:
            raise Refusal("restore-newer", path=str(path))
        with self._reading(MANIFEST):
            self.manifest = Manifest.model_validate_json(stored)

    def batches(self, table: str, size: int = 2**19) -> Iterator[Sequence[Values]]:
        """The table's rows, about `size` bytes of them at a time."""
        contents, name, count = self.manifest.tables[table], _member(table), 0
        codec = _codec(kind for _, kind in contents.columns)
        if self._folder + name in self._archive.namelist():
            with self._reading(name), self._archive.open(self._folder + name) as member:
                while lines := member.readlines(size):
                    if rows := [codec.validate_json(line) for line in lines if not line.isspace()]:
                        count += len(rows)
                        yield rows
        if count != contents.rows:
            raise self.damaged(Phrase("restore-rows", part=name, found=count, expected=contents.rows))

    def damaged(self, cause: Phrase) -> Refusal:
        return Refusal("restore-damaged", path=str(self.path), cause=cause)

    @contextmanager
    def _reading(self, part: str) -> Iterator[None]:
        try:
            yield
        except _UNREADABLE as error:
            raise self.damaged(Phrase("restore-part", part=part)) from error


@contextmanager
def open_backup(path: Path) -> Iterator[Backup]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise Refusal("restore-unread", path=str(path), cause=error.strerror or "") from error
    with file:
        begins_as_zip = file.read(2) == b"PK"
        try:
            archive = zipfile.ZipFile(file)
        except _UNREADABLE as error:
            if begins_as_zip:
                raise Refusal("restore-damaged", path=str(path), cause=Phrase("restore-cut")) from error
            raise Refusal("restore-foreign", path=str(path)) from error
        yield Backup(archive, path)


def is_backup(path: Path) -> bool:
    try:
        with open_backup(path):
            return True
    except Refusal:
        return False


def _member(table: str) -> str:
    return f"tables/{table}.jsonl"


def _codec(kinds: Iterable[Kind]) -> TypeAdapter[Values]:
    row = tuple.__class_getitem__(tuple(_TYPES[kind] | None for kind in kinds))
    return TypeAdapter(row, config=ConfigDict(strict=True, ser_json_bytes="base64", val_json_bytes="base64"))
