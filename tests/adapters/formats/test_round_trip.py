from datetime import UTC, datetime

import pytest

from adapters.formats import read
from adapters.formats.writing import write
from core.documents.files import Export, Form
from core.documents.readable import readable

DUTY = "The Buyer shall pay for the goods within ten days of their delivery to its own warehouse."
BOX = "\n".join(f"*  {line:60}*" for line in ["", "The goods are sold as they are, with no warranty.", ""])
SOURCES = {
    "bullets.md": "# Terms\n\n## 1. Goods\n\n* nuts\n+ bolts\n\n• nails\n\n## 2. Price\n\nNone.\n",
    "hyphens.txt": "1. Испол\xadнение\n\nТовар постав\xadляется.\n\n2. Цена\n\nЦена твёрдая.\n",
    "ones.md": f"## 1. Goods\n\n1. {DUTY}\n1. {DUTY}\n\n## 2. Price\n\n1. {DUTY}\n1. {DUTY}\n",
    "table.md": f"## Summary\n\n| Part | Gist |\n|---|---|\n| A. Fees | {DUTY} |\n| B. Risk | {DUTY} |\n",
    "ending.txt": f"1. {DUTY}\n\n2. {DUTY}\n\nEND OF TERMS AND CONDITIONS\n\nCopy them freely.\n",
    "box.txt": f"1. Goods\n\n{BOX}\n\n2. Price\n\n{DUTY}\n",
}


def sections(document):
    return [
        (one.kind, one.number, one.title, readable(one.content, document.markup).split())
        for one in document.walk()
    ]


@pytest.mark.parametrize("name", SOURCES)
def test_docx_comes_back_unchanged(name):
    document = read(name, SOURCES[name].encode()).document
    content = write(Export(Form.DOCX, document, datetime(2026, 1, 1, tzinfo=UTC)))
    assert sections(read("a.docx", content).document) == sections(document)
