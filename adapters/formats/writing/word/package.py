"""Puts the parts of a Word file together."""

from io import BytesIO
from xml.etree.ElementTree import Element, SubElement, tostring
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from adapters.formats.writing.blocks import printable
from adapters.formats.writing.word.elements import flag, timestamp, w
from core.documents.files import Export

_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_NAMESPACES = {"xmlns:w": f"{_SCHEMAS}/wordprocessingml/2006/main", "xmlns:r": _RELATIONS}
_PROPERTY_NAMESPACES = {
    "xmlns:cp": f"{_SCHEMAS}/package/2006/metadata/core-properties",
    "xmlns:dc": "http://purl.org/dc/elements/1.1/",
    "xmlns:dcterms": "http://purl.org/dc/terms/",
    "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
}
_WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.{}+xml"
_PACKAGE_TYPE = "application/vnd.openxmlformats-package.{}+xml"
_LONGEST_PROPERTY = 255


class Package:
    def __init__(self) -> None:
        self._parts: dict[str, Element] = {}
        self._links: dict[str, str] = {}
        self._relations = _relations()
        self._types = Element("Types", xmlns=f"{_SCHEMAS}/package/2006/content-types")
        SubElement(
            self._types, "Default", Extension="rels", ContentType=_PACKAGE_TYPE.format("relationships")
        )
        SubElement(self._types, "Default", Extension="xml", ContentType="application/xml")

    def add(self, kind: str, root: Element) -> str:
        """Adds a part that the document refers to, and returns the id of that reference."""
        is_numbered = kind in ("header", "footer")
        name = f"{kind}{len(self._parts) + 1 if is_numbered else ''}.xml"
        root.attrib.update(_NAMESPACES)
        self._put(f"word/{name}", _WORD_TYPE.format(kind), root)
        return _relate(self._relations, f"{_RELATIONS}/{kind}", name)

    def link(self, url: str) -> str:
        if url not in self._links:
            self._links[url] = _relate(self._relations, f"{_RELATIONS}/hyperlink", url, TargetMode="External")
        return self._links[url]

    def zipped(self, body: Element, properties: Element) -> bytes:
        document = w("document", body)
        document.attrib.update(_NAMESPACES)
        self._put("word/document.xml", _WORD_TYPE.format("document.main"), document)
        self._put("docProps/core.xml", _PACKAGE_TYPE.format("core-properties"), properties)
        top = _relations()
        _relate(top, f"{_RELATIONS}/officeDocument", "word/document.xml")
        _relate(top, f"{_SCHEMAS}/package/2006/relationships/metadata/core-properties", "docProps/core.xml")
        index = {
            "[Content_Types].xml": self._types,
            "_rels/.rels": top,
            "word/_rels/document.xml.rels": self._relations,
        }
        file = BytesIO()
        with ZipFile(file, "w") as archive:
            for name, root in (index | self._parts).items():
                xml = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n' + tostring(root, "unicode")
                archive.writestr(ZipInfo(name), xml, ZIP_DEFLATED)
        return file.getvalue()

    def _put(self, name: str, content_type: str, root: Element) -> None:
        self._parts[name] = root
        SubElement(self._types, "Override", PartName=f"/{name}", ContentType=content_type)


def settings(*, tracks_changes: bool) -> Element:
    # Without the mode, Word opens the file as one from 2007.
    mode = w(
        "compatSetting", name="compatibilityMode", uri="http://schemas.microsoft.com/office/word", val=15
    )
    return w(
        "settings", flag("trackRevisions", tracks_changes), w("compat", w("doNotExpandShiftReturn"), mode)
    )


def core_properties(export: Export, locale: str, description: str) -> Element:
    root = Element("cp:coreProperties", _PROPERTY_NAMESPACES)
    values = {
        "title": export.document.title,
        "creator": export.author,
        "description": description,
        "identifier": export.origin,
        "language": locale,
    }
    for name, value in values.items():
        if value:
            SubElement(root, f"dc:{name}").text = printable(value)[:_LONGEST_PROPERTY]
    for name in ("created", "modified"):
        SubElement(root, f"dcterms:{name}", {"xsi:type": "dcterms:W3CDTF"}).text = timestamp(export.at)
    return root


def _relations() -> Element:
    return Element("Relationships", xmlns=f"{_SCHEMAS}/package/2006/relationships")


def _relate(relations: Element, kind: str, target: str, **attributes: str) -> str:
    identifier = f"rId{len(relations) + 1}"
    SubElement(relations, "Relationship", attributes, Id=identifier, Type=kind, Target=target)
    return identifier
