"""Opens a DOCX as XML parts, within the limits and without following anything out of the file."""

import posixpath
from typing import TypeAlias

from lxml import etree

from adapters.formats.reading import limits
from adapters.formats.reading.archive import open_archive, unzipped
from core.texts import Refusal

Element: TypeAlias = etree._Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"

_STRICT_NAMESPACES = {
    b"http://purl.oclc.org/ooxml/wordprocessingml/main": W[1:-1].encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": R[1:-1].encode(),
}


class Package:
    def __init__(self, name: str, content: bytes) -> None:
        self.name = name
        self._tags = 0
        self._archive = open_archive(name, content)
        self._entries = {entry.filename.lower().replace("\\", "/"): entry for entry in self._archive.filelist}
        self._main = next(iter(self._targets("", "officeDocument").values()), "word/document.xml")
        body = self._part(self._main).find(f"{W}body")
        if body is None:
            raise self._corrupt()
        self.body = body

    def parts(self, kind: str) -> list[Element]:
        """The main part's styles, numbering, comments, headers and so on."""
        return [self._part(path) for path in self._targets(self._main, kind).values()]

    def links(self) -> dict[str, str]:
        return self._targets(self._main, "hyperlink")

    def core_property(self, name: str) -> str:
        path = next(iter(self._targets("", "core-properties").values()), "docProps/core.xml")
        return self._part(path).findtext(f"{{*}}{name}") or ""

    def _targets(self, source: str, kind: str) -> dict[str, str]:
        folder, file = posixpath.split(source)
        targets = {}
        for relation in self._part(posixpath.join(folder, "_rels", f"{file}.rels")):
            if relation.get("Type", "").endswith(f"/{kind}"):
                target = relation.get("Target", "")
                if relation.get("TargetMode") != "External":
                    target = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
                targets[relation.get("Id", "")] = target
        return targets

    def _part(self, path: str) -> Element:
        if path.lower() not in self._entries:
            return etree.Element("missing")
        xml = self._unzipped(path.lower())
        for strict, usual in _STRICT_NAMESPACES.items():
            xml = xml.replace(strict, usual)
        parser = etree.XMLParser(
            resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
        )
        try:
            root = etree.fromstring(xml, parser)
        except etree.XMLSyntaxError as error:
            # libxml2 gives its limits one code and tells them apart only in words.
            if "depth in document" in error.msg:
                raise Refusal("read-too-deep", file=self.name, levels=limits.XML_DEPTH) from error
            raise self._corrupt() from error
        if root.getroottree().docinfo.doctype:  # the format forbids them
            raise self._corrupt()
        return root

    def _unzipped(self, path: str) -> bytes:
        chunks = []
        for chunk in unzipped(self.name, self._archive, self._entries[path]):
            chunks.append(chunk)
            self._tags += chunk.count(b"<")
            if self._tags > limits.XML_TAGS:
                raise Refusal("read-too-complex", file=self.name)
        return b"".join(chunks)

    def _corrupt(self) -> Refusal:
        return Refusal("file-corrupt", file=self.name, format="DOCX")


def value(parent: Element | None, child: str) -> str | None:
    """A child's `w:val`: None if there is no such child, and empty if it is a bare switch."""
    found = None if parent is None else parent.find(W + child)
    return None if found is None else found.get(f"{W}val", "")


def integer(text: str | None, default: int = 0) -> int:
    try:
        return int(text or "")
    except ValueError:
        return default


def is_on(switch: str | None) -> bool:
    return switch not in (None, "0", "false", "off", "none")
