"""Builds small DOCX files from their XML."""

from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from adapters.formats import read
from core.documents.readable import readable

RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NAMESPACES = (
    f'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="{RELATIONS}" '
    'xmlns:mc="urn:compatibility" xmlns:a="urn:drawing" xmlns:m="urn:math" xmlns:o="urn:office"'
)


def zipped(entries):
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return content.getvalue()


def docx(body, extra=None, **parts):
    relations = "".join(f'<Relationship Id="{k}" Type="{RELATIONS}/{k}" Target="{k}.xml"/>' for k in parts)
    target = 'Target="https://example.org/a" TargetMode="External"'
    link = f'<Relationship Id="web" Type="{RELATIONS}/hyperlink" {target}/>'
    return zipped(
        {
            "word/document.xml": f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>",
            "word/_rels/document.xml.rels": f"<Relationships>{relations}{link}</Relationships>",
            **{f"word/{k}.xml": f"<w:{k} {NAMESPACES}>{xml}</w:{k}>" for k, xml in parts.items()},
            **(extra or {}),
        }
    )


def imported(*body, **parts):
    return read("a.docx", docx("".join(body), **parts))


def lines(document):
    return [line for line in readable(document.source, document.markup).split("\n") if line]


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{escape(text)}</w:t></w:r>"


def paragraph(*content, properties="", style=None, number=None):
    if style:
        properties += f'<w:pStyle w:val="{style}"/>'
    if number:
        properties += f'<w:numPr><w:ilvl w:val="{number[1]}"/><w:numId w:val="{number[0]}"/></w:numPr>'
    runs = "".join(piece if piece.startswith(("<w:", "<m:")) else run(piece) for piece in content)
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"


def style(identifier, name, properties="", based_on=None):
    parent = f'<w:basedOn w:val="{based_on}"/>' if based_on else ""
    content = f'<w:name w:val="{name}"/>{parent}<w:pPr>{properties}</w:pPr>'
    return f'<w:style w:styleId="{identifier}">{content}</w:style>'


def level(index, text, form="decimal", start=1, more=""):
    return (
        f'<w:lvl w:ilvl="{index}"><w:start w:val="{start}"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{text}"/>{more}</w:lvl>'
    )


def definition(identifier, *levels):
    return f'<w:abstractNum w:abstractNumId="{identifier}">{"".join(levels)}</w:abstractNum>' + instance(
        identifier, identifier
    )


def instance(identifier, of, overrides=""):
    return f'<w:num w:numId="{identifier}"><w:abstractNumId w:val="{of}"/>{overrides}</w:num>'


def table(*rows):
    def cell(content):
        return f"<w:tc>{content if content.startswith('<w:') else paragraph(content)}</w:tc>"

    xml = (row if isinstance(row, str) else f"<w:tr>{''.join(map(cell, row))}</w:tr>" for row in rows)
    return f"<w:tbl>{''.join(xml)}</w:tbl>"


def field_mark(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def field_start(code):
    return f"{field_mark('begin')}<w:r><w:instrText>{code}</w:instrText></w:r>{field_mark('separate')}"
